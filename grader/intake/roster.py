"""Reads the class list from a spreadsheet or an LMS's grade sheet, and finds students on it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from grader.core.errors import GradeboxError
from grader.intake.class_lists import students_in
from grader.intake.model import Student, WorksheetRow
from grader.intake.names import HAN, names_agree, phrases, squash, without_accents, words
from grader.intake.sheets import read_sheet
from grader.intake.worksheet import read_worksheet

_ACCOUNTS = ("login", "email", "github")
_LMS_NUMBERS = ("canvas", "moodle", "brightspace")
_BY_NAME = "matched to the roster by name"


@dataclass(frozen=True)
class Match:
    """The student that was found. If there is none, `note` says why."""

    student: Student | None = None
    note: str = ""
    candidates: tuple[str, ...] = ()
    by_name: bool = False  # no id confirms it


NOT_LISTED = Match(None, "is not on the roster")


class Roster:
    """`groups` and `worksheet` are by the student's id."""

    def __init__(
        self,
        students: Iterable[Student],
        groups: Mapping[str, str] | None = None,
        worksheet: Mapping[str, WorksheetRow] | None = None,
    ) -> None:
        self.students = list(students)
        self.groups, self.worksheet = dict(groups or {}), dict(worksheet or {})
        self.members: dict[str, list[Student]] = defaultdict(list)  # by the group's name
        self.names: dict[str, list[Student]] = defaultdict(list)  # squashed, in either order
        self._exact: dict[tuple[str, str], list[Student]] = defaultdict(list)
        self._loose: dict[str, list[Student]] = defaultdict(list)
        for student in self.students:
            ids = (("id", student.id), *student.lms_ids)
            for pair in {(kind, value.casefold()) for kind, value in ids}:
                self._exact[pair].append(student)
            if group := self.groups.get(student.id):
                self.members[group].append(student)
            accounts = [value for kind, value in student.lms_ids if kind in _ACCOUNTS]
            mailboxes = [each.partition("@")[0] for each in accounts]
            for key in {squash(each) for each in (student.id, *accounts, *mailboxes)}:
                self._loose[key].append(student)
            if student.id.isdigit():
                self._exact["number", student.id.lstrip("0")].append(student)
            for spelling in _spellings(student.name):
                self.names[spelling].append(student)
        self.kinds = {kind for kind, _ in self._exact}
        self._group_names: dict[str, list[str]] = defaultdict(list)
        for group in self.members:
            self._group_names[squash(group)].append(group)

    def with_id(self, kind: str, value: str) -> Student | None:
        found = self._exact.get((kind, value.casefold()), [])
        return found[0] if len(found) == 1 else None

    def with_account(self, value: str) -> Student | None:
        """By id, user name or email address."""
        found = (self.with_id(kind, value) for kind in ("id", *_ACCOUNTS))
        return next(filter(None, found), None)

    def with_name(self, name: str) -> Match:
        found = self.names.get(squash(name), [])
        if len(found) == 1:
            return Match(found[0], _BY_NAME, by_name=True)
        if found:
            return Match(None, "is the name of several students", _ids(found))
        return NOT_LISTED

    def groups_named(self, name: str) -> list[str]:
        """Several can fit, because an LMS drops the punctuation from a name like `Team 1-1`."""
        found = self._group_names.get(squash(name), []) if squash(name) else []
        return [each for each in found if words(each) == words(name)] or found

    def identify(self, students: Iterable[Student]) -> dict[str, Match]:
        """Who each student of another list is on this roster, by their id in that list.

        A shared id or account decides. A name does only if it is unique on both lists.
        """
        students = list(students)
        matches = {each.id: Match(self._with_any_id(each)) for each in students}
        taken = {match.student.id for match in matches.values() if match.student}
        rest = [each for each in students if not matches[each.id].student]
        namesakes = {
            each.id: [
                other
                for other in self.names.get(squash(each.name), [])
                if other.id not in taken and not (_has_number(each) and _has_number(other))
            ]
            for each in rest
        }
        claims = Counter(other.id for found in namesakes.values() for other in found)
        for each in rest:
            found = namesakes[each.id]
            if len(found) == 1 and claims[found[0].id] == 1 and not _accounts_differ(each, *found):
                matches[each.id] = Match(found[0], _BY_NAME, by_name=True)
            else:
                note = "has the name of another student" if found else NOT_LISTED.note
                matches[each.id] = Match(None, note, _ids(found))
        return matches

    def _with_any_id(self, listed: Student) -> Student | None:
        own = [] if is_lms_number(listed) else [("id", listed.id)]
        for kind, value in sorted([*own, *listed.lms_ids], key=lambda pair: pair[0] == "moodle"):
            found = self.with_id(kind, value) if kind in _LMS_NUMBERS else self.with_account(value)
            # Moodle numbers students anew each time, and an LMS's number may equal a student id.
            is_weak = kind == "moodle" or (kind == "id" and found and is_lms_number(found))
            if found and (not is_weak or names_agree(listed.name, found.name)):
                return found
        mailbox = dict(listed.lms_ids).get("email", "").partition("@")[0]
        found = self.with_account(mailbox) if mailbox and not _has_number(listed) else None
        is_same = found and not _accounts_differ(listed, found) and not is_lms_number(found)
        return found if found and is_same and names_agree(listed.name, found.name) else None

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
    rows = list(students_in(sheet))
    for row, student in rows:
        if students.setdefault(student.id.casefold(), student) != student:
            raise GradeboxError(
                f"{sheet.where(row)}: {student.id} is also the id of an earlier row, with "
                "other details. Correct or remove one of them."
            )
    if not students:
        raise GradeboxError(f"{path} has a header but no students. Export it again.")
    groups = {each.id: group for row, each in rows if (group := sheet.value(row, "group"))}
    worksheet = read_worksheet(sheet, rows) if "moodle" in sheet.columns else {}
    return Roster(students.values(), groups, worksheet)


def is_lms_number(student: Student) -> bool:
    """Whether an LMS's own number stands in for the student's id."""
    return any(kind in _LMS_NUMBERS and value == student.id for kind, value in student.lms_ids)


def lasting_id_kinds(student: Student) -> frozenset[str]:
    """The kinds of id that this student would have again on another list."""
    kinds = {kind for kind, _ in student.lms_ids if kind != "moodle"}
    return frozenset({*kinds, "id"} if _has_number(student) else kinds)


def _has_number(student: Student) -> bool:
    """Whether the student's id is their own number, and no account that stands in for it."""
    return bool(student.id) and all(value != student.id for _, value in student.lms_ids)


def _accounts_differ(one: Student, other: Student) -> bool:
    """Whether both have an address, or another lasting account, and none is the same."""
    ours, theirs = (
        {(kind, value.casefold()) for kind, value in each.lms_ids if kind != "moodle"}
        for each in (one, other)
    )
    return bool(dict(ours).keys() & dict(theirs).keys()) and not ours & theirs


def _spellings(name: str) -> set[str]:
    """Family name first or last, with or without accents."""
    found = set()
    for spelling in {name, without_accents(name)}:
        parts = words(spelling)
        if len(parts) == 1 and re.fullmatch(f"[{HAN}]{{2,4}}", parts[0]):
            found.add(parts[0][1:] + parts[0][0])  # an LMS that puts the given name first
        found |= {"".join(parts[turn:] + parts[:turn]) for turn in range(min(len(parts), 8))}
    return found


def _ids(students: Iterable[Student]) -> tuple[str, ...]:
    return tuple(sorted(student.id for student in students))
