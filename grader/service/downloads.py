"""Reading a download into the gradebook."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from grader.core.course import Course
from grader.core.errors import GradeboxError
from grader.gradebook import cases, record, students
from grader.gradebook.assignments import as_names, find_assignments
from grader.gradebook.purposes import Purposes
from grader.gradebook.record import Download
from grader.gradebook.results import adopt_suites, course_of
from grader.gradebook.stand_ins import replace_stand_ins
from grader.gradebook.store import Gradebook, open_gradebook
from grader.intake.collect import collect
from grader.intake.model import Intake, WorksheetRow
from grader.intake.roster import Roster, read_roster
from grader.intake.tables import read_groups


class Scope(NamedTuple):
    """What to read a download for. With no exercise or assignment, all that it holds."""

    course: Path | None = None
    exercises: Sequence[str] = ()
    assignment: str | Sequence[str] | None = None
    settling: list[str] | None = None  # when it is read again for a case: what it was for


@dataclass
class _Reading:
    """What intake needs to know. Some of it depends on which assignment the download is for."""

    roster: Roster | None
    groups: dict[str, str] = field(default_factory=dict)
    by_hand: list[str] = field(default_factory=list)


def staff_course(book: Gradebook, named: Path | None) -> Course:
    course = course_of(book, named)
    if course.is_workspace:
        raise GradeboxError(
            f"{course.root} is a student's kit, with no hidden tests. Give --course."
        )
    return course


def take_in(
    gradebook: Path,
    submissions: Path,
    scope: Scope = Scope(),  # noqa: B008 (immutable)
    roster: Path | None = None,
    groups: Path | None = None,
    seed_from: Path | None = None,
) -> Download:
    """Copy a download into the gradebook, all or nothing. Grading then needs only the gradebook."""
    where = str(submissions.resolve()).encode(errors="backslashreplace").decode()
    listed = read_roster(roster) if roster else None
    with open_gradebook(gradebook, create=not scope.assignment, seed_from=seed_from) as book:
        course, purposes = staff_course(book, scope.course), Purposes(book)
        aligned = students.align(book, listed) if listed else None
        renamed = aligned.renamed if aligned else {}
        decided = cases.decisions(book, renamed)
        reading = _Reading(_roster(book, aligned, where))
        has_roster = bool(reading.roster)
        named = [e for each in find_assignments(book, scope.assignment) for e in each.worth]
        named += [course.exercise(each).id for each in as_names(scope.exercises)]
        chosen = [course.exercise(e) for e in dict.fromkeys(named) if not purposes.by_hand([e])]
        reading.groups = read_groups(groups, reading.roster) if groups else {}
        purpose = scope.settling or sorted(set(named))
        reading = _for_purpose(purposes, reading, purpose)

    def read() -> Intake:
        # The gradebook is shut meanwhile: it may lie among the submissions, and a process that
        # opens and closes a file loses its SQLite locks on it.
        intake = collect(
            *(submissions, course, chosen, reading.roster, decided),
            groups=reading.groups,
            keep=["*"] if reading.by_hand else [],
        )
        intake.attempts += record.as_attempts(intake.attachments, reading.by_hand)
        return intake

    intake, digest = read(), _digest(submissions)
    with open_gradebook(gradebook) as book:
        purposes, first_reading = Purposes(book), reading
        purpose = purpose or _infer(purposes, intake, where, digest)
        reading = _for_purpose(purposes, reading, purpose)
        reading.roster = reading.roster or students.known_senders(book, intake)
    if reading != first_reading:
        intake = read()
    if not intake.attempts and not intake.cases and not has_roster:
        example = f"{chosen[0].id if chosen else '<exercise id>'}.py"
        raise GradeboxError(
            f"Found nothing to grade in {submissions}. It should be an LMS download, or hold a "
            f"folder for each student, as in <student>/{example}."
            + "".join(f"\n  {each.path}: {each.reason}" for each in intake.others[:10])
        )
    with open_gradebook(gradebook) as book, book.transaction():
        students.rename(book, renamed)
        _save_lists(book, intake, reading, where, purpose, has_roster)
        if has_roster:
            replace_stand_ins(book, intake)
        book.remember(f"asked {where}", " ".join(each.id for each in chosen))
        download = _record(Purposes(book), course, intake, where, digest, purpose, named, scope)
        if groups:
            record.withdraw_from_non_members(book, intake, download.purpose)
        students.ask_about_namesakes(book, aligned.namesakes if aligned else {})
    return download


def is_unchanged(book: Gradebook, download: str) -> bool:
    """False once an archive is gone, or next week's has been saved over it."""
    return Path(download).exists() and _stamp(download) == book.setting(f"stamp {download}")


