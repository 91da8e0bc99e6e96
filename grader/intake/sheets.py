"""Reads a CSV or XLSX file as rows of text, and finds its header and its identity columns."""

import csv
import io
import re
import unicodedata
import warnings
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any

from grader.core.errors import GradeboxError
from grader.core.text import decode
from grader.intake.headers import BRIGHTSPACE_COLUMN, IDENTITY, find_columns
from grader.intake.limits import MB
from grader.intake.names import squash

_SHEET_BYTES = 100 * MB


@dataclass
class Spreadsheet:
    path: Path
    rows: list[list[str]]  # as they are in the file
    header: int
    columns: dict[str, int]  # by role, from `find_columns`
    delimiter: str = ""  # none for a workbook
    tab: str = ""  # a workbook's

    @property
    def titles(self) -> list[str]:
        return [self.cell(self.header, column) for column in range(len(self.rows[self.header]))]

    @cached_property
    def is_brightspace(self) -> bool:
        own_titles = {"orgdefinedid", "endoflineindicator"}
        return any(squash(t) in own_titles or BRIGHTSPACE_COLUMN.fullmatch(t) for t in self.titles)

    def where(self, row: int) -> str:
        return f"{self.path}, row {row + 1}"

    def cell(self, row: int, column: int | None) -> str:
        cells = self.rows[row]
        if column is None or column >= len(cells):
            return ""
        text = " ".join(unicodedata.normalize("NFKC", cells[column]).replace("\0", "").split())
        # Spreadsheets keep leading zeros with ="007" or '007, and pandas writes 7 as 7.0.
        return re.sub(r"""^="(.*)"$|^'(\d+)$|^(\d+)\.0$""", r"\1\2\3", text)

    def value(self, row: int, role: str) -> str:
        return self.cell(row, self.columns.get(role))


def read_sheet(path: Path, *, needs_ids: bool = True) -> Spreadsheet:
    """Without `needs_ids`, a column of names or of groups is enough."""
    try:
        with path.open("rb") as file:
            data = file.read(_SHEET_BYTES + 1)
    except OSError as error:
        raise GradeboxError(f"Can't read {path}: {error.strerror}. Check the name.") from error
    if len(data) > _SHEET_BYTES:
        raise GradeboxError(f"{path} is over {_SHEET_BYTES // MB} MB. Is it the class list?")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise GradeboxError(f"{path} is an old or locked Excel file. Save it as .xlsx or CSV.")
    tables = _workbook(path, data) if data.startswith(b"PK\3\4") else _delimited(path, data)
    needed = IDENTITY if needs_ids else (*IDENTITY, "name", "last", "group")
    found = [sheet for sheet in tables if _find_header(sheet, needed)]
    if not found:
        raise GradeboxError(
            f"{path} has no column of student ids. Head one with `id`, `student id`, `学号`, "
            "`username` or `email`, or use the grade sheet from your LMS as it came."
        )
    best = max(found, key=lambda sheet: len(sheet.columns))
    rivals = [sheet.tab for sheet in found if sheet.tab and sheet.columns == best.columns]
    if len(rivals) > 1:
        raise GradeboxError(
            f"{path} lists students on several tabs: {', '.join(rivals)}. Put them on one."
        )
    return best


def _workbook(path: Path, data: bytes) -> list[Spreadsheet]:
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):
            workbook = openpyxl.load_workbook(io.BytesIO(data), data_only=True)
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise GradeboxError(f"{path} is not a whole .xlsx file. Save it again.") from error
    return [
        Spreadsheet(
            path, [[_shown(cell) for cell in row] for row in tab.rows], 0, {}, tab=tab.title
        )
        for tab in workbook.worksheets
        if tab.sheet_state == "visible"
    ]


def _shown(cell: Any) -> str:
    """As Excel shows it: the number 123 in the format 00000 is the id 00123."""
    value = cell.value
    if isinstance(value, int | float) and float(value).is_integer():
        width = len(cell.number_format) if set(cell.number_format) == {"0"} else 0
        return str(int(value)).zfill(width)
    if isinstance(value, datetime) and "h" not in cell.number_format.lower():
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else str(value)


def _delimited(path: Path, data: bytes) -> list[Spreadsheet]:
    text = decode(data).removeprefix("\ufeff")
    sheets, problem = [], None
    for delimiter in ",;\t|":
        lines = io.StringIO(text, newline="")
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        try:
            sheets.append(Spreadsheet(path, list(reader), 0, {}, delimiter))
        except csv.Error as error:
            problem = error
    if not sheets:
        raise GradeboxError(f"{path} is not a CSV file ({problem}). Save it again as CSV.")
    return sheets


def _find_header(sheet: Spreadsheet, needed: tuple[str, ...]) -> bool:
    """Take the fullest of the first rows that name a needed column: a title may stand above it."""
    rows = [(at, row) for at, row in enumerate(sheet.rows[:40]) if any(map(str.strip, row))]
    for (number, row), (_, below) in pairwise([*rows, (0, [])]):
        columns = find_columns(row, below)
        if columns.keys() & needed and len(columns) > len(sheet.columns):
            sheet.header, sheet.columns = number, columns
    return bool(sheet.columns)
