"""What can be known of when work came in, where its download carries no time."""

import json
import re
from collections import defaultdict
from collections.abc import Mapping

from grader.gradebook.cases import open_cases
from grader.gradebook.store import Gradebook
from grader.intake.model import Intake

_PARTICIPANT = re.compile(r"_(\d+)_assignsubmission_")


def held_up(book: Gradebook, intake: Intake) -> set[str]:
    """The students whose work may have waited in a case, and so came in earlier than it seems."""
    decided = {each.student for each in intake.attempts if each.by_staff}
    return decided | {each.case.student for each in open_cases(book) if each.case.student}


def note_absences(book: Gradebook, intake: Intake, recorded: str, waited: set[str]) -> None:
    """Work that was not there when the same class was last collected came in after that."""
    senders = {each.student for each in intake.attempts}
    collected: dict[str, list[str]] = defaultdict(list)
    query = "SELECT student, exercise, max(recorded) FROM attempts WHERE recorded < ? GROUP BY 1, 2"
    for student, exercise, last in book.db.execute(query, (recorded,)):
        if student in senders:
            collected[exercise].append(last)
    # Where most of the senders are new to an exercise, this is another section.
    absent = {key: max(times) for key, times in collected.items() if 2 * len(times) >= len(senders)}
    if not absent:
        return
    query = "SELECT id, student, exercise FROM attempts WHERE recorded = ?"
    book.db.executemany(
        "UPDATE attempts SET absent = ? WHERE id = ?",
        [
            (absent[exercise], attempt)
            for attempt, student, exercise in book.db.execute(query, (recorded,)).fetchall()
            if exercise in absent and student not in waited
        ],
    )


def date_by_worksheet(
    book: Gradebook, intake: Intake, times: Mapping[str, str], waited: set[str]
) -> None:
    """Moodle's worksheet has the times that its download lacks, by participant number."""
    if intake.layout != "Moodle":
        return
    kept = json.loads(book.setting("worksheet times") or "{}") | dict(times)
    book.remember("worksheet times", json.dumps(kept))
    # A time that other work of theirs already has is from an outdated worksheet.
    update = """
        UPDATE attempts SET received = :time WHERE received IS NULL AND id = (
            SELECT max(id) FROM attempts WHERE student = :student AND exercise = :exercise
            AND work = (SELECT id FROM works WHERE digest = :digest)
        ) AND NOT EXISTS (
            SELECT 1 FROM attempts
            WHERE student = :student AND exercise = :exercise AND received >= :time)"""
    for each in intake.attempts:
        found = _PARTICIPANT.search(each.path)
        number = each.worksheet.participant if each.worksheet else found and found[1]
        if number and (time := (kept if each.student in waited else times).get(number)):
            whose = {"student": each.student, "exercise": each.exercise, "digest": each.digest}
            book.db.execute(update, whose | {"time": time})
