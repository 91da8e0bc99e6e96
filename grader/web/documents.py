"""Showing files: a handout, and what a student handed in."""

import io
from functools import lru_cache
from pathlib import Path

from flask import Response, abort, send_file
from markdown_it import MarkdownIt
from markupsafe import Markup

from grader.core.text import decode
from grader.gradebook.attempts import RecordedAttempt
from grader.report.student_page import LONGEST_LISTING
from grader.web.context import book, site


@lru_cache(maxsize=256)
def handout_html(text: str) -> Markup:
    """HTML in the Markdown stays text."""
    return Markup(MarkdownIt("js-default").render(text))


def files_of(attempt: RecordedAttempt) -> list[tuple[str, bytes]]:
    """Code with its helpers and the notebook that it came from, or else documents."""
    submission = book().submission(attempt.work)
    if not submission.source and attempt.exercise not in site().course.ids:
        return list(submission.helpers)
    modules = [(attempt.exercise, submission.source), *submission.helpers]
    original = book().original(attempt.work)
    suffix = ".ipynb" if original and original.lstrip().startswith(b"{") else ".txt"
    files = [(f"{name}.py", source) for name, source in modules]
    return [*files, (f"original{suffix}", original)] if original else files


def send_attempt_file(attempt: RecordedAttempt, place: int) -> Response:
    """Only a PDF is shown in the browser, whose viewer gives it no access to the site."""
    if place >= len(files := files_of(attempt)):
        abort(404)
    name, data = files[place]
    response = send_file(
        io.BytesIO(data),
        mimetype="application/pdf" if is_pdf(data) else "application/octet-stream",
        as_attachment=not is_pdf(data),
        download_name="".join(filter(str.isprintable, Path(name).name)) or "file",
    )
    if is_pdf(data):
        response.headers["Content-Security-Policy"] = "frame-ancestors 'self'"
    return response


def is_pdf(data: bytes) -> bool:
    return data.startswith(b"%PDF-")


def text_of(name: str, data: bytes) -> str:
    """The start of a plain text document. Empty for any other kind."""
    return (
        decode(data)[:LONGEST_LISTING].replace("\r\n", "\n")
        if name.lower().endswith((".txt", ".md"))
        else ""
    )
