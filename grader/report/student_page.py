"""The feedback page of one student."""

import json
import re
from collections.abc import Collection
from datetime import datetime
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup, escape

from grader.core.errors import GradeboxError
from grader.core.results import Submission, worded
from grader.core.text import decode_source, inert
from grader.gradebook.marks import Mark, StudentMarks
from grader.gradebook.policy import Assignment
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
    lines: list[str]
    cut: bool
    marked: Collection[int]  # the lines to look at

    def html(self, first: int = 1, last: int | None = None) -> Markup:
        """An element for each line, so that a long one can wrap under its own number."""
        rows = re.findall(r".*\n|.+", escape(inert("\n".join(self.lines[first - 1 : last]))))
        tags = ("mark" if number in self.marked else "span" for number in count(first))
        body = "".join(f"<{tag}>{row}</{tag}>" for row, tag in zip(rows, tags, strict=False))
        return Markup(f'<pre class="python" style="counter-reset: line {first - 1}">{body}</pre>')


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
    return template("student").render(feedback_fields(book, title, worth, row))


def feedback_fields(
    book: Gradebook, title: str, worth: dict[str, float], row: StudentMarks
) -> dict[str, object]:
    work = [(mark, *_feedback(book, mark)) for mark in row.marks if mark.shown]
    policies = {name: each.assignment for each in row.subtotals for name in each.assignment.worth}
    dates = {m.exercise.id: _dates(m, policies.get(m.exercise.id)) for m in row.marks}
    return {"title": title, "worth": worth, "row": row, "work": work, "dates": dates}


def _dates(mark: Mark, policy: Assignment | None) -> list[tuple[str, str]]:
    """The deadline and the time of the hand-in, as far as they are known."""
    due, attempt = policy and policy.due, mark.attempt
    dates = {
        "Due": due,
        "Your own deadline": attempt and attempt.due and datetime.fromisoformat(attempt.due),
        "Extended to": mark.extension and datetime.fromisoformat(mark.extension.value),
        "Received": attempt and attempt.when,
    }
    show = policy.show if policy and due else lambda when: f"{when:%Y-%m-%d %H:%M %Z}".strip()
    return [(label, show(when)) for label, when in dates.items() if isinstance(when, datetime)]


def _feedback(book: Gradebook, mark: Mark) -> tuple[Markup | None, list[Listing]]:
    if not (mark.attempt and mark.attempt.result) or mark.exercise.by_hand:
        return None, []
    submission = book.submission(mark.attempt.work)
    return shown_result(mark.exercise.id, submission, book.result_json(mark.attempt.result))


def shown_result(
    exercise: str, submission: Submission, result: str | None, scored: bool = True
) -> tuple[Markup | None, list[Listing]]:
    """The parts of a result in JSON, and the student's files with the lines to look at."""
    parts = json.loads(result)["parts"] if result else []
    places = [where for part in parts if (where := part.get("where"))]
    listings, excerpts = [], []
    for name, source in ((exercise, submission.source), *submission.helpers):
        text = decode_source(source).replace("\r\n", "\n").replace("\r", "\n").rstrip()
        file, lines = f"{name}.py", text[:LONGEST_LISTING].split("\n")
        marked = {place["line"] for place in places if place["file"] == file}
        listings.append(listing := Listing(file, lines, len(text) > LONGEST_LISTING, marked))
        for line in marked:
            alone = listing._replace(marked=[line]).html(max(1, line - 2), line + 2)
            excerpts.append(((file, line), alone))
    return _rendered(result, tuple(excerpts), scored) if result else None, listings


@lru_cache(maxsize=256)
def _rendered(
    result: str, excerpts: tuple[tuple[tuple[str, int], Markup], ...], scored: bool
) -> Markup:
    """Most results in a class are the same as another, above all those with full marks."""
    parts = template("student").environment.get_template("parts.html")
    known = {"excerpts": dict(excerpts), "VERDICTS": VERDICTS, "FACTS": FACTS, "scored": scored}
    return Markup(parts.render(result=worded(json.loads(result)), **known))
