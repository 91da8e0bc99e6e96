"""Finding the tests that the instructor's own solution fails only because it runs here.

A course may rely on what no error names: an environment variable, a file in the home folder, or
data that compiled code opens. Without this, the whole class would lose those points.
"""

import os
import subprocess
import threading
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode
from nbgrader.preprocessors import Execute

from grader.integrations.nbgrader.course import NotebookCourse
from grader.integrations.nbgrader.database import Grades, Master
from grader.integrations.nbgrader.execution import Executor, cell_name
from grader.integrations.nbgrader.outcome import Held
from grader.integrations.nbgrader.restore import restore
from grader.integrations.nbgrader.scoring import determine_grades, failed_tests
from grader.integrations.nbgrader.sources import SourceFiles
from grader.integrations.nbgrader.working_folder import WorkingFolder


@dataclass
class ReferenceCheck:
    course: NotebookCourse
    sources: SourceFiles
    masters: Mapping[str, Master]
    executor: Executor

    def __post_init__(self) -> None:
        self._unfair: dict[str, dict[str, str]] = {}
        self._lock = threading.Lock()

    def check(self, student: str, name: str, notebook: NotebookNode, grades: Grades) -> None:
        """Raises `Held` if the student lost points on such a test."""
        for grade_id in failed_tests(notebook, grades).values():
            with self._lock:
                if name not in self._unfair:
                    self._unfair[name] = self._find_unfair_tests(student, name)
            if cause := self._unfair[name].get(grade_id):
                raise Held(
                    f"The source's own solution passes {grade_id} in a Jupyter kernel, but not "
                    f"here. {cause} Try --allow-read or --memory-mb, or use `nbgrader autograde`."
                )

    def _find_unfair_tests(self, student: str, name: str) -> dict[str, str]:
        """The likely cause, by grade id. A kernel starts only if the source fails here."""
        if name not in self.sources.notebooks:
            return {}
        here, grades = self._attempt(student, name, sandboxed=True)
        if not (failed := failed_tests(here, grades)):
            return {}
        try:
            there, usual = self._attempt(student, name, sandboxed=False)
        except DeadKernelError:  # it does no better there
            return {}
        return {
            grade_id: _first_new_error(here, there, index)
            for index, grade_id in failed.items()
            if (usual.scores[grade_id] or 0) > (grades.scores[grade_id] or 0)
        }

    def _attempt(self, student: str, name: str, sandboxed: bool) -> tuple[NotebookNode, Grades]:
        course = self.course
        notebook = restore(self.sources.notebooks[name], self.masters[name], [])
        files = [*course.files(course.source), Path(f"{name}.ipynb")]
        copies = {each: course.source / each for each in files}
        with closing(WorkingFolder(course.folder("autograded", student), copies)) as work:
            work.fill()
            if sandboxed:
                self.executor.run(notebook, work, [])
            else:
                self._run_in_kernel(notebook, work)
        return notebook, determine_grades(course, notebook, [])

    def _run_in_kernel(self, notebook: NotebookNode, work: WorkingFolder) -> None:
        """Unconfined, so for the instructor's code alone."""
        environment = os.environ | {"NBGRADER_EXECUTION": "autograde"}
        client = Execute(parent=self.course.execute.parent, kernel_name="python3")
        client.nb = notebook
        client.execute(cwd=str(work.folder), env=environment, stderr=subprocess.DEVNULL)


def _first_new_error(here: NotebookNode, there: NotebookNode, test: int) -> str:
    for index, cell in enumerate(here.cells[: test + 1]):
        if (error := _error(cell)) and not _error(there.cells[index]):
            return f"{cell_name(here, index)} raises {error[:200]}."
    return "It computes something else."


def _error(cell: NotebookNode) -> str:
    errors = [each for each in cell.get("outputs", ()) if each.output_type == "error"]
    return " ".join(f"{errors[0].ename}: {errors[0].evalue}".split()).strip(":.") if errors else ""
