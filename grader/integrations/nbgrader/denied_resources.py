"""Holding a notebook that may have lost points because the sandbox denied it something."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path

from jupyter_client.kernelspec import NoSuchKernel, get_kernel_spec
from nbformat import NotebookNode

from grader.integrations.nbgrader.database import Grades
from grader.integrations.nbgrader.execution import Denial, cell_name
from grader.integrations.nbgrader.outcome import USE_NBGRADER, Held
from grader.integrations.nbgrader.scoring import failed_tests, is_test

_UNCONFINED = f"Read it, then grade it with --unconfined or {USE_NBGRADER}."


def kernel_problem(kernelspec: Mapping[str, str]) -> str:
    """Why this interpreter cannot stand in for the kernel, if it cannot."""
    name, language = kernelspec.get("name", "python3"), kernelspec.get("language", "python")
    if language.lower() != "python" or name == "python2":
        return f"It needs the {name} kernel, and gradebox runs Python 3. Use `nbgrader autograde`."
    try:
        program = get_kernel_spec(name).argv[0]
    except NoSuchKernel:
        return ""
    # Not resolved: each virtual environment's python is a link to the same file.
    folder = os.path.dirname(program)
    if folder and os.path.realpath(folder) != os.path.realpath(os.path.dirname(sys.executable)):
        return f"Its kernel, {name}, runs {program}. Install and run gradebox in that environment."
    return ""


def check_denials(
    denials: list[Denial],
    harmless: list[Denial],
    notebook: NotebookNode,
    grades: Grades,
    secrets: list[Path],
    course_imports: set[str],
    notes: list[str],
) -> None:
    """Raises `Held` if a denial could have changed a score, and notes it if not."""
    failed = failed_tests(notebook, grades)
    said = []
    for denial in denials:
        what, remedy = _explain(denial, secrets, course_imports)
        if not what:
            continue
        sentence = f"{cell_name(notebook, denial.cell)} {what}."
        tested_by_command = denial.kind == "command" and is_test(notebook.cells[denial.cell])
        may_have_cost = denial not in harmless and any(index >= denial.cell for index in failed)
        if remedy and (tested_by_command or may_have_cost):
            raise Held(f"{sentence} {remedy}")
        said.append(sentence)
    notes += list(dict.fromkeys(said))[:10]


def _explain(denial: Denial, secrets: list[Path], course_imports: set[str]) -> tuple[str, str]:
    """What happened, and the remedy. There is no remedy if the student alone is the cause."""
    match denial.kind:
        case "command":
            return f"needs a shell command, which was not run: {denial.detail}", _UNCONFINED
        case "system":
            return "needs another process or the network", _UNCONFINED
        case "file" if any(map(Path(denial.detail).is_relative_to, secrets)):
            return f"tried to open {denial.detail}, and was refused", ""
        case "file":
            remedy = "If it is the course's data, name it with --allow-read."
            return f"needs {denial.detail}, outside its own folder", remedy
        case "module" if denial.detail in course_imports and "." not in denial.detail:
            remedy = "Install it beside gradebox, or name its folder with --allow-read."
            return f"needs the package {denial.detail}, which the course uses", remedy
        case "library":
            return f"could not load a library: {denial.detail}", "Try --allow-read or --memory-mb."
        case "limit":
            return f"met a limit of the sandbox or the disk: {denial.detail}", _UNCONFINED
        case "memory":
            return "ran out of memory (see --memory-mb)", ""
    return "", ""
