"""The instructor's own notebooks and scripts. The graded cells are in the gradebook."""

import contextlib
from pathlib import Path

from grader.intake.sources import import_paths
from grader.integrations.nbgrader.outcome import Held
from grader.integrations.nbgrader.secret_cell import digest, secrets_in
from grader.integrations.nbgrader.submitted_notebooks import SubmittedCell, read_notebook


class SourceFiles:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.notebooks: dict[str, list[SubmittedCell]] = {}
        for path in folder.glob("*.ipynb"):
            with contextlib.suppress(Held):  # a draft
                self.notebooks[path.stem] = read_notebook(path.resolve()).cells
        self._cells = [cell for cells in self.notebooks.values() for cell in cells]

    def given_code(self) -> set[str]:
        """The source of the cells that have no grade id."""
        return {cell.source for cell in self._cells if not cell.grade_id}

    def exported_secrets(self) -> dict[str, str]:
        """The hidden tests of our own exported exercises, by their digests."""
        return {digest(each): each for each in secrets_in(self._folder.glob("*.ipynb"))}

    def imported_modules(self) -> set[str]:
        """The dotted names that are imported from outside the folder, and their parents."""
        texts = [cell.source.encode() for cell in self._cells if cell.cell_type == "code"]
        texts += [path.read_bytes() for path in self._folder.rglob("*.py") if path.is_file()]
        local = {path.stem for path in self._folder.glob("*")}
        paths = [path for path in import_paths(b"\n".join(texts)) if path[0] not in local]
        return {".".join(path[: end + 1]) for path in paths for end in range(len(path))}
