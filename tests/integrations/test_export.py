"""Our exercises as notebooks, under unmodified nbgrader and back through `gradebox grade`."""

import ast
import json
import shutil
import zipfile

import nbformat
import pytest

from grader.core.course import Course
from grader.core.errors import GradeboxError
from grader.integrations.nbgrader.answer_cells import answer_cells
from grader.integrations.nbgrader.export import SUPPORT, package_nbgrader
from grader.integrations.nbgrader.in_kernel import RECORDING
from tests.integrations.courses import autograde_here, gradebox, nbgrader, records, totals

BANK = Course.bundled()
HEADLINE = ["bayes_diagnosis", "returns", "adaboost", "kuhn_cfr"]
PICTURES = (".png", ".svg")
ZIP_IN_BASE64 = "UEsDB"
NO_HALF = "def classifier_weight(error):\n    return np.log((1 - error) / error)"


def released(new_course, ids):
    course = new_course()
    assert not gradebox(
        course, "package", *ids, "--format", "nbgrader", "--out", "c.zip"
    ).returncode
    zipfile.ZipFile(course / "c.zip").extractall(course)
    nbgrader(course, "generate_assignment", "*")
    return course


def hand_in(course, student, name, *, solved, **answers):
    """The released notebook, with answers pasted into it."""
    folder = shutil.copytree(course / "release" / name, course / "submitted" / student / name)
    notebook = nbformat.read(folder / f"{name}.ipynb", 4)
    source = nbformat.read(course / "source" / name / f"{name}.ipynb", 4)
    for cell, master in zip(notebook.cells, source.cells, strict=True):
        if (
            solved
            and (marks := cell.metadata.get("nbgrader"))
            and marks.grade_id.startswith("answer")
        ):
            cell.source = answers.get(marks.grade_id.removeprefix("answer-"), master.source)
    nbformat.write(notebook, folder / f"{name}.ipynb")


def round_trip(course, ids):
    for name in ids:
        hand_in(course, "reference", name, solved=True)
        hand_in(course, "stub", name, solved=False)
    nbgrader(course, "autograde", "*")
    points = {name: BANK.exercise(name).points for name in ids}
    assert totals(course) == {
        **{("reference", name): (points[name], points[name]) for name in ids},
        **{("stub", name): (0, points[name]) for name in ids},
    }


@pytest.fixture(scope="module")
def course(new_course):
    return released(new_course, HEADLINE)


@pytest.fixture
def copy(course, tmp_path):
    return shutil.copytree(course, tmp_path / "copy")


@pytest.mark.thorough
def test_the_headline_exercises_round_trip(copy):
    round_trip(copy, HEADLINE)
    assert "Success!" in nbgrader(copy, "validate", "submitted/reference/returns/returns.ipynb")
    stub = nbgrader(copy, "validate", "submitted/stub/returns/returns.ipynb")
    assert "VALIDATION FAILED" in stub
    (copy / "nbgrader_config.py").unlink()  # as if the assignment was moved to another course
    assert_feedback_is_safe(copy, "stub", "returns")


def assert_feedback_is_safe(course, student, name):
    nbgrader(course, "generate_feedback", name, "--student", student, "--force")
    feedback = (course / "feedback" / student / name / f"{name}.html").read_text()
    assert "error: " in feedback
    assert '<a name="gradebox-hidden-1-discounted_return"' in feedback  # the box with its score
    assert ZIP_IN_BASE64 not in feedback
    graded = course / "autograded" / student / name / f"{name}.ipynb"
    assert ZIP_IN_BASE64 not in graded.read_text()
    assert ZIP_IN_BASE64.encode() not in (course / "gradebook.db").read_bytes()


@pytest.mark.parametrize("command", [nbgrader, autograde_here])
def test_without_our_configuration_a_student_cannot_uncover_the_secret(copy, command):
    (copy / "nbgrader_config.py").write_text("c.CourseDirectory.source_directory = 'masters'")
    hand_in(copy, "eve", "returns", solved=False)
    (copy / "source").rename(copy / "masters")
    path = copy / "submitted/eve/returns/returns.ipynb"
    notebook = nbformat.read(path, 4)
    for cell in notebook.cells:
        cell.metadata.pop("transient", None)
    notebook.cells.append(nbformat.v4.new_code_cell("print(globals(), vars(gradebox_tests))"))
    nbformat.write(notebook, path)
    command(copy, *(["autograde"] if command is nbgrader else []), "returns")
    assert_feedback_is_safe(copy, "eve", "returns")
    graded = nbformat.read(copy / "autograded/eve/returns/returns.ipynb", 4)
    assert graded.cells[-2].outputs[-1].data["text/plain"] == "0.0"  # the hidden tests did run


