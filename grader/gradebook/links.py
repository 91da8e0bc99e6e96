"""Who may sign in to the server. A link's token is random, and only its hash is kept."""

import hashlib
import secrets
from typing import Literal, NamedTuple

from grader.gradebook.store import Gradebook, now

Role = Literal["student", "ta", "instructor"]


class Person(NamedTuple):
    role: Role
    id: str  # a student's id, or the name of a member of staff
    name: str = ""

    @property
    def is_staff(self) -> bool:
        return self.role != "student"


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def issue(book: Gradebook, person: Person) -> str:
    """A new token. A member of staff has one role, so their earlier links get it too."""
    token = secrets.token_urlsafe(32)
    student, staff = (None, person.id) if person.is_staff else (person.id, None)
    if staff:
        book.db.execute("UPDATE links SET role = ? WHERE staff = ?", (person.role, staff))
    values = (digest_of(token), person.role, student, staff, now())
    book.db.execute("INSERT INTO links VALUES (?, ?, ?, ?, ?)", values)
    return token


def revoke(book: Gradebook, person: Person) -> int:
    """Returns how many links they had."""
    column = "staff" if person.is_staff else "student"
    return book.db.execute(f"DELETE FROM links WHERE {column} = ?", (person.id,)).rowcount


def holder(book: Gradebook, digest: str) -> Person | None:
    query = """SELECT role, coalesce(staff, id), coalesce(staff, name) FROM links
               LEFT JOIN students ON id = student
               WHERE digest = ? AND coalesce(staff, id) NOT NULL"""
    row = book.db.execute(query, (digest,)).fetchone()
    return Person(*row) if row else None


def staff(book: Gradebook) -> list[Person]:
    query = "SELECT DISTINCT role, staff, staff FROM links WHERE staff NOT NULL ORDER BY 1, 2"
    return [Person(*row) for row in book.db.execute(query)]


def linked_students(book: Gradebook) -> set[str]:
    return {each for (each,) in book.db.execute("SELECT student FROM links WHERE student NOT NULL")}
