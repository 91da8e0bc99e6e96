"""An LMS's number stands in for a blind-marked student or a team, until a list says who it is."""

import json
from collections import defaultdict

from grader.gradebook.cases import close
from grader.gradebook.store import Gradebook
from grader.gradebook.students import duplicate_case_id, rename
from grader.intake.model import Attempt, Intake
from grader.intake.roster import is_lms_number


def replace_stand_ins(book: Gradebook, intake: Intake) -> None:
    """Those who now have a stand-in's upload take over its record and its rulings."""
    listed = {each.id: each for each in intake.students}
    numbers = sorted(e.id for e in book.students() if e.id not in listed and is_lms_number(e))
    if not numbers:
        return
    # When Moodle reveals the names, an upload's path changes and its number stays.
    uploads: dict[tuple[str, str], list[Attempt]] = defaultdict(list)
    for each in intake.attempts:
        if not each.by_staff:  # a decision can be undone, and this cannot
            for key in (each.path, dict(listed[each.student].lms_ids).get("moodle", "")):
                uploads[key, each.digest].append(each)
    query = """SELECT student, a.id, path, digest FROM handins h CROSS JOIN attempts a
               ON handin = h.id JOIN works w ON w.id = work
               WHERE student IN (SELECT value FROM json_each(?))"""
    renamed, teams = {}, {}
    for number, attempt, path, digest in book.db.execute(query, (json.dumps(numbers),)).fetchall():
        owners = uploads.get((path, digest)) or uploads.get((number, digest))
        if owners and owners[0].group:
            teams[number] = {each.student: each.group for each in owners}
            book.db.execute("DELETE FROM attempts WHERE id = ?", (attempt,))
        elif owners:
            renamed[number] = owners[0].student
    for number in (*renamed, *teams):
        close(book, duplicate_case_id(number))
    for number, members in teams.items():
        _dissolve(book, number, members)
    rename(book, renamed)


def _dissolve(book: Gradebook, team: str, members: dict[str, str]) -> None:
    """Give a team's rulings to its members, once it has no work left in any download."""
    query = "SELECT 1 FROM handins h JOIN attempts ON handin = h.id WHERE student = ?"
    if book.db.execute(query, (team,)).fetchone():
        return
    book.db.executemany(
        """INSERT INTO rulings SELECT NULL, ?, kind, target, value, reason, comment, made, made_by,
           ?, out_of FROM rulings WHERE student = ? AND kind != 'drop' ORDER BY id""",
        [(member, name, team) for member, name in members.items()],
    )
    for table in ("handins", "rulings", "student_facts"):
        book.db.execute(f"DELETE FROM {table} WHERE student = ?", (team,))
    book.db.execute("DELETE FROM students WHERE id = ?", (team,))
