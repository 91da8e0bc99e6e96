"""Deciding when a notebook lost points through what we don't offer, and so must be held."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path

from jupyter_client.kernelspec import NoSuchKernel, get_kernel_spec
from nbformat import NotebookNode

from grader.integrations.nbgrader.database import Marks
from grader.integrations.nbgrader.execution import Need, cell_name
from grader.integrations.nbgrader.outcome import Held
from grader.integrations.nbgrader.scoring import is_test, short_tests

_UNCONFINED = "Read it, then grade it with --unconfined or `nbgrader autograde`."


def foreign_kernel(kernelspec: Mapping[str, str]) -> str:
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


def weigh_needs(
    needs: list[Need],
    notebook: NotebookNode,
    marks: Marks,
    secrets: list[Path],
    course_imports: set[str],
    notes: list[str],
) -> None:
    """Raises `Held` if a need could have changed a score, and notes it if not."""
    short = short_tests(notebook, marks)
    said = []
    for need in needs:
        what, remedy = _explain(need, secrets, course_imports)
        if not what:
            continue
        sentence = f"{cell_name(notebook, need.cell)} {what}."
        tested_by_command = need.kind == "command" and is_test(notebook.cells[need.cell])
        if remedy and (tested_by_command or any(index >= need.cell for index in short)):
            raise Held(f"{sentence} {remedy}")
        said.append(sentence)
    notes += list(dict.fromkeys(said))[:10]


def _explain(need: Need, secrets: list[Path], course_imports: set[str]) -> tuple[str, str]:
    """What happened, and the way out. There is none where the student alone is the cause."""
    match need.kind:
        case "command":
            return f"needs a shell command, which was not run: {need.detail}", _UNCONFINED
        case "system":
            return "needs another process or the network", _UNCONFINED
        case "file" if any(map(Path(need.detail).is_relative_to, secrets)):
            return f"tried to open {need.detail}, and was refused", ""
        case "file":
            remedy = "If it is the course's data, name it with --allow-read."
            return f"needs {need.detail}, outside its own folder", remedy
        case "module" if need.detail in {name.partition(".")[0] for name in course_imports}:
            remedy = "Install it beside gradebox, or name its folder with --allow-read."
            return f"needs the package {need.detail}, which the course uses", remedy
        case "library":
            return f"could not load a library: {need.detail}", "Try --allow-read or --memory-mb."
        case "limit":
            return f"met a limit of the sandbox or the disk: {need.detail}", _UNCONFINED
        case "memory":
            return "ran out of memory (see --memory-mb)", ""
    return "", ""
