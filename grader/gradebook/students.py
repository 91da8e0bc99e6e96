"""One record for each student, whatever id a roster or an LMS gives them, and their groups."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import chain, islice
from typing import Any, NamedTuple

from grader.core.errors import GradeboxError
from grader.gradebook.cases import OpenCase, rename_in_cases, save_case
from grader.gradebook.store import Gradebook
from grader.intake.layouts import Sender
from grader.intake.model import Case, Intake, Student
from grader.intake.names import squash
from grader.intake.roster import Match, Roster, lasting_id_kinds
from grader.intake.student_matching import from_lms

_MOST_CANDIDATES = 20


class ClassList(NamedTuple):
    """A new list of students, under the ids that the gradebook has or will have for them."""

    roster: Roster
    renamed: dict[str, str]  # those graded without a roster: their earlier id -> the roster's
    namesakes: dict[str, tuple[str, ...]]  # a new student -> those whom they may be


def align(book: Gradebook, listed: Roster) -> ClassList:
    """Match a roster to the students in the gradebook. An earlier roster's ids stay."""
    known = {each.id: each for each in book.students(roster_only=True)}
    unlisted = [each for each in book.students() if each.id not in known]
    if not unlisted and (not known or all(known.get(e.id) == e for e in listed.students)):
        return ClassList(listed, {}, {})  # the first roster, or the same again
    matches = _identify(Roster(known.values()), listed.students)
    claims = Counter(match.student.id for match in matches.values() if match.student)
    students, namesakes = {}, {}
    for each in listed.students:
        match = matches[each.id]
        if match.student and (claims[match.student.id] == 1 or match.student.id == each.id):
            students[each.id] = _joined(match.student, each)
            continue
        students[each.id] = _with_free_id(each, known)
        if others := (match.student.id,) if match.student else match.candidates:
            namesakes[students[each.id].id] = others
    roster = Roster(
        students.values(),
        {students[key].id: group for key, group in listed.groups.items()},
        {students[key].id: row for key, row in listed.worksheet.items()},
    )
    found = {each.id: _match(each, roster) for each in unlisted}
    claims = Counter(match.student.id for match in found.values() if match.student)
    renamed: dict[str, str] = {}
    for old, match in found.items():
        # A name that two earlier students share settles nothing.
        if match.student and (not match.by_name or claims[match.student.id] == 1):
            renamed |= {old: match.student.id} if match.student.id != old else {}
        elif others := (match.student.id,) if match.student else match.candidates:
            namesakes[old] = others
    return ClassList(roster, renamed, namesakes)


def _identify(known: Roster, listed: list[Student]) -> dict[str, Match]:
    """In a new list of the same class, a new id with the name of a missing one may be a correction.

    Another section's list shares no student with this one, and few names.
    """
    matches = known.identify(listed)
    present = {match.student.id for match in matches.values() if match.student}
    doubtful = {
        each.id: Match(candidates=others)
        for each in listed
        if not matches[each.id].student
        and (
            others := tuple(
                e.id for e in known.names.get(squash(each.name), ()) if e.id not in present
            )
        )
    }
    matches |= doubtful if present or 2 * len(doubtful) > len(listed) else {}
    new = [e for e in listed if not matches[e.id].student and not matches[e.id].candidates]
    return matches | _not_told_apart(new, [e for e in known.students if e.id not in present])


def _not_told_apart(new: list[Student], absent: list[Student]) -> dict[str, Match]:
    """Only an id of a kind that both have shows that two are different people.

    A name does not: one list may have a nickname, another script or no names.
    """
    by_kinds: dict[frozenset[str], list[Student]] = defaultdict(list)
    for each in absent:
        by_kinds[lasting_id_kinds(each)].append(each)
    found = {}
    for each in new:
        kinds = lasting_id_kinds(each)
        others = chain.from_iterable(v for k, v in by_kinds.items() if kinds.isdisjoint(k))
        if candidates := tuple(other.id for other in islice(others, _MOST_CANDIDATES)):
            found[each.id] = Match(candidates=candidates)
    return found


def known_senders(book: Gradebook, intake: Intake) -> Roster | None:
    """With no roster: one made of the gradebook's students, if any sender has another id there.

    That happens after a merge, and with Moodle, which numbers students anew for each assignment.
    """
    known = {each.id: each for each in book.students()}
    matches = Roster(known.values()).identify(intake.students) if known else {}
    new, differs = [], False
    for each in intake.students if known else ():
        match = matches[each.id]
        if match.student or match.candidates:
            differs |= not match.student or match.student.id != each.id
        else:
            new.append(_with_free_id(each, known))
            differs |= new[-1].id != each.id
    return Roster([*known.values(), *new]) if differs else None


def _with_free_id(student: Student, known: Mapping[str, Student]) -> Student:
    """An LMS's number for a new student may be an earlier student's id."""
    free = student.id
    while free in known:
        free += "+"
    return replace(student, id=free)


