"""Running the instructor's own solution, to tell the student's failures from the sandbox's.

A course may rely on what no error names: an environment variable, a file in the home folder, or
data that compiled code opens. Without this, the whole class would lose those points. A course may
also ask for something that no test depends on, such as `!ls`. That must hold nobody.
"""

import os
import subprocess
import threading
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode
from nbgrader.preprocessors import Execute

from grader.integrations.nbgrader.course import NotebookCourse
from grader.integrations.nbgrader.database import Grades, Master
from grader.integrations.nbgrader.execution import Denial, Executor, cell_name
from grader.integrations.nbgrader.outcome import USE_NBGRADER, Held
from grader.integrations.nbgrader.restore import restore
from grader.integrations.nbgrader.scoring import determine_grades, failed_tests
from grader.integrations.nbgrader.sources import SourceFiles
from grader.integrations.nbgrader.working_folder import WorkingFolder

# What a student's answer raises if it relies on a command that installs or writes something.
_SOMETHING_ABSENT = ("ModuleNotFoundError", "FileNotFoundError")


class SourceRun(NamedTuple):
    notebook: NotebookNode
    grades: Grades
    denials: list[Denial]


@dataclass
class ReferenceCheck:
    """A source notebook first runs when someone loses points on it, and then never again."""

    course: NotebookCourse
    sources: SourceFiles
    masters: Mapping[str, Master]
    executor: Executor

    def __post_init__(self) -> None:
        self._runs: dict[tuple[str, bool], SourceRun | None] = {}
        self._lock = threading.Lock()

    def harmless(
        self, student: str, name: str, notebook: NotebookNode, grades: Grades, denials: list[Denial]
    ) -> list[Denial]:
        """The denials that the source meets too, if it still passes what the student failed."""
        failed = failed_tests(notebook, grades).values()
        if not denials or not failed or not (source := self._run(student, name, sandboxed=True)):
            return []
        if set(failed) & set(failed_tests(source.notebook, source.grades).values()):
            return []
        if _absences(notebook) - _absences(source.notebook):
            return []
        shared = {_identity(source.notebook, each) for each in source.denials}
        return [each for each in denials if _identity(notebook, each) in shared]

    def check(self, student: str, name: str, notebook: NotebookNode, grades: Grades) -> None:
        """Raises `Held` if the student failed a test that the source passes only in a kernel."""
        failed = failed_tests(notebook, grades).values()
        if not failed or not (here := self._run(student, name, sandboxed=True)):
            return
        for index, test in failed_tests(here.notebook, here.grades).items():
            there = self._run(student, name, sandboxed=False) if test in failed else None
            if there and (there.grades.scores[test] or 0) > (here.grades.scores[test] or 0):
                cause = _first_new_error(here.notebook, there.notebook, index)
                raise Held(
                    f"The source's own solution passes {test} in a Jupyter kernel, but not here. "
                    f"{cause} Try --allow-read or --memory-mb, or use {USE_NBGRADER}."
                )

    def _run(self, student: str, name: str, sandboxed: bool) -> SourceRun | None:
        with self._lock:
            if (name, sandboxed) not in self._runs and name in self.sources.notebooks:
                try:
                    self._runs[name, sandboxed] = self._execute(student, name, sandboxed)
                except DeadKernelError:  # it does no better there
                    self._runs[name, sandboxed] = None
            return self._runs.get((name, sandboxed))

    def _execute(self, student: str, name: str, sandboxed: bool) -> SourceRun:
        course, denials = self.course, []
        notebook, _ = restore(self.sources.notebooks[name], self.masters[name], [])
        files = [*course.files(course.source), Path(f"{name}.ipynb")]
        copies = {each: course.source / each for each in files}
        with closing(WorkingFolder(course.folder("autograded", student), copies)) as work:
            work.fill()
            if sandboxed:
                denials = self.executor.run(notebook, work, [])
            else:
                self._run_in_kernel(notebook, work)
        return SourceRun(notebook, determine_grades(course, notebook, []), denials)

    def _run_in_kernel(self, notebook: NotebookNode, work: WorkingFolder) -> None:
        """Unconfined, so for the instructor's code alone."""
        environment = os.environ | {"NBGRADER_EXECUTION": "autograde"}
        client = Execute(parent=self.course.execute.parent, kernel_name="python3")
        client.nb = notebook
        client.execute(cwd=str(work.folder), env=environment, stderr=subprocess.DEVNULL)


def _identity(notebook: NotebookNode, denial: Denial) -> tuple[str, ...]:
    """A command is the same wherever it stands. Other denials say too little without their cell."""
    cell = "" if denial.kind == "command" else notebook.cells[denial.cell].source.strip()
    return cell, denial.kind, denial.detail


def _absences(notebook: NotebookNode) -> set[str]:
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    return {each.evalue for each in outputs if each.get("ename") in _SOMETHING_ABSENT}


def _first_new_error(here: NotebookNode, there: NotebookNode, test: int) -> str:
    for index, cell in enumerate(here.cells[: test + 1]):
        if (error := _error(cell)) and not _error(there.cells[index]):
            return f"{cell_name(here, index)} raises {error[:200]}."
    return "It computes something else."


def _error(cell: NotebookNode) -> str:
    errors = [each for each in cell.get("outputs", ()) if each.output_type == "error"]
    return " ".join(f"{errors[0].ename}: {errors[0].evalue}".split()).strip(":.") if errors else ""
