"""`new exercise --tests` and `--from`."""

import pytest

from grader.authoring.conversion import Sources, convert
from grader.core.course import Course
from grader.core.results import Submission
from grader.judge import grading
from grader.judge.pool import worker_sandbox
from tests.authoring.existing_suites import SUITES
from tests.support import grade, gradebox, reference, write

full = pytest.mark.full
pytestmark = [
    pytest.mark.xdist_group("conversion"),
    # The stub raises inside the threads that one of the files starts.
    pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning"),
]


def written(folder, name):
    suite = SUITES[name]
    write(folder, {f"{name}_test.py": suite.tests, "example.py": suite.solution, **suite.beside})
    stub = folder / "stub.py" if "stub.py" in suite.beside else None
    return Sources(folder / f"{name}_test.py", folder / "example.py", stub)


def new(course, name, sources, **options):
    files = ["--tests", sources.tests, "--solution", sources.solution]
    return gradebox("new", "exercise", name, *files, cwd=course, **options)


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=full) if n == "rainfall" else n for n in SUITES]
)
def test_a_test_file_converts_with_no_edit(course, tmp_path, name):
    notes = convert(course, "work", "Basics", written(tmp_path / "theirs", name))
    assert all(note.endswith("it is skipped.") for note in notes), notes
    exercise, suite = Course(course).exercise("work"), SUITES[name]
    wrong = suite.solution.replace(*suite.slip)
    solution, stub, slip = (
        grading.grade(exercise, Submission(source), b"s", worker_sandbox("optional"))["score"]
        for source in (suite.solution.encode(), exercise.stub.read_bytes(), wrong.encode())
    )
    assert (solution, stub) == (10, 0) and slip < 10


@full
def test_a_converted_exercise_verifies_grades_and_works_from_the_kit(course, tmp_path):
    new(course, "locker", written(tmp_path / "theirs", "locker"))
    assert "generated inputs" in gradebox("verify", "locker", "--seeds", "1", cwd=course).stdout
    right = SUITES["locker"].solution
    assert grade(course, {"ada/locker.py": right})["ada"]["score"] == 10
    gradebox("start", tmp_path / "work", "locker", cwd=course)
    write(
        tmp_path / "work",
        {"exercises/locker/locker.py": right.replace("append(item)", "append(1)")},
    )
    assert (
        "locker.store('coat')"
        in gradebox("check", "locker", cwd=tmp_path / "work", status=1).stdout
    )
    write(tmp_path / "work", {"exercises/locker/locker.py": right})
    gradebox("check", "locker", cwd=tmp_path / "work")


def test_a_patch_of_the_students_module_is_refused_by_name(course, tmp_path):
    sources = written(tmp_path / "theirs", "dice")
    patching = """
from unittest import mock

@mock.patch("dice.random.choices", return_value="66")
def test_lucky(_choices):
    assert roll(2) == "66"
"""
    sources.tests.write_text(SUITES["dice"].tests + patching)
    said = new(course, "dice", sources).stdout
    assert "test_lucky is left out: it patches dice.random.choices" in said


@full
def test_a_solution_that_fails_its_tests_makes_no_exercise(course, tmp_path):
    sources = written(tmp_path / "theirs", "floors")
    sources.solution.write_text(SUITES["floors"].solution.replace("100", "10"))
    assert "test_room" in new(course, "floors", sources, status=2).stderr
    assert Course(course).ids == ["averages"] and not (course / "reference/floors").exists()


@full
@pytest.mark.parametrize("edit", ["points = 0", "deleted"])
def test_a_bundled_exercise_is_copied_and_a_part_is_dropped_in_one_edit(course, edit):
    gradebox("new", "exercise", "mine", "--from", "q_learning", cwd=course)
    manifest = course / "exercises/mine/exercise.toml"
    kept, _, last = manifest.read_text().rpartition("[[parts]]")
    points = Course(course).exercise("mine").parts[-1].points
    dropped = "[[parts]]" + last.replace(f"points = {points:g}", edit)
    manifest.write_text(kept if edit == "deleted" else kept + dropped)
    gradebox("verify", "mine", "--seeds", "1", cwd=course)
    result = grade(course, {"ada/mine.py": reference("q_learning")})["ada"]
    assert result["score"] == result["max_score"] == 10 - points


def test_a_mistake_may_raise_and_a_reference_may_read(course):
    mistakes, solution = (course / f"reference/averages/{n}.py" for n in ("mistakes", "solution"))
    raising = (
        '\n@mistake("mean")\ndef gave_up(values):\n    """You stop."""\n    raise ValueError\n'
    )
    mistakes.write_text(mistakes.read_text() + raising)
    solution.write_text(solution.read_text() + "\nimport sys\nsys.stdin.read()\n")
    gradebox("verify", "averages", "--seeds", "1", cwd=course)
