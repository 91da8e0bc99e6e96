"""Finding the tests that the instructor's own solution fails only because it runs here.

A course may rely on what no error names: an environment variable, a file in the home folder, or
data that compiled code opens. Without this, the whole class would lose those points.
"""

import os
import subprocess
import threading
from collections.abc import Callable, Mapping
from pathlib import Path

from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode
from nbgrader.preprocessors import Execute

from grader.integrations.nbgrader.course import NotebookCourse
from grader.integrations.nbgrader.database import Marks, Master
from grader.integrations.nbgrader.execution import cell_name
from grader.integrations.nbgrader.outcome import Held
from grader.integrations.nbgrader.restore import restore
from grader.integrations.nbgrader.scoring import mark, short_tests
from grader.integrations.nbgrader.sources import Sources
from grader.integrations.nbgrader.working_folder import Scratch


class Rehearsal:
    """`run` executes a notebook as a student's is executed."""

    def __init__(
        self,
        course: NotebookCourse,
        sources: Sources,
        masters: Mapping[str, Master],
        run: Callable[[NotebookNode, Scratch], object],
    ) -> None:
        self._course, self._sources, self._masters, self._run = course, sources, masters, run
        self._unfair: dict[str, dict[str, str]] = {}
        self._lock = threading.Lock()

    def check(self, student: str, name: str, notebook: NotebookNode, marks: Marks) -> None:
        """Raises `Held` if the student lost points on such a test."""
        for grade_id in short_tests(notebook, marks).values():
            with self._lock:
                if name not in self._unfair:
                    self._unfair[name] = self._rehearse(student, name)
            if cause := self._unfair[name].get(grade_id):
                raise Held(
                    f"The source's own solution passes {grade_id} in a Jupyter kernel, but not "
                    f"here. {cause} Try --allow-read or --memory-mb, or use `nbgrader autograde`."
                )

    def _rehearse(self, student: str, name: str) -> dict[str, str]:
        """The likely cause, by grade id. A kernel starts only if the source fails here."""
        if name not in self._sources.notebooks:
            return {}
        here, marks = self._attempt(student, name, self._run)
        if not (failed := short_tests(here, marks)):
            return {}
        try:
            there, usual = self._attempt(student, name, self._run_in_kernel)
        except DeadKernelError:  # it does no better there
            return {}
        return {
            grade_id: _first_new_error(here, there, index)
            for index, grade_id in failed.items()
            if (usual.scores[grade_id] or 0) > (marks.scores[grade_id] or 0)
        }

    def _attempt(
        self, student: str, name: str, run: Callable[[NotebookNode, Scratch], object]
    ) -> tuple[NotebookNode, Marks]:
        course = self._course
        notebook = restore(self._sources.notebooks[name], self._masters[name], [])
        files = [*course.files(course.source), Path(f"{name}.ipynb")]
        destination = course.folder("autograded", student)
        scratch = Scratch(destination, {each: course.source / each for each in files})
        try:
            scratch.fill()
            run(notebook, scratch)
        finally:
            scratch.discard()
        course.ignore_pattern(notebook, {})
        return notebook, mark(notebook, [])

    def _run_in_kernel(self, notebook: NotebookNode, scratch: Scratch) -> None:
        """Unconfined, so for the instructor's code alone."""
        environment = os.environ | {"NBGRADER_EXECUTION": "autograde"}
        client = Execute(parent=self._course.execute.parent, kernel_name="python3")
        client.nb = notebook
        client.execute(cwd=str(scratch.folder), env=environment, stderr=subprocess.DEVNULL)


def _first_new_error(here: NotebookNode, there: NotebookNode, test: int) -> str:
    for index, cell in enumerate(here.cells[: test + 1]):
        if (error := _error(cell)) and not _error(there.cells[index]):
            return f"{cell_name(here, index)} raises {error[:200]}."
    return "It computes something else."


def _error(cell: NotebookNode) -> str:
    errors = [each for each in cell.get("outputs", ()) if each.output_type == "error"]
    return " ".join(f"{errors[0].ename}: {errors[0].evalue}".split()).strip(":.") if errors else ""
