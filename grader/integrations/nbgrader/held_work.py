"""Recording held work so that the formgrader lists it, and opens it, for a manual grade."""

import contextlib
import json
from collections.abc import Mapping
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from grader.integrations.nbgrader.course import NotebookCourse
from grader.integrations.nbgrader.database import Database, Master
from grader.integrations.nbgrader.outcome import Held, Outcome
from grader.integrations.nbgrader.restore import restore
from grader.integrations.nbgrader.submitted_notebooks import match_notebooks
from grader.integrations.nbgrader.working_folder import WorkingFolder

# Feedback shows this to the student too. The reason may quote a test, so it is only in metadata.
_NOTICE = """\
**This work was held, for a person to grade.** {state}
Staff: `gradebox nbgrader autograde` prints the reason and the next step."""
_UNSCORED = "It has no automatic scores."
_EARLIER = "The notebook and the scores below are from an earlier run."
_FROM_COLLECT = ("timestamp.txt", "submission_secret.txt")  # releasing feedback needs these


def hold(
    course: NotebookCourse, database: Database, student: str, names: list[str], reason: str
) -> Outcome:
    """A notebook that an earlier run graded stays, with its scores. Any other is written unrun."""
    submitted, graded = (course.folder(step, student) for step in ("submitted", "autograded"))
    scored, timestamp, texts = database.scored_notebooks(student), None, {}
    for name in names:
        try:
            notebook = nbformat.read(graded / f"{name}.ipynb", 4) if name in scored else None
        except (OSError, ValueError):
            notebook = None
        state = _EARLIER if notebook else _UNSCORED
        notebook = notebook or _unexecuted(submitted, database.masters, name)
        texts[name] = _with_notice(notebook, reason, state)
    with contextlib.suppress(Held):
        timestamp = None if scored else course.timestamp(submitted)
    found = [submitted / name for name in _FROM_COLLECT] if timestamp else []
    files = {Path(path.name): path for path in found if path.is_file() and not path.is_symlink()}
    with contextlib.closing(WorkingFolder(graded, files)) as work:
        work.fill()
        work.prepare(texts)
        work.publish(replace_all=False)
    course.converter.set_permissions(course.assignment, student)
    return database.hold(student, timestamp, names, reason)


def _unexecuted(folder: Path, masters: Mapping[str, Master], name: str) -> NotebookNode:
    """As much of the student's notebook as can be read, with no hidden test."""
    found = None
    with contextlib.suppress(Held, OSError):
        found = match_notebooks(folder, masters, [name], [])[name]
    master = masters[name]
    released = {key: cell._replace(source=cell.released) for key, cell in master.cells.items()}
    return restore(found.cells if found else [], master._replace(cells=released), [])[0]


def is_held(path: Path) -> bool:
    with contextlib.suppress(OSError, ValueError, KeyError):
        return "held" in json.loads(path.read_bytes())["metadata"]["gradebox"]
    return False


def _with_notice(notebook: NotebookNode, reason: str, state: str) -> str:
    notice = nbformat.v4.new_markdown_cell(_NOTICE.format(state=state))
    record = notebook.metadata.get("gradebox", {"format": 1})
    notebook.cells[: 1 if "held" in record else 0] = [notice]
    notebook.metadata.gradebox = record | {"held": reason}
    if notebook.nbformat_minor < 5:  # cells had no ids then
        del notice["id"]
    return str(nbformat.v4.writes(notebook))
