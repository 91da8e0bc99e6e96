"""The feedback page of one student."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from grader.errors import GradeboxError
from grader.gradebook.marks import Mark, Row, result_of
from grader.gradebook.store import Gradebook, open_gradebook
from grader.report.html import template
from grader.text import decode

LONGEST_LISTING = 100_000  # characters
VERDICTS = {
    "passed": "passed",
    "wrong": "wrong answer",
    "error": "raised an error",
    "missing": "not written",
    "timeout": "took too long",
    "memory": "ran out of memory",
    "grader_error": "held for staff",
}
FACTS = (
    ("call", "Call"),
    ("returned", "Returned"),
    ("expected", "Expected"),
    ("difference", "Difference"),
    ("message", "Problem"),
    ("traceback", "Traceback"),
    ("printed", "Printed"),
)


class Listing(NamedTuple):
    name: str
    text: str
    cut: bool

    @property
    def numbers(self) -> Markup:
        return Markup("\n".join(map(str, range(1, self.text.count("\n") + 2))))


def write_feedback(
    gradebook: Path, title: str, worth: dict[str, float], pages: list[tuple[Path, Row]]
) -> None:
    """A page is given its own student's row alone, so it has nothing of a classmate to show."""
    shared = {"title": title, "worth": worth, "VERDICTS": VERDICTS, "FACTS": FACTS}
    with open_gradebook(gradebook) as book:
        for path, row in pages:
            work = [(mark, result_of(book, mark), _listings(book, mark)) for mark in row.marks]
            page = template("student").render(shared, row=row, work=work)
            try:
                path.write_text(page, encoding="utf-8")
            except OSError as error:
                raise GradeboxError(f"Could not write {path}: {error.strerror}.") from None


def _listings(book: Gradebook, mark: Mark) -> Iterator[Listing]:
    if mark.entry:
        submission = book.submission(mark.entry.work)
        for name, source in ((mark.exercise.id, submission.source), *submission.helpers):
            text = decode(source).replace("\r\n", "\n").replace("\r", "\n").rstrip()
            yield Listing(f"{name}.py", text[:LONGEST_LISTING], len(text) > LONGEST_LISTING)
