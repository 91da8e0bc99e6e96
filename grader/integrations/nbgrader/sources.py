"""What the instructor's own notebooks and scripts say. The graded cells are in the gradebook."""

import contextlib
import re
from pathlib import Path

from grader.integrations.nbgrader.outcome import Held
from grader.integrations.nbgrader.submitted_notebooks import HandedCell, read_notebook

# Not `ast`, since a cell may have magics.
_IMPORT = re.compile(r"(?:^|[;:])[ \t]*(?:from +([\w.]+) +import|import +([\w., ]+))", re.MULTILINE)


class Sources:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.notebooks: dict[str, list[HandedCell]] = {}
        for path in folder.glob("*.ipynb"):
            with contextlib.suppress(Held):  # a draft
                self.notebooks[path.stem] = read_notebook(path.resolve()).cells
        self._cells = [cell for cells in self.notebooks.values() for cell in cells]

    def given_code(self) -> set[str]:
        """The unmarked cells."""
        return {cell.source for cell in self._cells if not cell.grade_id}

    def imported_modules(self) -> set[str]:
        """What is imported from outside the folder."""
        texts = [cell.source for cell in self._cells if cell.cell_type == "code"]
        scripts = [path for path in self._folder.rglob("*.py") if path.is_file()]
        texts += [path.read_text(encoding="utf-8", errors="replace") for path in scripts]
        names = {
            clause.split()[0]
            for text in texts
            for parent, listed in _IMPORT.findall(text)
            for clause in (parent or listed).split(",")
            if clause.strip()
        }
        local = {path.stem for path in self._folder.glob("*")}
        return {name for name in names if name.partition(".")[0] not in {"", *local}}
