"""Letting people into the server: the class list, groups, and each person's link."""

import csv
import io
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from grader.core.errors import GradeboxError
from grader.gradebook import links, rulings, students
from grader.gradebook.assignments import find_assignment
from grader.gradebook.links import Person
from grader.gradebook.store import Gradebook
from grader.intake.roster import Roster, read_roster
from grader.intake.tables import read_groups
from grader.practice.sending import is_loopback
from grader.report.sheets import csv_text

# A browser sends nothing after the #, so a token reaches no proxy's log and no referrer.
JOIN = "/join#/"


def site_address(url: str) -> str:
    """The address that links start with. Tokens may travel in the clear on loopback only."""
    with suppress(ValueError):
        parts = urlsplit(url.strip())
        host, _ = parts.hostname or "", parts.port
        is_private = parts.scheme == "https" or (parts.scheme == "http" and is_loopback(host))
        if host and is_private and not (parts.path.strip("/") or parts.query or parts.fragment):
            return f"{parts.scheme}://{parts.netloc}"
    raise GradeboxError(
        f"{url} cannot be the server's address. Give an https address with no path, as in "
        "https://ai.example.edu, or http://127.0.0.1:8000 to try it on this machine."
    )


def enrol(book: Gradebook, roster: Path) -> int:
    """Add the students of a class list, and return how many it has. Nobody is removed."""
    listed = read_roster(roster)
    with book.transaction():
        aligned = students.align(book, listed)
        students.rename(book, aligned.renamed)
        students.save_students(book, aligned.roster.students, on_roster=True)
        students.save_facts(book, "group", students.facts(book, "group") | aligned.roster.groups)
        students.ask_about_namesakes(book, aligned.namesakes)
    return len(aligned.roster.students)


def set_groups(book: Gradebook, assignment: str, table: Path | None) -> dict[str, str]:
    """From now on, a member's hand-in to this assignment credits the whole group."""
    groups = read_groups(table, Roster(book.students())) if table else {}
    with book.transaction():
        students.save_facts(book, "group", students.facts(book, "group") | groups)
        for each in find_assignment(book, assignment).worth:
            students.save_facts(book, f"group for {each}", groups)
    return groups


def dropped(book: Gradebook, only: Sequence[str] | None = None) -> set[str]:
    return {student for student, kind, *_ in rulings.in_force(book, only) if kind == "drop"}


def class_list(book: Gradebook) -> list[Person]:
    left = dropped(book)
    return [Person("student", e.id, e.name) for e in book.students() if e.id not in left]


def student_called(book: Gradebook, text: str) -> Person:
    student = book.student(text)
    return Person("student", student.id, student.name)


def staff_member(name: str, role: str) -> Person:
    if not name.strip() or role not in ("ta", "instructor"):
        raise GradeboxError("A member of staff needs a name, and the role ta or instructor.")
    return Person("ta" if role == "ta" else "instructor", name.strip(), name.strip())


def signed_in(book: Gradebook, digest: str) -> Person | None:
    """A student who has left the course is not let in."""
    person = links.holder(book, digest)
    return None if person and not person.is_staff and dropped(book, [person.id]) else person


def new_links(book: Gradebook, people: Sequence[Person], url: str) -> list[tuple[Person, str]]:
    """The caller holds a transaction."""
    start = site_address(url) + JOIN
    return [(each, start + links.issue(book, each)) for each in people]


def links_table(issued: Sequence[tuple[Person, str]]) -> str:
    writer = csv.writer(text := io.StringIO())
    writer.writerow(["student", "name", "link"])
    for person, link in issued:
        writer.writerow(
            [csv_text("" if person.is_staff else person.id), csv_text(person.name), link]
        )
    return text.getvalue()
