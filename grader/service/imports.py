"""Many rulings at once, from a table with a row for each student or group."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from grader.core.errors import GradeboxError
from grader.gradebook import rulings, students
from grader.gradebook.assignments import assignments, find_assignment
from grader.gradebook.rulings import Proposal
from grader.gradebook.store import Gradebook
from grader.intake.names import names_agree, squash
from grader.intake.roster import Roster
from grader.intake.tables import TableRow, read_groups, read_table
from grader.service.decisions import rule

# The titles that each kind of column may have.
_TITLES = {
    "assignment": ("assignment", "作业"),
    "exercise": ("exercise", "component"),
    "score": ("score", "mark", "grade", "points", "成绩", "分数"),
    "extension": ("extension", "due", "extended until"),
    "received": ("received", "time", "submitted", "提交时间"),
    "bonus": ("bonus", "加分"),
    "comment": ("comment", "comments", "feedback", "评语"),
    "reason": ("reason",),
}


class Imported(NamedTuple):
    counts: dict[str, int]  # by the kind of ruling
    unused: list[str]  # the titles of columns that mean nothing here


def import_table(
    book: Gradebook, path: Path, assignment: str | None, reason: str, by: str
) -> Imported:
    """The caller holds one transaction around it, so a bad row leaves all as it was."""
    rows, roster = read_table(path), Roster(book.students())
    table = _Table(book, assignment, list(rows[0].cells) if rows else [])
    if not table.scores and not table.kinds & {"score", "extension", "received", "bonus"}:
        if not any(row.group for row in rows):
            raise GradeboxError(
                f"{path} has nothing to import. Head a column `extension`, `received`, `bonus` or "
                f"`group`, or with what is marked in it: {', '.join(table.targets)}."
            )
        groups = read_groups(path, roster)
        students.save_facts(book, "group", students.facts(book, "group") | groups)
        return Imported({"group member": len(groups)}, [])
    seen: dict[tuple[str, str, str], tuple[object, str]] = {}
    for row in rows:
        why = row.text(*_TITLES["reason"]) or reason
        for proposal, comment in table.proposals(row, why):
            who = _subject(book, roster, row, proposal)
            value, first = seen.setdefault((who, *proposal[:2]), (proposal.value, row.where))
            if value != proposal.value:
                raise GradeboxError(f"{row.where} contradicts {first}. Keep one of them.")
            with _located(row):
                rule(book, who, proposal, by, why, comment)
    return Imported(dict(Counter(kind for _, kind, _ in seen)), table.unused)


def _subject(book: Gradebook, roster: Roster, row: TableRow, proposal: Proposal) -> str:
    """The id of the row's student, or the name of its group."""
    if not row.student:
        return row.group
    typed = row.student.id
    if not roster.with_account(typed):
        if students.find_group(book, typed, proposal.exercises):
            return typed
        padded = roster.with_id("number", typed.lstrip("0"))  # Excel drops leading zeros
        if padded and names_agree(row.student.name or padded.name, padded.name):
            return padded.id
    return row.find(roster)[0].id


@contextmanager
def _located(row: TableRow) -> Iterator[None]:
    try:
        yield
    except GradeboxError as error:
        where = "" if str(error).startswith(row.where) else f"{row.where}: "
        raise GradeboxError(f"{where}{error}") from None


class _Table:
    """What the columns of one table mean."""

    def __init__(self, book: Gradebook, assignment: str | None, titles: list[str]) -> None:
        self._book, self._assignment = book, assignment
        self.targets = self._targets(assignment)
        known = {squash(title): kind for kind, each in _TITLES.items() for title in each}
        self.kinds = {known[squash(title)] for title in titles if squash(title) in known}
        matches = {t: rulings.match(t, self.targets) for t in titles if squash(t) not in known}
        self.scores = {title: target for title, target in matches.items() if target}
        comments = {squash(f"{title} comment") for title in self.scores}
        self.unused = [t for t, found in matches.items() if not found and squash(t) not in comments]

    def proposals(self, row: TableRow, reason: str) -> list[tuple[Proposal, str]]:
        """The row's rulings, each with its comment. An empty cell gives none."""
        book, comment, found = self._book, row.text(*_TITLES["comment"]), []
        name = row.text(*_TITLES["assignment"]) or self._assignment
        with _located(row):
            for title, target in self.scores.items():
                if (score := row.number(title)) is not None:
                    said = row.text(f"{title} comment") or comment
                    found.append((rulings.score(book, target, score, reason), said))
            if (score := row.number(*_TITLES["score"])) is not None:
                found.append((rulings.score(book, self._scored(row, name), score, reason), comment))
            if until := row.time(*_TITLES["extension"], end_of_minute=True):
                found.append((rulings.extension(book, self._one(name), until.isoformat()), ""))
            if time := row.time(*_TITLES["received"]):
                found.append((rulings.receipt(book, self._one(name), time.isoformat()), ""))
            if (points := row.number(*_TITLES["bonus"])) is not None:
                target = row.text(*_TITLES["exercise"]) or self._one(name)
                found.append((rulings.bonus(book, target, points, reason), ""))
        return found

    def _targets(self, assignment: str | None) -> dict[str, Proposal]:
        worth = find_assignment(self._book, assignment).worth if assignment else None
        targets = rulings.score_targets(self._book).items()
        return {name: each for name, each in targets if not worth or each.exercises[0] in worth}

    def _scored(self, row: TableRow, assignment: str | None) -> str:
        """What a plain `score` column is for."""
        targets = self._targets(assignment)
        if name := row.text(*_TITLES["exercise"]):
            return rulings.match(name, targets) or name
        by_hand = {each.exercises[0] for each in targets.values() if each.kind == "mark"}
        if len(by_hand) != 1:
            raise GradeboxError(f"Head the column with what it is for: {', '.join(targets)}.")
        return by_hand.pop()

    def _one(self, assignment: str | None) -> str:
        names = [assignment] if assignment else [each.name for each in assignments(self._book)]
        if len(names) != 1:
            raise GradeboxError("Say which assignment, with --assignment or in a column.")
        return names[0]
