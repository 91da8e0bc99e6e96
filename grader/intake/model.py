"""What intake finds in a download: students, attempts, open cases and all the other files."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Literal, NamedTuple, Protocol

from grader.core.errors import GradeboxError
from grader.core.results import Submission

CaseKind = Literal["student", "exercise", "choice", "unreadable", "draft", "duplicate"]
Layout = Literal["Canvas", "Moodle", "Blackboard", "Brightspace", "Gradescope", "folder"]


@dataclass(frozen=True, slots=True)
class Student:
    id: str
    name: str = ""
    # (kind, value), where the kind is canvas, moodle, brightspace, login, email, github or id.
    lms_ids: tuple[tuple[str, str], ...] = ()


class WorksheetRow(NamedTuple):
    """What Moodle's grading worksheet says of one student. Times are ISO, with no zone."""

    participant: str  # Moodle's number for them, in this assignment only
    group: str = ""
    time: str = ""  # of the hand-in
    due: str = ""  # their own deadline, from an extension or an override
    unread: str = ""  # the text of a time or a deadline that could not be read
    draft: bool = False
    name: str = ""


class Work(Protocol):
    """A file and its helpers. Calling it fetches them."""

    def __call__(self) -> Submission: ...
    def read(self) -> bytes: ...
    @property
    def digest(self) -> str: ...


@dataclass(frozen=True, slots=True)
class Attempt:
    """One student's work on one exercise. Its bytes are fetched only when asked for."""

    student: str
    exercise: str
    path: str  # inside the download, through any archives
    load: Work = field(repr=False, compare=False)
    time: datetime | None = None  # from the LMS alone. Naive where the LMS names no zone
    late: bool = False  # Canvas's flag, which comes without a time
    note: str = ""  # how it was matched, unless it had its plain name
    decided: str = ""  # the keys of the decisions that it rests on
    by_staff: bool = False  # staff chose its student or its exercise, or gave a readable copy
    blank: bool = False  # an untouched stub or an empty file
    group: str = ""  # a group's upload gives each member an attempt
    worksheet: WorksheetRow | None = None
    unread_time: str = ""  # the LMS gave this for the time, and it could not be read

    @property
    def digest(self) -> str:
        """SHA-256 over the file and its helpers: equal digests are equal submissions."""
        return self.load.digest

    def read(self) -> bytes:
        """The file as it was handed in."""
        return self.load.read()


@dataclass(frozen=True, slots=True)
class Attachment:
    """A file that is kept for marking by hand, such as a report."""

    student: str
    name: str
    path: str
    size: int
    read: Callable[[], bytes] = field(repr=False, compare=False)
    time: datetime | None = None
    late: bool = False
    group: str = ""
    worksheet: WorksheetRow | None = None
    unread_time: str = ""


@dataclass(frozen=True)
class CaseFile:
    key: str  # of the file's owner, name and content, so a fresh download has the same
    path: str


class Copy(NamedTuple):
    """A file from staff that stands in for one that can't be read."""

    name: str
    data: bytes


@dataclass(frozen=True)
class Decision:
    """What staff decided about one file: its student, its exercise, or to ignore or replace it."""

    key: str
    student: str | None = None
    exercise: str | None = None
    ignore: bool = False
    copy: Copy | None = None
    teammates: tuple[str, ...] = ()  # who handed it in together with `student`

    def after(self, earlier: Decision | None) -> Decision:
        """Add this decision to an earlier one. A file can need a student, and then an exercise."""
        if earlier is None:
            return self
        student, exercise = self.student or earlier.student, self.exercise or earlier.exercise
        teammates = self.teammates if self.student else earlier.teammates
        return Decision(self.key, student, exercise, self.ignore, self.copy, teammates)


@dataclass(frozen=True)
class Case:
    """Something that only a person can decide. Its files stay ungraded until then."""

    id: str
    kind: CaseKind
    reason: str
    files: tuple[CaseFile, ...]
    student: str | None = None  # whom it holds up, if known
    exercise: str | None = None  # None with a student: any exercise that they have no attempt at
    candidates: tuple[str, ...] = ()  # likely students or exercises, by `kind`
    teammates: tuple[str, ...] = ()  # the others whom it holds up, in a group's upload
    difference: str = ""  # between the first two files of a choice, as a unified diff

    def settle(
        self,
        *,
        student: str | None = None,
        exercise: str | None = None,
        file: int | None = None,
        ignore: bool = False,
        copy: Copy | None = None,
        teammates: tuple[str, ...] = (),
    ) -> list[Decision]:
        """The decisions that close this case. `file` counts `files` from 1."""
        if ignore:
            if student or exercise or file or copy:
                raise GradeboxError("Either ignore the case or assign its files, not both.")
            return [Decision(each.key, ignore=True) for each in self.files]
        if self.kind == "unreadable":
            if not copy or student or exercise or file:
                raise GradeboxError(
                    f"Case {self.id} is work that can't be read. Give just a readable copy of it, "
                    "as in --with returns.py, or --ignore."
                )
            first, *rest = (each.key for each in self.files)
            return [Decision(first, copy=copy), *(Decision(key, ignore=True) for key in rest)]
        if copy:
            raise GradeboxError(f"Case {self.id} needs no copy. See `gradebox cases`.")
        given = {"exercise": exercise, "choice": file}.get(self.kind, student)
        if given is None:
            names = {"choice": "number of the file to grade", "draft": "student"}
            wanted = names.get(self.kind, self.kind)
            raise GradeboxError(f"To settle case {self.id}, give the {wanted}, or ignore it.")
        if file is None:
            return [
                Decision(each.key, student, exercise, teammates=teammates) for each in self.files
            ]
        if not 1 <= file <= len(self.files):
            raise GradeboxError(f"Case {self.id} has files 1 to {len(self.files)}, not {file}.")
        chosen = self.files[file - 1].key
        if self.kind != "choice":
            return [Decision(chosen, student, exercise, teammates=teammates)]
        if student not in (None, self.student, *self.teammates) or exercise not in (
            None,
            self.exercise,
        ):
            raise GradeboxError(f"Case {self.id} only asks which file to grade. Give just that.")
        return [Decision(each.key, ignore=each.key != chosen) for each in self.files]


@dataclass(frozen=True, slots=True)
class OtherFile:
    """A file, or a whole folder, that is neither an attempt nor part of a case."""

    path: str
    reason: str
    student: str | None = None


@dataclass
class Intake:
    layout: Layout
    students: list[Student] = field(default_factory=list)  # the roster, else those found
    attempts: list[Attempt] = field(default_factory=list)  # a student's last is their newest
    cases: list[Case] = field(default_factory=list)
    others: list[OtherFile] = field(default_factory=list)
    attachments: list[Attachment] = field(default_factory=list)
    case_times: dict[str, datetime | None] = field(default_factory=dict)  # of their hand-ins


def moment(time: datetime | None) -> float:
    """A sort key for the hand-ins of one download. Those without a time come first."""
    return time.replace(tzinfo=time.tzinfo or UTC).timestamp() if time else 0.0
