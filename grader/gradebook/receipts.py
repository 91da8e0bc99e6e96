"""Recording when work came in, where the download had no time or the wrong one."""

from grader.core.errors import GradeboxError
from grader.gradebook.attempts import attempts_of
from grader.gradebook.marks import MarkSheet
from grader.gradebook.purposes import Purposes
from grader.gradebook.store import Gradebook


def date_hand_in(book: Gradebook, student: str, exercises: list[str], time: str | None) -> None:
    """Date the newest hand-in that waits for a time, or else the newest. None undoes all."""
    found = attempts_of(Purposes(book), student)
    attempts = [each for name in exercises for each in found.get(name, [])]
    if not attempts:
        raise GradeboxError(f"{student} has no attempt at {', '.join(exercises)}. Grade it first.")
    if time is not None:
        sheet = MarkSheet(book, exercises=[*found.keys() & exercises], students=[student])
        marks = sheet.row(book.student(student)).marks
        waiting = [each.attempt for each in marks if each.attempt and each.lateness.penalty is None]
        own = [e for e in attempts if sheet.purposes.role(e.download, e.exercise) == "own"]
        dated = [each for each in attempts if each.time == time]  # so that a repeat changes nothing
        newest = max(waiting or dated or own or attempts)
        attempts = [e for e in attempts if (e.recorded, e.time) == (newest.recorded, newest.time)]
    query = "UPDATE attempts SET received = ? WHERE id = ?"
    book.db.executemany(query, [(time, each.id) for each in attempts])
