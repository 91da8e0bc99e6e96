"""Our exercises as an nbgrader source course: one assignment, of one notebook, for each."""

import base64
import secrets
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from grader.core import inspection
from grader.core.course import Course, Exercise
from grader.core.errors import GradeboxError
from grader.core.files import replace_file, zipped
from grader.integrations.nbgrader import secret_cell
from grader.integrations.nbgrader.answer_cells import answer_cells
from grader.integrations.nbgrader.dependency import require_nbgrader
from grader.integrations.nbgrader.in_kernel import RECORDING, SEED
from grader.judge.prepared_suite import PreparedSuite
from grader.judge.recording import record
from grader.judge.workers import WorkerFailed, run_all

SUPPORT = "gradebox.support"
_ENGINE = """
    __init__.py testing.py core/*.py judge/*.py sandbox/*.py integrations/__init__.py
    integrations/nbgrader/__init__.py integrations/nbgrader/in_kernel.py
    integrations/nbgrader/notebook_answers.py integrations/nbgrader/secret_cell.py
"""
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
_CONFIG = """\
c = get_config()  # noqa: F821

c.OverwriteCells.add_missing_cells = True
c.Execute.timeout = {timeout}
"""
_SET_UP = f"""\
# Run this first. It needs Python 3.11 or later, and the file {SUPPORT} beside the notebook.
import os
import sys

sys.path.insert(0, os.path.abspath("{SUPPORT}"))
from grader.integrations.nbgrader.in_kernel import Tests

gradebox_tests = Tests("{SUPPORT}", "{{exercise}}")
__file__ = gradebox_tests.file"""
# No error may escape from this cell: its traceback could quote a secret in the feedback.
_HIDDEN = """\
# The public and hidden tests of {part} run here when your work is graded, and give its points.
### BEGIN HIDDEN TESTS
try:
    _points = gradebox_tests.hidden("{part}", {points}, "{digest}")
except BaseException as _error:
    _points = 0.0
    print("The hidden tests were stopped by", type(_error).__name__)
_points
### END HIDDEN TESTS"""


def package_nbgrader(course: Course, exercises: Sequence[Exercise], out: Path) -> None:
    """Writes a zip if `out` ends in .zip, and otherwise a new folder."""
    require_nbgrader()
    import nbformat

    as_zip = out.suffix.lower() == ".zip"
    if not as_zip and out.exists() and (out.is_file() or any(out.iterdir())):
        raise GradeboxError(f"{out} exists. Give --out a new folder, or a name that ends in .zip.")
    timeout = 8 * round(max(15, *(each.limits.part_seconds for each in exercises)))
    files = {"nbgrader_config.py": _CONFIG.format(timeout=timeout).encode()}
    for exercise, parts in run_all(((each, (_prepare, (each,))) for each in exercises), None):
        if isinstance(parts, WorkerFailed):
            raise GradeboxError(f"{parts}\nRun `gradebox verify {exercise.id}`.")
        folder, (cells, support) = f"source/{exercise.id}", parts
        notebook = nbformat.v4.new_notebook(
            cells=nbformat.from_dict(cells), metadata=nbformat.from_dict({"kernelspec": _KERNEL})
        )
        files[f"{folder}/{exercise.id}.ipynb"] = nbformat.writes(notebook).encode()
        files[f"{folder}/{SUPPORT}"] = support
        for picture in [*exercise.public.glob("*.png"), *exercise.public.glob("*.svg")]:
            files[f"{folder}/{picture.name}"] = picture.read_bytes()
    written = {out: zipped(files)} if as_zip else {out / name: files[name] for name in files}
    for path, content in written.items():
        replace_file(path, content)


def _prepare(exercise: Exercise) -> tuple[list[dict[str, Any]], bytes]:
    """In a worker, since it runs the suites."""
    for leak in inspection.leaks(exercise):
        raise GradeboxError(leak)
    cells = [cell | {"id": f"cell-{index}"} for index, cell in enumerate(_cells(exercise))]
    return cells, _support(exercise)


def _cells(exercise: Exercise) -> list[dict[str, Any]]:
    handout = exercise.handout.read_text(encoding="utf-8")
    cells = [
        _cell("markdown", handout, "gradebox-handout", locked=True),
        _cell("code", _SET_UP.format(exercise=exercise.id), "gradebox-set-up", locked=True),
        _cell("markdown", "## Your answers"),
    ]
    for name, source, blank in answer_cells(exercise):
        cells.append(_cell("code", source, f"answer-{name}" if blank else "", solution=blank))
    # Every public test comes before any hidden one, so no feedback can quote a hidden input.
    # Their points are given later, since follow-through marks need the reference.
    cells.append(_cell("markdown", "## Public tests"))
    for index, part in enumerate(exercise.parts, start=1):
        cells.append(
            _test(f"gradebox_tests.public({part.name!r})", f"public-{index}", part.name, 0)
        )
    secret = _hidden_bundle(exercise)
    source, digest = secret_cell.SOURCE.format(secret=secret), secret_cell.digest(secret)
    cells.append(_cell("markdown", "## Hidden tests"))
    cells.append(_cell("code", source, secret_cell.GRADE_ID, solution=True))
    cells[-1]["metadata"] |= secret_cell.METADATA | {"jupyter": {"source_hidden": True}}
    for index, part in enumerate(exercise.parts, start=1):
        points = float(part.points)
        source = _HIDDEN.format(part=part.name, points=points, digest=digest)
        cells.append(_test(source, f"hidden-{index}", part.name, points))
    return cells


def _test(source: str, prefix: str, part: str, points: float) -> dict[str, Any]:
    name = "".join(each if each.isascii() and each.isalnum() else "_" for each in part)
    return _cell(
        "code", source, f"gradebox-{prefix}-{name}", grade=True, locked=True, points=points
    )


def _cell(kind: str, source: str, grade_id: str = "", **marks: object) -> dict[str, Any]:
    plain = {"schema_version": 3, "grade": False, "solution": False, "locked": False}
    metadata = {"nbgrader": plain | {"grade_id": grade_id} | marks} if grade_id else {}
    cell: dict[str, Any] = {"cell_type": kind, "source": source, "metadata": metadata}
    return cell | {"outputs": [], "execution_count": None} if kind == "code" else cell


def _support(exercise: Exercise) -> bytes:
    """The judge, the public tests and their recording: all of it goes to students."""
    engine = Path(__file__).parents[2]
    modules = [path for pattern in _ENGINE.split() for path in engine.glob(pattern)]
    public = [path for path in exercise.public_files() if path != exercise.stub]
    files = _read([exercise.root / "exercises" / "course.toml", *public], exercise.root)
    return zipped(files | _read(modules, engine.parent) | {RECORDING: record(exercise)})


def _hidden_bundle(exercise: Exercise) -> str:
    """The live reference, not a recording: a hidden test may ask it about a student's answer."""
    seed = secrets.token_bytes(32)
    suite = PreparedSuite(exercise, seed, hidden=True)
    if fault := max(map(suite.reference_failure, suite.tests)):
        raise GradeboxError(f"{fault}\nRun `gradebox verify {exercise.id}`.")
    files = set(exercise.grading_files()) - set(exercise.public_files())
    return base64.b64encode(zipped(_read(files, exercise.root) | {SEED: seed})).decode()


def _read(paths: Iterable[Path], root: Path) -> dict[str, bytes]:
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in sorted(paths)}
