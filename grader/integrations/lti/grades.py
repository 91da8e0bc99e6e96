"""What the LMS should have. The queue is the difference between that and what it last accepted."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Literal, NamedTuple

from grader.gradebook import lti
from grader.gradebook.assignments import assignments
from grader.gradebook.lti import Member, Posting
from grader.gradebook.marks import MarkSheet, StudentMarks
from grader.gradebook.purposes import Purposes
from grader.gradebook.store import Gradebook
from grader.service.coursework import Coursework
from grader.service.site import Site

State = Literal["failed", "waiting", "held", "sent", "no mark"]


class Cell(NamedTuple):
    """One student in one column of the LMS."""

    assignment: str
    line_item: str
    member: Member
    is_held: bool
    score: float | None
    out_of: float | None
    last: Posting | None

    @property
    def is_as_last(self) -> bool:
        return bool(self.last and (self.last.score, self.last.out_of) == (self.score, self.out_of))

    @property
    def state(self) -> State:
        if self.is_held:
            return "held"
        if self.last and self.is_as_last:
            return "sent" if self.last.accepted else "failed" if self.last.error else "waiting"
        return "waiting" if self.last or self.score is not None else "no mark"

    @property
    def failures(self) -> int:
        return self.last.failures if self.last and self.is_as_last else 0

    def posting(self) -> Posting:
        """An LMS refuses a score that is not stamped later than its last. Moodle counts seconds."""
        when = datetime.now(UTC)
        if self.last:
            when = max(when, datetime.fromisoformat(self.last.stamp) + timedelta(seconds=1))
        stamp = when.isoformat(timespec="milliseconds")
        user = self.member.user
        return Posting(self.line_item, user, self.score, self.out_of, stamp, False, self.failures)


def released(book: Gradebook) -> list[str]:
    return [each.name for each in assignments(book) if each.marks == "released"]


def all_cells(site: Site, book: Gradebook) -> list[Cell]:
    """Of every released assignment that has a column."""
    for name in released(book):
        site.register(book, name)
    with book.transaction("DEFERRED"):
        members = list(lti.members(book).values())
        found = _cells(site, book, lti.setting(book, "columns"), members)
        last = lti.postings(book)
        return [each._replace(last=last.get((each.line_item, each.member.user))) for each in found]


def read_again(site: Site, book: Gradebook, cell: Cell) -> Cell | None:
    """As it is at this moment, since staff may have changed it while others were being sent."""
    member = lti.member(book, cell.member.user)
    if not member or lti.setting(book, "columns").get(cell.line_item) != cell.assignment:
        return None
    found = next(_cells(site, book, {cell.line_item: cell.assignment}, [member]), None)
    return found and found._replace(last=lti.posting(book, cell.line_item, member.user))


def _cells(
    site: Site, book: Gradebook, columns: dict[str, str], members: list[Member]
) -> Iterator[Cell]:
    accounts = defaultdict(list)
    for member in members:
        if member.student and member.role == "student" and not member.departed:
            accounts[member.student].append(member)
    names = [each for each in released(book) if each in columns.values()]
    sheets = {each: MarkSheet(book, each, students=accounts) for each in names}
    purposes, present = Purposes(book), datetime.now(UTC)
    for student in map(book.student, accounts if names else ()):
        work = Coursework(site, book, student.id, present)
        work.purposes = purposes
        shown = {each.assignment.name for each in work.standings if each.shows_marks}
        for line_item, name in columns.items():
            if name in sheets and student.id not in sheets[name].left:
                mark = _mark(sheets[name].row(student)) if name in shown else (True, None, None)
                for member in accounts[student.id]:
                    yield Cell(name, line_item, member, *mark, None)


def _mark(row: StudentMarks) -> tuple[bool, float | None, float | None]:
    """LTI has no score below zero, and none that is out of zero."""
    if row.total is None or not row.out_of:
        return row.status == "review", None, None
    return False, max(0.0, row.total), row.out_of