def _joined(kept: Student, other: Student) -> Student:
    """`kept`, with the other's name and aliases too. The newest alias of a kind comes last."""
    is_alias = other.id == kept.id or any(value == other.id for _, value in other.lms_ids)
    added = [*other.lms_ids, *([] if is_alias else [("id", other.id)])]
    aliases = (*(pair for pair in kept.lms_ids if pair not in added), *added)
    return Student(kept.id, other.name or kept.name, aliases)


def _match(student: Student, roster: Roster) -> Match:
    known = {kind: value for kind, value in student.lms_ids if kind != "id"}
    if not known:
        same = roster.with_account(student.id)
        return Match(same) if same else roster.find(f"{student.id} {student.name}")
    kind = next((kind for kind in known if kind != "email"), "id")
    sender = Sender(kind, known.get(kind, student.id), student.name, known.get("email", ""))
    return from_lms(sender, roster)


def save_students(book: Gradebook, students: Iterable[Student], on_roster: bool) -> None:
    known = {each.id: each for each in book.students()}
    for student in students:
        joined = _joined(known.get(student.id, student), student)
        book.db.execute(
            """INSERT INTO students VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET
               name = excluded.name, lms_ids = excluded.lms_ids,
               on_roster = max(on_roster, excluded.on_roster)""",
            (joined.id, joined.name, json.dumps(joined.lms_ids), on_roster),
        )


def ask_about_namesakes(book: Gradebook, namesakes: Mapping[str, tuple[str, ...]]) -> None:
    """Open a case for each, unless staff have said that they are different people."""
    apart = facts(book, "distinct")
    for student, others in namesakes.items():
        if student not in apart:
            reason = f"{student} may be the same person as {' or '.join(others)}."
            case = Case(duplicate_case_id(student), "duplicate", reason, (), student, None, others)
            save_case(book, OpenCase(case, "", [], []))


def duplicate_case_id(student: str) -> str:
    return hashlib.sha256(student.encode()).hexdigest()[:8]


def merge(book: Gradebook, duplicate: Student, kept: Student) -> None:
    if duplicate.id == kept.id:
        raise GradeboxError(f"Both of those are {kept.id} already.")
    on_roster = duplicate in book.students(roster_only=True)
    rename(book, {duplicate.id: kept.id})
    save_students(
        book, [_joined(kept, replace(duplicate, name=kept.name or duplicate.name))], on_roster
    )


def rename(book: Gradebook, renamed: Mapping[str, str]) -> None:
    """All at once, as one student's earlier id may be another's new one."""
    if not renamed:
        return
    served = ("links", "drafts", "checks", "appeals", "lti_members")
    for table in ("handins", "rulings", "decisions", "other_files", "student_facts", *served):
        rows = book.db.execute(f"SELECT student, rowid FROM {table}").fetchall()
        book.db.executemany(
            f"UPDATE {table} SET student = ? WHERE rowid = ?",
            [(renamed[student], row) for student, row in rows if student in renamed],
        )
    moved = [each for each in book.students() if each.id in renamed]
    book.db.executemany("DELETE FROM students WHERE id = ?", zip(renamed))
    save_students(book, [replace(each, id=renamed[each.id]) for each in moved], False)
    rename_in_cases(book, renamed)


def facts(book: Gradebook, subject: str) -> dict[str, Any]:
    """What a list said of each student, such as their "group"."""
    query = "SELECT student, value FROM student_facts WHERE subject = ? ORDER BY rowid"
    return {student: json.loads(value) for student, value in book.db.execute(query, (subject,))}


def save_facts(book: Gradebook, subject: str, values: Mapping[str, Any]) -> None:
    book.db.execute("DELETE FROM student_facts WHERE subject = ?", (subject,))
    book.db.executemany(
        "INSERT INTO student_facts VALUES (?, ?, ?)",
        [(student, subject, json.dumps(value)) for student, value in values.items()],
    )


def teammates(book: Gradebook, student: str, exercise: str) -> tuple[str, list[str]]:
    """The student's group for this exercise and its members, or else no name and just them."""
    query = """SELECT student, value FROM student_facts WHERE subject = ?1 AND value = (
               SELECT value FROM student_facts WHERE subject = ?1 AND student = ?2)"""
    rows = book.db.execute(query, (f"group for {exercise}", student)).fetchall()
    name = json.loads(rows[0][1]) if rows else ""
    return (name, sorted({member for member, _ in rows})) if name else ("", [student])


def find_group(book: Gradebook, name: str, exercises: list[str]) -> tuple[str, list[str]] | None:
    """A group's name and members: those whom its hand-in credited, or else those listed now."""
    query = """SELECT DISTINCT student, team FROM handins h JOIN attempts ON handin = h.id
               WHERE team != '' AND exercise IN (SELECT value FROM json_each(?)) AND h.download IN (
                   SELECT d.id FROM downloads d, json_each(d.exercises) WHERE value = exercise)"""
    credited = book.db.execute(query, (json.dumps(exercises),)).fetchall()
    for pairs in (credited, list(facts(book, "group").items())):
        found = [(who, team) for who, team in pairs if team.casefold() == name.strip().casefold()]
        found = found or [(who, team) for who, team in pairs if squash(team) == squash(name)]
        if len({team for _, team in found}) == 1:
            return found[0][1], sorted(student for student, _ in found)
    return None
