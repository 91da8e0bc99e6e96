"""Reads a table from staff, such as hand marks or a group list, with a student in each row."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from grader.core.errors import GradeboxError
from grader.intake.class_lists import rows_in
from grader.intake.dates import read_time
from grader.intake.model import Student
from grader.intake.names import squash
from grader.intake.roster import Roster
from grader.intake.sheets import read_sheet

_MEMBERS = re.compile(r"(members?|students?|成员|组员)\d*")


@dataclass(frozen=True)
class TableRow:
    where: str  # the file and the row, for messages
    student: Student | None  # as the row lists them
    group: str
    cells: dict[str, str]  # the other columns, by title

    def find(self, roster: Roster) -> list[Student]:
        """The student that the row names, or the members of its group."""
        name = self.student.id or self.student.name if self.student else self.group
        if not name:
            raise GradeboxError(f"{self.where} names no student. Fill it in, or remove the row.")
        if self.student and (student := roster.identify([self.student])[self.student.id].student):
            return [student]
        if self.student and not (self.student.id and self.student.name):
            match = roster.with_name(name)
            if match.student:
                return [match.student]
            if match.candidates:
                raise GradeboxError(f"{self.where}: {name} {match.note}. Give the id.")
        if len(groups := roster.groups_named(name)) == 1:
            return roster.members[groups[0]]
        raise GradeboxError(
            f"{self.where}: there is no student or group {name!r}. Correct or remove the row."
        )

    def text(self, *titles: str) -> str:
        """The cell in the first of these columns that the table has."""
        cells = {squash(title): text for title, text in self.cells.items()}
        return next((cells[key] for key in map(squash, titles) if key in cells), "")

    def number(self, *titles: str) -> float | None:
        if not (text := unicodedata.normalize("NFKC", self.text(*titles))):
            return None
        # 1,234 is a thousand in one country and one and a bit in another.
        if not re.fullmatch(r"[+-]?(\d+\.?\d*([eE][+-]?\d\d?)?|\.\d+|\d+,\d\d?)", text):
            raise GradeboxError(f"{self.where}: {text!r} is not a plain number, such as 7.5.")
        return float(text.replace(",", "."))

    def time(self, *titles: str, end_of_minute: bool = False) -> datetime | None:
        text = self.text(*titles)
        try:
            return read_time(text, end_of_minute=end_of_minute) if text else None
        except ValueError as error:
            raise GradeboxError(
                f"{self.where}: can't read the time {text!r}: {error}. "
                "Write it as '2027-03-01 23:59'."
            ) from None


def read_table(path: Path) -> list[TableRow]:
    sheet = read_sheet(path, needs_ids=False)
    taken = set(sheet.columns.values())
    others = [(at, title) for at, title in enumerate(sheet.titles) if title and at not in taken]
    titles = [squash(title) for _, title in others]
    if repeated := [title for _, title in others if titles.count(squash(title)) > 1]:
        raise GradeboxError(f"{path} has several columns called {repeated[0]!r}. Keep one.")
    width, rows = len(sheet.titles), []
    for row, student in rows_in(sheet):
        texts = [text.strip() for text in sheet.rows[row]]
        if any(texts[width:]):
            raise GradeboxError(
                f"{sheet.where(row)} has more cells than the header. Put quotes around a number "
                "or a comment that has a comma in it."
            )
        cells = {title: texts[at] if at < len(texts) else "" for at, title in others}
        named = student if student.id or student.name else None
        rows.append(TableRow(sheet.where(row), named, sheet.value(row, "group"), cells))
    return rows


def read_groups(path: Path, roster: Roster | None) -> dict[str, str]:
    """Each student's group, from a list with a row for each student or for each group."""
    groups: dict[str, str] = {}
    for row in read_table(path):
        listed = [row.student] if row.student else _members(row)
        for each in listed if row.group else ():
            found = TableRow(row.where, each, "", {}).find(roster) if roster else [each]
            for student in found:
                key = student.id or student.name
                if groups.setdefault(key, row.group) != row.group:
                    raise GradeboxError(
                        f"{row.where}: {key} is already in {groups[key]}. Keep one of the rows."
                    )
    if not groups:
        raise GradeboxError(
            f"{path} puts nobody in a group. It needs a `student` column and a `group` column."
        )
    return groups


def _members(row: TableRow) -> list[Student]:
    texts = [text for title, text in row.cells.items() if _MEMBERS.fullmatch(squash(title))]
    return [
        Student(each.strip()) for each in re.split("[,;，、\n]", ";".join(texts)) if each.strip()
    ]
