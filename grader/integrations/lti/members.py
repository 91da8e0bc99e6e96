"""Who each person in the LMS course is here. A stated id or email decides, and a name never."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from grader.gradebook import links, lti, students
from grader.gradebook.cases import OpenCase, save_case
from grader.gradebook.links import Person, Role
from grader.gradebook.lti import Member
from grader.gradebook.store import Gradebook, now
from grader.intake.model import Case, Student
from grader.intake.names import squash
from grader.intake.roster import Roster

_MEMBERSHIP = "http://purl.imsglobal.org/vocab/lis/v2/membership"
# Roles in the course only: an instructor of the institution is nobody here. The first that fits
# counts, as a TA is also sent as an instructor. The short names are an older spelling.
_ROLES: dict[Role, set[str]] = {
    "ta": {f"{_MEMBERSHIP}/Instructor#TeachingAssistant", "TeachingAssistant"},
    "instructor": {f"{_MEMBERSHIP}#Instructor", "Instructor"},
    "student": {f"{_MEMBERSHIP}#Learner", "Learner"},
}
_ACCOUNTS = ("id", "login", "email")


class Account(NamedTuple):
    """A person as the LMS describes them."""

    user: str
    role: Role
    name: str
    number: str  # the institution's id for them
    email: str


def role_of(roles: Iterable[str]) -> Role | None:
    return next((role for role, names in _ROLES.items() if not names.isdisjoint(roles)), None)


def enrol(book: Gradebook, issuer: str, accounts: Sequence[Account]) -> None:
    """Record that these people are in the course. The caller holds a transaction."""
    known = {each.user: lti.member(book, each.user) for each in accounts}
    tied = {user: each.student for user, each in known.items() if each and each.student}
    if new := [each for each in accounts if each.role == "student" and each.user not in tied]:
        tied |= _identify(book, issuer, new)
    present = now()
    for user, role, name, *_ in accounts:
        old = known[user]
        if old and old.role != role:
            lti.sign_out(book, old)
        link, joined = (old.link, old.joined) if old and not old.departed else ("", present)
        lti.save_member(book, Member(user, role, name, tied.get(user), link, joined, present))


def depart(book: Gradebook, member: Member) -> None:
    """Their record and their marks stay."""
    lti.sign_out(book, member)
    lti.save_member(book, member._replace(departed=member.departed or now()))


def sign_in(book: Gradebook, issuer: str, account: Account) -> str:
    """The digest for their session. Each member has one link, and nobody is given its token."""
    enrol(book, issuer, [account])
    member = lti.member(book, account.user)
    assert member
    if links.holder(book, member.link):
        return member.link
    # Staff are known by name, so the suffix keeps namesakes and their roles apart.
    staff = f"{member.name} ({_own_id(issuer, member.user)})".strip()
    who = member.student if member.role == "student" else staff
    assert who
    digest = links.digest_of(links.issue(book, Person(member.role, who)))
    lti.save_member(book, member._replace(link=digest))
    return digest


def _own_id(issuer: str, user: str) -> str:
    return "lms-" + hashlib.sha256(f"{issuer} {user}".encode()).hexdigest()[:10]


def _identify(book: Gradebook, issuer: str, accounts: Sequence[Account]) -> dict[str, str]:
    """Each one's student. In a doubt that is a new record, which staff can merge from its case."""
    roster = Roster(book.students())
    holders = _holders(roster.students)
    taken = {each.student for each in lti.members(book).values()}
    tied: dict[str, str] = {}

    def stated(account: Account) -> set[str]:
        values = filter(None, (account.number, account.email))
        own = holders[_own_id(issuer, account.user)]
        return own or {student for value in values for student in holders[value.casefold()]}

    for account in accounts:
        if len(found := stated(account)) == 1 and taken.isdisjoint(found):
            [tied[account.user]] = found
            taken |= found
    has_unclaimed = any(each.id not in taken for each in roster.students)
    used = {each.id.casefold() for each in roster.students}
    new, doubts = [], {}
    for account in (each for each in accounts if each.user not in tied):
        found = stated(account)
        is_free = account.number and not found and account.number.casefold() not in used
        student = Student(
            account.number if is_free else _own_id(issuer, account.user),
            account.name,
            (("email", account.email),) if account.email and not found else (),
        )
        namesakes = {each.id for each in roster.names.get(squash(account.name), ())} - taken
        if found or namesakes:
            doubts[student.id] = tuple(sorted(found or namesakes))
        elif has_unclaimed and not account.number and not account.email:
            _ask_who(book, student)
        for value, ids in _holders([student]).items():
            holders[value] |= ids
        tied[account.user] = student.id
        new.append(student)
    matched = set(tied.values())
    listed = [each for each in roster.students if each.id in matched]
    students.save_students(book, [*listed, *new], on_roster=True)
    students.ask_about_namesakes(book, doubts)
    return tied


def _holders(listed: Iterable[Student]) -> dict[str, set[str]]:
    """The students who have each id, user name or email."""
    found = defaultdict(set)
    for student in listed:
        # An LMS's own number can stand in for an id, and may equal another student's real id.
        numbers = {value for kind, value in student.lms_ids if kind not in _ACCOUNTS}
        accounts = {value for kind, value in student.lms_ids if kind in _ACCOUNTS}
        for value in ({student.id} - numbers) | accounts:
            found[value.casefold()].add(student.id)
    return found


def _ask_who(book: Gradebook, student: Student) -> None:
    reason = (
        f"The LMS gives no id or email for {student.name or student.id}, "
        "who may be on the roster already."
    )
    case = Case(student.id[-8:], "duplicate", reason, (), student.id, None, ())
    save_case(book, OpenCase(case, "", [], []))
