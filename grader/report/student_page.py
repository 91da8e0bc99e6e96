"""The feedback page of one student."""

import json
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from grader.core.errors import GradeboxError
from grader.core.results import worded
from grader.core.text import decode_source
from grader.gradebook.marks import Mark, StudentMarks
from grader.gradebook.store import Gradebook, open_gradebook
from grader.report.html import template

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
        return _numbers(self.text.count("\n") + 1)


@lru_cache(maxsize=256)
def _numbers(lines: int) -> Markup:
    return Markup("\n".join(map(str, range(1, lines + 1))))


def write_feedback(
    gradebook: Path, title: str, worth: dict[str, float], pages: list[tuple[Path, StudentMarks]]
) -> None:
    """A page is given its own student's row alone, so it has nothing of a classmate to show."""
    with open_gradebook(gradebook) as book:
        for path, row in pages:
            page = feedback_page(book, title, worth, row)
            try:
                path.write_text(page, encoding="utf-8")
            except OSError as error:
                raise GradeboxError(f"Could not write {path}: {error.strerror}.") from None


def feedback_page(book: Gradebook, title: str, worth: dict[str, float], row: StudentMarks) -> str:
    work = [(mark, _parts(book, mark), _listings(book, mark)) for mark in row.marks if mark.shown]
    return template("student").render(title=title, worth=worth, row=row, work=work)


def _parts(book: Gradebook, mark: Mark) -> Markup | None:
    return (
        _rendered(book.result_json(mark.attempt.result))
        if mark.attempt and mark.attempt.result
        else None
    )


@lru_cache(maxsize=256)
def _rendered(result: str) -> Markup:
    """Most results in a class are the same as another, above all those with full marks."""
    parts = template("student").environment.get_template("parts.html")
    return Markup(parts.render(result=worded(json.loads(result)), VERDICTS=VERDICTS, FACTS=FACTS))


def _listings(book: Gradebook, mark: Mark) -> Iterator[Listing]:
    if mark.attempt and not mark.exercise.by_hand:
        submission = book.submission(mark.attempt.work)
        for name, source in ((mark.exercise.id, submission.source), *submission.helpers):
            text = decode_source(source).replace("\r\n", "\n").replace("\r", "\n").rstrip()
            yield Listing(f"{name}.py", text[:LONGEST_LISTING], len(text) > LONGEST_LISTING)
