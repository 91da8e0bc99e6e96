"""Work graded without a roster goes under the LMS's ids. One student must not become two."""

import json
from collections import Counter
from dataclasses import replace

from grader.core.errors import GradeboxError
from grader.gradebook.cases import open_cases, save_case
from grader.gradebook.store import Gradebook
from grader.intake.layouts import Sender
from grader.intake.model import Intake, Student
from grader.intake.roster import Match, Roster
from grader.intake.student_matching import from_lms


def find_aliases(book: Gradebook, roster: Roster) -> dict[str, str]:
    """Earlier id -> the roster's, by the rules that match a download to a roster."""
    listed = {each.id for each in book.students(roster_only=True)}
    matches = {each.id: _match(each, roster) for each in book.students() if each.id not in listed}
    claims = Counter(match.student.id for match in matches.values() if match.student)
    return {
        old: match.student.id
        for old, match in matches.items()
        if match.student and match.student.id != old
        # A name that two earlier students share settles nothing.
        if not match.note or claims[match.student.id] == 1
    }


def _match(student: Student, roster: Roster) -> Match:
    known = dict(student.lms_ids)
    if not known:
        same = roster.with_account(student.id)
        return Match(same) if same else roster.find(f"{student.id} {student.name}")
    kind = next((kind for kind in known if kind != "email"), "id")
    sender = Sender(kind, known.get(kind, student.id), student.name, known.get("email", ""))
    return from_lms(sender, roster)


def rename(book: Gradebook, aliases: dict[str, str]) -> None:
    """All at once, as one student's earlier id may be another's on the roster."""
    if not aliases:
        return
    for table in ("attempts", "rulings", "decisions", "other_files"):
        rows = book.db.execute(f"SELECT student, rowid FROM {table}").fetchall()
        book.db.executemany(
            f"UPDATE {table} SET student = ? WHERE rowid = ?",
            [(aliases[student], row) for student, row in rows if student in aliases],
        )
    query = "SELECT json_extract(case_body, '$.case.student'), id FROM decisions"
    rows = book.db.execute(query).fetchall()
    book.db.executemany(
        "UPDATE decisions SET case_body = json_set(case_body, '$.case.student', ?) WHERE id = ?",
        [(aliases[student], row) for student, row in rows if student in aliases],
    )
    moved = [each for each in book.students() if each.id in aliases]
    book.db.executemany("DELETE FROM students WHERE id = ?", zip(aliases))
    book.db.executemany(
        "INSERT OR IGNORE INTO students VALUES (?, ?, ?, 0)",
        [(aliases[each.id], each.name, json.dumps(each.lms_ids)) for each in moved],
    )
    for opened in open_cases(book):
        if student := aliases.get(opened.case.student or ""):
            save_case(book, replace(opened, case=replace(opened.case, student=student)))


def refuse_renumbered(book: Gradebook, intake: Intake) -> None:
    known = {each.id: each.name for each in book.students()}
    names = set(known.values())
    again = sum(each.id not in known and each.name in names for each in intake.students)
    if intake.layout == "Moodle" and 2 * again > len(intake.students):
        raise GradeboxError(
            f"Moodle numbers students anew for each assignment, so {book.path} would list these "
            "twice. Give --roster the grading worksheet or your class list."
        )
