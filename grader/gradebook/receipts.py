"""When work came in, as staff say, where the download had no time or the wrong one."""

from grader.core.errors import GradeboxError
from grader.gradebook.marks import MarkSheet
from grader.gradebook.policy import parse_time
from grader.gradebook.rulings import with_deadline
from grader.gradebook.store import Gradebook


def receive(book: Gradebook, student: str, name: str, time: str | None) -> list[str]:
    """Date one hand-in: the newest that waits for a time, else the newest. None undoes all."""
    assignment, _ = with_deadline(book, name)
    sheet = MarkSheet(book)
    attempts = [
        attempt
        for exercise, found in sheet.attempts(student).items()
        if exercise in assignment.worth
        for attempt in found
    ]
    if not attempts:
        raise GradeboxError(f"{student} has no attempt at {assignment.name}. Grade it first.")
    when = None
    if time is not None:
        when = parse_time(time, assignment.zone, through=False).isoformat()
        marks = sheet.row(book.student(student)).marks
        waiting = [m.attempt for m in marks if m.attempt in attempts and m.lateness.penalty is None]
        newest = max(filter(None, waiting or attempts))
        attempts = [e for e in attempts if (e.recorded, e.time) == (newest.recorded, newest.time)]
    query = "UPDATE attempts SET received = ? WHERE id = ?"
    book.db.executemany(query, [(when, each.id) for each in attempts])
    return list(assignment.worth)
