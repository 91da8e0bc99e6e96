"""Reads the class list from a spreadsheet or an LMS's grade sheet, and finds students on it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import product
from pathlib import Path

from grader.core.errors import GradeboxError
from grader.intake.model import Student
from grader.intake.names import HAN, phrases, squash, words
from grader.intake.sheets import Spreadsheet, read_sheet

_BY_NAME = "matched to the roster by name"
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
_FOOTER = re.compile(
    r"(grand )?(total|sum|average|mean|count)s?:?|合计|总计|平均分?", re.IGNORECASE
)


@dataclass(frozen=True)
class Match:
    """The student that was found. If there is none, `note` says why."""

    student: Student | None = None
    note: str = ""
    candidates: tuple[str, ...] = ()
    by_name: bool = False  # no id confirms it


NOT_LISTED = Match(None, "is not on the roster")


class Roster:
    def __init__(self, students: Iterable[Student]) -> None:
        self.students = list(students)
        self.times: dict[str, str] = {}  # of hand-ins, by Moodle's participant number
        self.names: dict[str, list[Student]] = defaultdict(list)  # squashed, in either order
        self._exact: dict[tuple[str, str], list[Student]] = defaultdict(list)
        self._loose: dict[str, list[Student]] = defaultdict(list)
        for student in self.students:
            for kind, value in (("id", student.id), *student.lms_ids):
                self._exact[kind, value.casefold()].append(student)
            accounts = [value for kind, value in student.lms_ids if kind in ("login", "email")]
            mailboxes = [each.partition("@")[0] for each in accounts]
            for key in {squash(each) for each in (student.id, *accounts, *mailboxes)}:
                self._loose[key].append(student)
            if student.id.isdigit():
                self._exact["number", student.id.lstrip("0")].append(student)
            for spelling in _spellings(student.name):
                self.names[spelling].append(student)
        self.kinds = {kind for kind, _ in self._exact}

    def with_id(self, kind: str, value: str) -> Student | None:
        found = self._exact.get((kind, value.casefold()), [])
        return found[0] if len(found) == 1 else None

    def with_account(self, value: str) -> Student | None:
        """By id, user name or email address."""
        found = (self.with_id(kind, value) for kind in ("id", "login", "email"))
        return next(filter(None, found), None)

    def with_name(self, name: str) -> Match:
        found = self.names.get(squash(name), [])
        if len(found) == 1:
            return Match(found[0], _BY_NAME, by_name=True)
        if found:
            return Match(None, "is the name of several students", _ids(found))
        return NOT_LISTED

    def find(self, label: str) -> Match:
        """Find the student that a file or folder name stands for. Its ids and names must agree."""
        if student := self.with_account(label):
            return Match(student)
        whole = squash(label)
        # A short id is too easily the 1 of "homework 1", unless it is the whole label.
        keys = [key for key in phrases(label, self._loose) if len(key) > 2 or key == whole]
        by_id = [self._loose[key] for key in keys]
        numbers = [word for word in words(label) if word.isdigit() and len(word) > 3]
        if not by_id:  # a spreadsheet may have dropped the leading zeros
            padded = (self._exact.get(("number", each.lstrip("0"))) for each in numbers)
            by_id = list(filter(None, padded))
        by_name = [self.names[name] for name in phrases(label, self.names)]
        clues = [set(students) for students in (*by_id, *by_name)]
        if not clues:
            return NOT_LISTED
        candidates = _ids(set().union(*clues))
        agreed = set.intersection(*clues)
        if len(agreed) != 1:
            return Match(None, "fits more than one student", candidates)
        if by_id:
            return Match(agreed.pop())
        if any(len(number) > 4 for number in numbers):
            return Match(None, "has a name from the roster with a number that is not", candidates)
        return Match(agreed.pop(), _BY_NAME, by_name=True)


def read_roster(path: Path) -> Roster:
    students: dict[str, Student] = {}
    sheet = read_sheet(path)
    for row, student in students_in(sheet):
        if students.setdefault(student.id.casefold(), student) != student:
            raise GradeboxError(
                f"{path}, row {row + 1}: {student.id} is also the id of an earlier row, with "
                "other details. Correct or remove one of them."
            )
    if not students:
        raise GradeboxError(f"{path} has a header but no students. Export it again.")
    roster = Roster(students.values())
    roster.times = _hand_in_times(sheet)
    return roster


def _hand_in_times(sheet: Spreadsheet) -> dict[str, str]:
    """From a Moodle worksheet in English, as in `Monday, 1 March 2027, 11:59 PM`."""
    titles = [squash(title) for title in sheet.titles]
    if "moodle" not in sheet.columns or "lastmodifiedsubmission" not in titles:
        return {}
    times = {}
    for row, student in students_in(sheet):
        text = sheet.cell(row, titles.index("lastmodifiedsubmission")).replace(",", "")
        for day, clock in product(("%d %B", "%B %d"), ("%I:%M %p", "%H:%M")):
            with suppress(ValueError, KeyError):
                when = datetime.strptime(text, f"%A {day} %Y {clock}")
                times[dict(student.lms_ids)["moodle"]] = when.isoformat()
                break
    return times


def students_in(sheet: Spreadsheet) -> Iterator[tuple[int, Student]]:
    """Each student with the number of their row, from 0."""
    identity = set(sheet.columns.values())
    for row in range(sheet.header + 1, len(sheet.rows)):
        fields = {role: sheet.value(row, role) for role in sheet.columns}
        where = f"{sheet.path}, row {row + 1}"
        if "moodle" in fields:
            fields["moodle"] = re.sub(r"^\D*", "", fields["moodle"])
        filled = [cell.strip() for cell in sheet.rows[row] if cell.strip()]
        if not filled or sheet.rows[row] == sheet.rows[sheet.header] or _is_no_student(fields):
            continue
        if _FOOTER.fullmatch(filled[0]) or filled[0].startswith("#"):
            continue
        if any("\n" in cell.strip() for at, cell in enumerate(sheet.rows[row]) if at in identity):
            raise GradeboxError(f"{where}: a name or id runs over several lines. Check its quotes.")
        roles = ("id", "login", "email", "canvas", "moodle")
        key = next(filter(None, map(fields.get, roles)), "")
        name = fields.get("name") or _full_name(fields.get("first", ""), fields.get("last", ""))
        if not squash(key) and squash(name):
            raise GradeboxError(f"{where}: {name} has no id. Fill it in, or remove the row.")
        if _ROUNDED.fullmatch(key):
            raise GradeboxError(
                f"{where}: a spreadsheet has rounded the id to {key}. Export the list again, "
                "with the ids as text."
            )
        if squash(key):
            lms_ids = tuple((role, fields[role]) for role in roles[1:] if fields.get(role))
            yield row, Student(key, name, lms_ids)


def _is_no_student(fields: dict[str, str]) -> bool:
    """Canvas's rows of posting policy and points, and its test student."""
    if "canvas" not in fields:
        return False
    name = squash(fields.get("name") or fields.get("last", "") + fields.get("first", ""))
    return not fields["canvas"] or (name in ("studenttest", "teststudent") and not fields.get("id"))


def _full_name(first: str, last: str) -> str:
    return last + first if re.fullmatch(f"[{HAN}]+", last + first) else f"{first} {last}".strip()


def _spellings(name: str) -> set[str]:
    """Family name first or last, with or without accents."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name))
    found = set()
    for spelling in {name, plain}:
        parts = words(spelling)
        if len(parts) == 1 and re.fullmatch(f"[{HAN}]{{2,4}}", parts[0]):
            found.add(parts[0][1:] + parts[0][0])  # an LMS that puts the given name first
        found |= {"".join(parts[turn:] + parts[:turn]) for turn in range(min(len(parts), 8))}
    return found


def _ids(students: Iterable[Student]) -> tuple[str, ...]:
    return tuple(sorted(student.id for student in students))
