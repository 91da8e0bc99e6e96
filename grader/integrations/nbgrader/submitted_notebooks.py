"""Reading a student's notebooks, and matching them to the assignment's."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from grader.intake.limits import Refused
from grader.intake.notebooks import read_cells
from grader.integrations.nbgrader.database import Master
from grader.integrations.nbgrader.outcome import Held

MAX_NOTEBOOK_BYTES = 100 << 20


class SubmittedCell(NamedTuple):
    """The fields of a student's cell that grading uses."""

    cell_type: str
    source: str
    grade_id: str = ""
    tags: tuple[str, ...] = ()
    attachments: Any = None


class SubmittedNotebook(NamedTuple):
    path: Path
    cells: list[SubmittedCell]


def read_notebook(path: Path) -> SubmittedNotebook:
    if path.is_symlink() or not path.is_file():
        raise Held(f"{path.name} is a link or a folder. Put the notebook itself there.")
    if path.stat().st_size > MAX_NOTEBOOK_BYTES:
        raise Held(f"{path.name} is over {MAX_NOTEBOOK_BYTES >> 20} MB. Clear its outputs.")
    try:
        return SubmittedNotebook(path, [*map(_cell, read_cells(path.read_bytes()))])
    except (Refused, ValueError, TypeError, AttributeError) as error:
        problem = error if isinstance(error, Refused) else "is not a notebook"
        raise Held(f"{path.name} {problem}. Ask for the file again.") from None


def _cell(cell: dict[str, Any]) -> SubmittedCell:
    if cell["cell_type"] not in ("code", "markdown", "raw"):
        raise ValueError("unknown type of cell")
    metadata = cell["metadata"]
    return SubmittedCell(
        cell["cell_type"],
        cell["source"].encode(errors="replace").decode(),
        str((metadata.get("nbgrader") or {}).get("grade_id", "")),
        tuple(map(str, metadata.get("tags") or ())),
        cell.get("attachments"),
    )


def match_notebooks(
    folder: Path, masters: Mapping[str, Master], wanted: list[str], notes: list[str]
) -> dict[str, SubmittedNotebook | None]:
    """Each wanted notebook, or None if it was not handed in. Its cells identify a renamed one."""
    present = {path.name: path for path in sorted(folder.iterdir())}
    others = [
        path
        for name, path in present.items()
        if path.suffix.lower() == ".ipynb" and name.removesuffix(".ipynb") not in masters
        if not name.startswith("._")  # macOS keeps a file's attributes under this name
    ]
    found: dict[str, SubmittedNotebook | None] = {}
    for name in wanted:
        if path := present.get(f"{name}.ipynb"):
            found[name] = read_notebook(path)
            continue
        candidates = [
            each for each in map(read_notebook, others) if name in _best_matches(each, masters)
        ]
        if len(candidates) > 1 or (candidates and len(_best_matches(candidates[0], masters)) > 1):
            names = " or ".join(each.path.name for each in candidates)
            raise Held(f"{name}.ipynb is missing, and may be {names}. Rename the right one.")
        if candidates:
            found[name] = candidates[0]
            others.remove(candidates[0].path)
            notes.append(f"{candidates[0].path.name} was graded as {name}.ipynb.")
        elif nested := [path for path in folder.glob("[!.]*/**/*.ipynb") if path.stem == name]:
            raise Held(f"{nested[0].relative_to(folder)} is in a subfolder. Move it up.")
        else:
            found[name] = None
            notes.append(f"{name}.ipynb was not handed in, and scores 0.")
    if not any(found.values()) and len(wanted) == len(masters):
        raise Held(f"No notebook was handed in. Expected {', '.join(wanted)}.")
    notes += [f"{path.name} is not part of the assignment, and was left out." for path in others]
    return found


def _best_matches(notebook: SubmittedNotebook, masters: Mapping[str, Master]) -> list[str]:
    """The masters that share the most cells with it: all of them, if it has no marked cell."""
    ids = {cell.grade_id for cell in notebook.cells}
    shared = {name: len(ids & master.cells.keys()) for name, master in masters.items()}
    if ids - {""} and not any(shared.values()):
        return []
    return [name for name, count in shared.items() if count == max(shared.values())]