def _stamp(download: str) -> str:
    path = Path(download)
    return f"{path.stat().st_size} {path.stat().st_mtime_ns}" if path.is_file() else "folder"


def _digest(download: Path) -> str:
    """Of an archive's bytes, or of the names and sizes of a folder's files."""
    if download.is_file():
        with download.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    paths = (os.path.join(top, name) for top, _, names in os.walk(download) for name in names)
    listing = []
    for path in paths:
        with suppress(OSError):  # intake has reported it
            listing.append((path.removeprefix(str(download)), os.lstat(path).st_size))
    return hashlib.sha256(ascii(sorted(listing)).encode()).hexdigest()


def _roster(book: Gradebook, aligned: students.ClassList | None, where: str) -> Roster | None:
    """The roster given, else the stored one with any worksheet that came with this download."""
    groups = students.facts(book, "group")
    if aligned and (aligned.roster.groups or not groups):
        return aligned.roster
    if aligned:
        groups = {aligned.renamed.get(key, key): group for key, group in groups.items()}
        return Roster(aligned.roster.students, groups, aligned.roster.worksheet)
    rows = students.facts(book, f"worksheet {where}") if is_unchanged(book, where) else {}
    worksheet = {key: WorksheetRow(*row) for key, row in rows.items()}
    groups |= {key: row.group for key, row in worksheet.items() if row.group}
    stored = list(book.students(roster_only=True))
    return Roster(stored, groups, worksheet) if stored else None


def _for_purpose(purposes: Purposes, reading: _Reading, purpose: list[str]) -> _Reading:
    remembered = (students.facts(purposes.book, f"group for {each}") for each in purpose)
    groups = reading.groups or next(filter(None, remembered), {})
    return _Reading(reading.roster, groups, purposes.by_hand(purposes.with_assignments(purpose)))


def _infer(purposes: Purposes, intake: Intake, where: str, digest: str) -> list[str]:
    senders = defaultdict(set)
    for attempt in [each for each in intake.attempts if not each.blank] or intake.attempts:
        senders[attempt.exercise].add(attempt.student)
    for case in intake.cases:
        if case.exercise:
            senders[case.exercise].add(case.student or case.id)
    has_code = senders or any(each.kind != "unreadable" for each in intake.cases)
    if not has_code and (by_hand := purposes.by_hand(purposes.policies)):
        names = ", ".join(sorted({purposes.policy(each).name for each in by_hand}))
        raise GradeboxError(f"{where} has no code. Say what it is for with --assignment: {names}.")
    inferred, earlier = purposes.infer(senders), purposes.reads_of(where, digest)
    named = [each.exercises for each in earlier if each.named]
    if named and all(each.exercises != inferred for each in earlier):
        return named[-1]  # staff have said what this very download is for
    return inferred


def _save_lists(
    book: Gradebook, intake: Intake, reading: _Reading, where: str, purpose: list[str], listed: bool
) -> None:
    roster = reading.roster or Roster(())
    students.save_students(book, intake.students, listed)
    # A group that staff made in a case is not remembered, as they can undo that.
    credited = {e.student: e.group for e in intake.attempts if e.group and not e.by_staff}
    groups = students.facts(book, "group") | roster.groups | credited | reading.groups
    students.save_facts(book, "group", groups)
    students.save_facts(book, f"worksheet {where}", roster.worksheet)
    for each in purpose if reading.groups else ():
        students.save_facts(book, f"group for {each}", reading.groups)
    book.remember(f"stamp {where}", _stamp(where))


def _record(
    purposes: Purposes,
    course: Course,
    intake: Intake,
    where: str,
    digest: str,
    purpose: list[str],
    named: list[str],
    scope: Scope,
) -> Download:
    book, is_settling = purposes.book, scope.settling is not None
    found = {each.exercise for each in intake.attempts}
    found |= {each.exercise for each in intake.cases if each.exercise}
    ids = sorted({*named, *found} if named else purposes.with_assignments(found))
    senders = {each.student for each in intake.attempts}
    # Staff are grading an exercise if they name it, or give the whole class's download for it.
    asked = named or [each for each in purpose if record.senders_of(book, each) <= senders]
    suites = [course.exercise(each) for each in ids if not purposes.by_hand([each])]
    gradable = adopt_suites(book, course, suites, () if is_settling else asked)
    is_named = bool(named) and not is_settling
    download = purposes.record(where, digest, purpose, is_named, correct=bool(scope.assignment))
    again = record.record_intake(purposes, intake, download, ids)
    return Download(
        *(where, intake.layout, download, ids, gradable),
        outdated=[each.id for each in suites if each not in gradable],
        students={each.id for each in intake.students},
        attempts=len(intake.attempts),
        matched=list(dict.fromkeys((e.path, e.note) for e in intake.attempts if e.note)),
        resubmitted=again,
    )
