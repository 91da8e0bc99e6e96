"""When work came in, as staff say, where the download had no time or the wrong one."""

from grader.core.errors import GradeboxError
from grader.gradebook.marks import Sheet
from grader.gradebook.policy import parse_time
from grader.gradebook.rulings import with_deadline
from grader.gradebook.store import Gradebook


def receive(book: Gradebook, student: str, name: str, time: str | None) -> list[str]:
    """Date one hand-in: the newest that waits for a time, else the newest. None undoes all."""
    assignment, _ = with_deadline(book, name)
    sheet = Sheet(book)
    attempts = [
        entry
        for exercise, entries in sheet.entries(student).items()
        if exercise in assignment.worth
        for entry in entries
    ]
    if not attempts:
        raise GradeboxError(f"{student} has no attempt at {assignment.name}. Grade it first.")
    when = None
    if time is not None:
        when = parse_time(time, assignment.zone, through=False).isoformat()
        marks = sheet.row(book.student(student)).marks
        waiting = [m.entry for m in marks if m.entry in attempts and m.lateness.penalty is None]
        newest = max(filter(None, waiting or attempts))
        attempts = [e for e in attempts if (e.recorded, e.time) == (newest.recorded, newest.time)]
    with book.transaction():
        book.db.executemany(
            "UPDATE attempts SET received = ? WHERE id = ?", [(when, each.id) for each in attempts]
        )
    return list(assignment.worth)
