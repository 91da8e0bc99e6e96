"""Students' appeals against a mark, and the answers of staff."""

from typing import NamedTuple

from grader.gradebook.store import Gradebook, now


class Appeal(NamedTuple):
    id: int
    student: str
    exercise: str
    part: str
    message: str
    made: str
    answer: str | None
    answered_by: str | None


def appeals(book: Gradebook, student: str | None = None) -> list[Appeal]:
    """Oldest first."""
    query = "SELECT * FROM appeals WHERE student = coalesce(?, student) ORDER BY id"
    return [Appeal(*row) for row in book.db.execute(query, (student,))]


def count_open(book: Gradebook) -> int:
    return int(book.db.execute("SELECT count(*) FROM appeals WHERE answer IS NULL").fetchone()[0])


def add(book: Gradebook, student: str, exercise: str, part: str, message: str) -> None:
    query = "INSERT INTO appeals VALUES (NULL, ?, ?, ?, ?, ?, NULL, NULL)"
    book.db.execute(query, (student, exercise, part, message, now()))


def answer(book: Gradebook, appeal: int, text: str, by: str) -> None:
    query = "UPDATE appeals SET answer = ?, answered_by = ? WHERE id = ?"
    book.db.execute(query, (text, by, appeal))
