"""The HTML reports: a page for each student, and one about the class for staff."""

import base64
import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from grader.errors import GradeboxError
from grader.gradebook.grading import course_of
from grader.gradebook.marks import Mark, Row, Sheet
from grader.gradebook.store import Gradebook
from grader.judge.results import Result
from grader.report.files import file_name, replacing
from grader.report.overview import Overview
from grader.report.similarity import Group, find_similar
from grader.report.words import STATUS, count, number
from grader.text import decode, inert

TEMPLATES = Path(__file__).with_name("templates")
SIGNATURE = '<meta name="generator" content="gradebox">'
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


class Line(NamedTuple):
    """A student on the class page."""

    row: Row
    link: str


def write_pages(sheet: Sheet, folder: Path, course: Path | None) -> list[str]:
    if folder.is_file():
        raise GradeboxError(f"{folder} is a file, and the pages need a folder. Change --out.")
    index, pages = folder / "index.html", folder / "students"
    stale = set(pages.glob("*.html"))
    for path in (index, *stale):
        if path.exists() and not _is_ours(path):
            raise GradeboxError(f"{path} is not a gradebox page. Give --out another folder.")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    pages.mkdir(mode=0o700, exist_ok=True)
    for path in stale:  # so that an outdated page is never sent out among fresh ones
        path.unlink()

    templates, book = _templates(), sheet.book
    feedback, feedback_assets = templates.get_template("student.html"), _assets("student")
    overview, lines, taken = Overview(), [], set[str]()
    for row in sheet:
        results = [_result(book, mark) for mark in row.marks]
        overview.add(row, results)
        name = f"{file_name(row.student.id, taken)}.html"
        lines.append(Line(row, f"students/{quote(name)}"))
        work = zip(row.marks, results, (_listings(book, mark) for mark in row.marks), strict=True)
        page = feedback.render(feedback_assets, sheet=sheet, row=row, work=list(work))
        (pages / name).write_text(page, encoding="utf-8")

    said = [f"Wrote {index} for staff, and {count(len(lines), 'feedback page')} in {pages}."]
    try:
        similar, uncompared = _similar(sheet, lines, course), ""
    except GradeboxError as error:
        similar, uncompared = [], f"Submissions were not compared. {error}"
        said.append(uncompared)
    place = {each.row.student.id: index for index, each in enumerate(lines)}
    stream = templates.get_template("class.html").generate(
        _assets("class"),
        sheet=sheet,
        overview=overview,
        lines=lines,
        place=place,
        places_of=lambda students: [place[each] for each in students],
        similar=similar,
        uncompared=uncompared,
    )
    with replacing(index) as path, path.open("w", encoding="utf-8") as out:
        out.writelines(stream)
    return said


def _is_ours(path: Path) -> bool:
    with path.open("rb") as page:
        start = page.read(200)
    return not start or SIGNATURE.encode() in start  # a full disk leaves an empty one


def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("grader.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=lambda value: inert(value) if type(value) is str else value,
    )
    templates.filters.update(number=number, count=count)
    templates.globals.update(STATUS=STATUS, VERDICTS=VERDICTS, FACTS=FACTS)
    templates.globals.update(SIGNATURE=Markup(SIGNATURE))
    return templates


def _assets(page: str) -> dict[str, str]:
    """A page's style and script. Its content policy lets this script run, and no other."""
    shared, style, script = (
        (TEMPLATES / name).read_text(encoding="utf-8")
        for name in ("base.css", f"{page}.css", f"{page}.js")
    )
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return {"style": Markup(shared + style), "script": Markup(script), "script_hash": digest}


def _result(book: Gradebook, mark: Mark) -> Result | None:
    return book.result(mark.entry.result) if mark.entry and mark.entry.result else None


def _listings(book: Gradebook, mark: Mark) -> Iterator[Listing]:
    if mark.entry:
        submission = book.submission(mark.entry.work)
        for name, source in ((mark.exercise.id, submission.source), *submission.helpers):
            text = decode(source).replace("\r\n", "\n").replace("\r", "\n").rstrip()
            yield Listing(f"{name}.py", text[:LONGEST_LISTING], len(text) > LONGEST_LISTING)


def _similar(sheet: Sheet, lines: list[Line], course: Path | None) -> list[Group]:
    found, groups = course_of(sheet.book, course), []
    for column, exercise in enumerate(sheet.exercises):
        sources = (
            (each.row.student.id, sheet.book.submission(entry.work).source)
            for each in lines
            if (entry := each.row.marks[column].entry)
        )
        groups += find_similar(found.exercise(exercise.id), sources)
    return groups
