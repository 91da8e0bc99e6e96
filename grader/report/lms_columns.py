"""Finds the column of an LMS's grade sheet to fill, its maximum, and the columns to leave out."""

import re
from collections.abc import Container
from functools import cached_property

from grader.core.errors import GradeboxError
from grader.intake.class_lists import students_in
from grader.intake.headers import BLACKBOARD_COLUMN, BRIGHTSPACE_COLUMN
from grader.intake.names import squash
from grader.intake.sheets import Spreadsheet
from grader.intake.worksheet import is_locked, worksheet_columns

# The title of an assignment's column. The first group is its name, and the second its maximum.
_ASSIGNMENT_TITLES = {
    "Canvas": re.compile(r"(.*) \(\d+\)"),
    "Blackboard": BLACKBOARD_COLUMN,
    "Brightspace": BRIGHTSPACE_COLUMN,
}
_CANVAS_IDENTITY = ("section", "integrationid", "rootaccount")


class GradeColumn:
    """The column called `column`, or else the one for the assignment called `title`.

    `filled_before` has the titles of the columns that this assignment's marks went to before.
    """

    def __init__(
        self, sheet: Spreadsheet, title: str, column: str | None, filled_before: Container[str]
    ) -> None:
        self.sheet, self.lms = sheet, _lms(sheet)
        self._moodle = worksheet_columns(sheet) if self.lms == "Moodle" else {}
        self.comments = self._moodle.get("comment")
        pattern = _ASSIGNMENT_TITLES.get(self.lms)
        matches = (pattern and pattern.fullmatch(text) for text in sheet.titles)
        self._assignments = {at: found for at, found in enumerate(matches) if found}
        self.index = self._find(title, column, filled_before)
        self.title = sheet.titles[self.index]
        if self.lms == "Moodle" and "scale" in map(squash, sheet.titles):
            raise GradeboxError(f"{sheet.path} is graded on a scale. Set the assignment to points.")

    def _find(self, title: str, column: str | None, filled_before: Container[str]) -> int:
        sheet = self.sheet
        if column is None and "grade" in self._moodle:
            return self._moodle["grade"]
        free = {
            at: text for at, text in enumerate(sheet.titles) if at not in sheet.columns.values()
        }
        names = {at: found[1] for at, found in self._assignments.items()} or free
        wanted = column or title
        found = [at for at, text in free.items() if text == wanted.strip()]
        found = found or [at for at, name in names.items() if squash(name) == squash(wanted)]
        if not found and column is None and len(self._assignments) == 1:
            [only] = self._assignments
            cells = (sheet.cell(row, only) for row, _ in students_in(sheet))
            is_empty = not any(re.search(r"\d", cell) for cell in cells)
            found = [only] if is_empty or sheet.titles[only] in filled_before else []
        if len(found) == 1:
            return found[0]
        choices = ", ".join(repr(free[at]) for at in found or names) or "none yet, so add one"
        raise GradeboxError(
            f"{sheet.path} has {'several columns' if found else 'no column'} called {wanted!r}. "
            f"Name one with --column: {choices}."
        )

    def is_locked(self, row: int) -> bool:
        return is_locked(self.sheet.cell(row, self._moodle.get("editable")))

    def maximum(self, row: int) -> float | None:
        """LMSs write two decimals or none, so a mark before three digits groups thousands."""
        if not (text := self._maximum_text(row)):
            return None
        plain = re.sub(r"[.,](?=\d{3}(?!\d))|[ ']", "", text).replace(",", ".")
        if not re.fullmatch(r"\d+(\.\d*)?", plain):
            raise GradeboxError(
                f"{self.sheet.path}: the maximum grade is {text}, not a plain number. "
                "Download it again."
            )
        return float(plain)

    def _maximum_text(self, row: int) -> str:
        if self.lms == "Moodle":
            return self.sheet.cell(row, self._moodle.get("maximum", self.index + 1)) or "empty"
        if self.lms == "Canvas":
            return self._canvas_maximum
        return self._assignments[self.index][2] if self.index in self._assignments else ""

    @cached_property
    def _canvas_maximum(self) -> str:
        sheet = self.sheet
        for row in range(sheet.header + 1, min(sheet.header + 8, len(sheet.rows))):
            label = squash(sheet.cell(row, 0))  # the posting row has none
            if label and not sheet.value(row, "canvas"):
                return sheet.cell(row, self.index)
        return ""

    def decimal_mark(self) -> str:
        rows = range(self.sheet.header + 1, len(self.sheet.rows))
        samples = [self._maximum_text(row) for row in rows[:8]]
        samples += [cell for row in rows[:50] for cell in self.sheet.rows[row]]
        marks = (re.fullmatch(r"\d+([.,])\d\d?", each.strip()) for each in samples)
        return next((found[1] for found in marks if found), ".")

    def other_columns(self) -> set[int]:
        """The columns that would put older marks or notes back if they were uploaded too."""
        if self.lms not in _ASSIGNMENT_TITLES:
            return set()
        titles = [squash(title) for title in self.sheet.titles]
        identity = [at for role, at in self.sheet.columns.items() if role != "group"]
        if self.lms == "Canvas":
            start = 1 + max(identity + [at for at, t in enumerate(titles) if t in _CANVAS_IDENTITY])
        else:
            start = min(self._assignments, default=self.index)
        kept = {self.index, *identity}
        if self.lms == "Brightspace":
            kept |= {at for row in self.sheet.rows for at, cell in enumerate(row) if cell == "#"}
        return set(range(start, len(titles))) - kept


def _lms(sheet: Spreadsheet) -> str:
    if "canvas" in sheet.columns:
        return "Canvas"
    if "moodle" in sheet.columns:
        return "Moodle"
    if sheet.is_brightspace:
        return "Brightspace"
    return "Blackboard" if any(map(BLACKBOARD_COLUMN.fullmatch, sheet.titles)) else "spreadsheet"
