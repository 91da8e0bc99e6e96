"""Scores from executed cells: nbgrader's rules, without their known faults."""

import re

from nbformat import NotebookNode
from nbgrader import utils

from grader.integrations.nbgrader.course import NotebookCourse
from grader.integrations.nbgrader.database import Grades
from grader.integrations.nbgrader.protocol import HARMLESS_STDERR

_NUMPY_SCALAR = re.compile(r"np\.(?:float|u?int)\d+\((.*)\)")


def is_test(cell: NotebookNode) -> bool:
    return bool(cell.cell_type == "code" and utils.is_grade(cell) and not utils.is_solution(cell))


def determine_grades(course: NotebookCourse, notebook: NotebookNode, notes: list[str]) -> Grades:
    course.ignore_pattern(notebook, {})
    grades = Grades({}, set())
    for cell in notebook.cells:
        if metadata := cell.metadata.get("nbgrader"):
            if metadata.grade:
                grades.scores[metadata.grade_id] = _score(cell, notes)
            if metadata.solution and metadata.get("checksum") == utils.compute_checksum(cell):
                grades.unanswered.add(metadata.grade_id)
    return grades


def failed_tests(notebook: NotebookNode, grades: Grades) -> dict[int, str]:
    """The grade ids of the tests that did not earn all of their points, by the cell's index."""
    tests = {i: cell.metadata.nbgrader for i, cell in enumerate(notebook.cells) if is_test(cell)}
    return {i: t.grade_id for i, t in tests.items() if grades.scores[t.grade_id] != t.points}


def _score(cell: NotebookNode, notes: list[str]) -> float | None:
    if not is_test(cell):
        unanswered: float | None = utils.determine_grade(cell)[0]
        return unanswered
    if utils.has_failed(cell):  # wherever it stands: nbgrader stops reading at a result
        return 0
    points = float(cell.metadata.nbgrader.points)
    for output in cell.outputs:
        if output.output_type == "execute_result" and (text := output.data.get("text/plain")):
            shown = _NUMPY_SCALAR.sub(r"\1", "".join(text))
            try:
                return float(utils.get_partial_grade({"data": {"text/plain": shown}}, points))
            except ValueError:
                notes.append(
                    f"Cell {cell.metadata.nbgrader.grade_id} gives {shown[:20]} of its "
                    f"{points:g} points, and needs a manual grade."
                )
                return None
    return points


def relabel_harmless_stderr(notebook: NotebookNode) -> None:
    """Shows harmless messages as standard error again, once the scores are known."""
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            if output.get("name") == HARMLESS_STDERR:
                output.name = "stderr"
