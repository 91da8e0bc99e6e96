"""What the server knows of an LMS: its course's members, and the scores sent to it."""

import json
from typing import Any, Literal, NamedTuple

from grader.gradebook.links import Role
from grader.gradebook.store import Gradebook

Setting = Literal["platform", "services", "launched", "columns", "roster", "pause"]


class Member(NamedTuple):
    user: str  # the LMS's own id for them
    role: Role
    name: str
    student: str | None
    link: str  # the digest that their launches sign in with
    joined: str
    seen: str
    departed: str = ""


class Posting(NamedTuple):
    """The last score that was sent, or was about to be sent, to one cell of the LMS."""

    line_item: str
    user: str
    score: float | None  # None empties the cell
    out_of: float | None
    stamp: str
    accepted: bool = False
    failures: int = 0
    error: str = ""


def setting(book: Gradebook, name: Setting) -> dict[str, Any]:
    return dict(json.loads(book.setting(f"lti {name}") or "{}"))


def remember(book: Gradebook, name: Setting, value: dict[str, Any]) -> None:
    book.remember(f"lti {name}", json.dumps(value))


def members(book: Gradebook) -> dict[str, Member]:
    return {row[0]: Member(*row) for row in book.db.execute("SELECT * FROM lti_members")}


def member(book: Gradebook, user: str) -> Member | None:
    row = book.db.execute("SELECT * FROM lti_members WHERE user = ?", (user,)).fetchone()
    return Member(*row) if row else None


def save_member(book: Gradebook, saved: Member) -> None:
    book.db.execute("REPLACE INTO lti_members VALUES (?, ?, ?, ?, ?, ?, ?, ?)", saved)


def sign_out(book: Gradebook, signed_in: Member) -> None:
    book.db.execute("DELETE FROM links WHERE digest = ?", (signed_in.link,))


def forget_members(book: Gradebook) -> None:
    book.db.execute("DELETE FROM lti_members")


def postings(book: Gradebook) -> dict[tuple[str, str], Posting]:
    return {row[:2]: Posting(*row) for row in book.db.execute("SELECT * FROM lti_postings")}


def posting(book: Gradebook, line_item: str, user: str) -> Posting | None:
    query = "SELECT * FROM lti_postings WHERE line_item = ? AND user = ?"
    row = book.db.execute(query, (line_item, user)).fetchone()
    return Posting(*row) if row else None


def save_posting(book: Gradebook, saved: Posting) -> None:
    """The outcome of an earlier try does not replace a later try."""
    last = posting(book, saved.line_item, saved.user)
    if not last or last.stamp <= saved.stamp:
        book.db.execute("REPLACE INTO lti_postings VALUES (?, ?, ?, ?, ?, ?, ?, ?)", saved)


def forget_failures(book: Gradebook) -> None:
    book.db.execute("UPDATE lti_postings SET failures = 0")
    remember(book, "pause", {})