def test_an_export_runs_the_engine_that_it_was_made_with(copy):
    hand_in(copy, "ann", "returns", solved=True)
    with zipfile.ZipFile(copy / "source/returns" / SUPPORT, "a") as support:
        support.writestr("grader/retired.py", "print('from the support file')")
    path = copy / "submitted/ann/returns/returns.ipynb"
    notebook = nbformat.read(path, 4)
    notebook.cells.append(nbformat.v4.new_code_cell("import grader.retired"))
    nbformat.write(notebook, path)
    assert "ann  10 / 10" in autograde_here(copy, "returns").stdout
    graded = nbformat.read(copy / "autograded/ann/returns/returns.ipynb", 4)
    assert graded.cells[-1].outputs[0].text == "from the support file\n"


def test_a_source_without_its_secret_is_nobody_s_zero(copy):
    hand_in(copy, "ann", "returns", solved=True)
    source = copy / "source/returns/returns.ipynb"
    source.write_text(source.read_text().replace(ZIP_IN_BASE64, "other"))
    autograde_here(copy, "returns")
    assert records(copy)["ann", "returns", "gradebox-hidden-1-discounted_return"] == (None, True)


@pytest.mark.full
@pytest.mark.parametrize("unit", BANK.units)
def test_the_whole_bank_round_trips(new_course, unit):
    ids = [each.id for each in BANK.exercises if each.unit == unit]
    course = released(new_course, ids)
    round_trip(course, ids)
    assert nbgrader(course, "validate", "source/*/*.ipynb").count("Success!") == len(ids)
    for name in ids:
        assert_nothing_secret(course, name)


def assert_nothing_secret(course, name):
    exercise, folder = BANK.exercise(name), course / "release" / name
    released_files = {path.name for path in folder.iterdir() if path.suffix not in PICTURES}
    assert released_files == {SUPPORT, f"{name}.ipynb"}
    with zipfile.ZipFile(folder / SUPPORT) as support:
        files = {each: support.read(each) for each in support.namelist()}
    for path in files:
        assert path.startswith(("grader/", "exercises/")) or path == RECORDING
        assert "hidden" not in path.replace(f"exercises/{name}/", "")  # as in hidden_markov
    secrets = {path.read_bytes() for path in (BANK.root / "reference").rglob("*.py")}
    assert not (secrets - {b""}) & set(files.values())
    assert ZIP_IN_BASE64 not in (folder / f"{name}.ipynb").read_text(encoding="utf-8")
    notebook = nbformat.read(folder / f"{name}.ipynb", 4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    ours = [cell for cell in code if cell.metadata.get("nbgrader", {}).get("locked")]
    assert max(len(cell.source) for cell in ours[1:]) < 200
    own = [cell for cell in code if cell not in ours and "transient" not in cell.metadata]
    answers = "\n".join(cell.source for cell in own)
    stub = exercise.stub.read_text(encoding="utf-8")
    assert ast.unparse(ast.parse(answers)).replace("Error()", "Error") == ast.unparse(
        ast.parse(stub)
    )


@pytest.mark.parametrize("name", HEADLINE)
def test_a_released_notebook_is_the_stub_and_no_more(course, name):
    assert_nothing_secret(course, name)


@pytest.mark.full
def test_deleting_the_secret_cell_costs_nothing(copy):
    hand_in(copy, "ann", "returns", solved=True)
    path = copy / "submitted/ann/returns/returns.ipynb"
    notebook = nbformat.read(path, 4)
    [secret] = [cell for cell in notebook.cells if "transient" in cell.metadata]
    notebook.cells.remove(secret)
    nbformat.write(notebook, path)
    nbgrader(copy, "autograde", "returns")
    assert totals(copy)["ann", "returns"] == (10, 10)


def test_a_mistake_is_named_and_scored_alike_on_both_of_our_routes(copy):
    hand_in(copy, "ann", "adaboost", solved=True, classifier_weight=NO_HALF)
    hand_in(copy, "bob", "adaboost", solved=True)
    done = gradebox(copy, "grade", "submitted", "-e", "adaboost", "--json", "--jobs", "1")
    results = {each["student"]: each for each in json.loads(done.stdout)["results"]}
    parts = {part["name"]: part for part in results["ann"]["parts"]}
    assert results["bob"]["score"] == results["bob"]["max_score"]
    assert parts["classifier_weight"]["score"] == 0

    said = autograde_here(copy, "adaboost").stdout
    assert f"ann  {results['ann']['score']:g} / 10\nbob  10 / 10" in said
    graded = nbformat.read(copy / "autograded/ann/adaboost/adaboost.ipynb", 4)
    errors = [
        each.evalue for cell in graded.cells for each in cell.get("outputs", ()) if "evalue" in each
    ]
    assert parts["classifier_weight"]["mistake"]["message"] in errors[0]


def test_the_answer_cells_of_every_exercise_define_all_that_its_reference_does():
    for exercise in BANK.exercises:
        cells = [ast.parse(source) for _, source, _ in answer_cells(exercise)]
        defined = {getattr(node, "name", "") for cell in cells for node in cell.body}
        reference = ast.parse(exercise.solution.read_text(encoding="utf-8"))
        assert {getattr(node, "name", "") for node in reference.body} <= defined


def test_an_existing_course_is_not_overwritten(course):
    with pytest.raises(GradeboxError, match="new folder"):
        package_nbgrader(BANK, BANK.select(["returns"]), course)
