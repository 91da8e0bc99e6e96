"""Marking by hand on the server, where several people may mark one assignment at once."""

import threading
import time
from collections.abc import Mapping
from typing import NamedTuple

from grader.gradebook import rulings, students
from grader.gradebook.policy import Assignment
from grader.gradebook.record import senders_of
from grader.gradebook.rulings import Ruling
from grader.gradebook.store import Gradebook
from grader.service import access
from grader.service.refusals import Conflict

CLAIM_SECONDS = 15 * 60


class Claims:
    """Whose work each marker has open, so that the next student is one that nobody else has."""

    def __init__(self) -> None:
        self._open: dict[str, tuple[str, str, float]] = {}
        self.lock = threading.RLock()

    def take(self, marker: str, assignment: str, student: str) -> None:
        with self.lock:
            self._open[marker] = assignment, student, time.monotonic()

    def of_others(self, marker: str, assignment: str) -> dict[str, str]:
        """Student -> the marker who has them open."""
        with self.lock:
            return {
                student: other
                for other, (name, student, since) in self._open.items()
                if other != marker and name == assignment
                if time.monotonic() - since < CLAIM_SECONDS
            }


class Pile(NamedTuple):
    """Those who handed something in. A group is there once, under its first member."""

    students: list[str]
    marked: set[str]

    def next_unmarked(self, after: str, taken: Mapping[str, str]) -> str | None:
        place = self.students.index(after) + 1 if after in self.students else 0
        in_turn = self.students[place:] + self.students[:place]
        return next((e for e in in_turn if e not in self.marked and e not in taken), None)


def rubric(assignment: Assignment) -> dict[str, float]:
    """Everything that takes a mark, by its whole name, with its points."""
    return {
        name: points
        for each in assignment.rubrics
        for name, points in (assignment.criteria(each) or {each: assignment.worth[each]}).items()
    }


def pile(book: Gradebook, assignment: Assignment) -> Pile:
    senders = {student for each in assignment.worth for student in senders_of(book, each)}
    groups = students.facts(book, f"group for {next(iter(assignment.rubrics))}")
    firsts: dict[tuple[bool, str], str] = {}
    for each in sorted(senders - access.dropped(book)):
        firsts.setdefault((each in groups, groups.get(each, each)), each)
    given = {(who, target) for who, kind, target, _ in rulings.in_force(book) if kind == "mark"}

    def is_marked(student: str, component: str) -> bool:
        criteria = assignment.criteria(component) or [component]
        return (student, component) in given or all((student, each) in given for each in criteria)

    marked = {e for e in firsts.values() if all(is_marked(e, each) for each in assignment.rubrics)}
    return Pile(list(firsts.values()), marked)


def marks_given(book: Gradebook, assignment: Assignment, student: str) -> dict[str, Ruling]:
    """A mark that names the student outranks their group's."""
    points, ruled = rubric(assignment), rulings.in_force(book, [student]).values()
    return {
        each.target: each.scaled_to(points[each.target])
        for each in sorted(ruled, key=lambda each: not each.team)
        if each.kind == "mark" and each.target in points
    }


def last_change(given: Mapping[str, Ruling]) -> str:
    return max((each.made for each in given.values()), default="")


def save_marks(
    book: Gradebook,
    assignment: Assignment,
    student: str,
    scores: Mapping[str, float],
    comment: str,
    by: str,
    seen: str,
) -> None:
    """For their whole group, if they have one. `seen` is the `last_change` that the marker saw."""
    with book.transaction():
        if last_change(given := marks_given(book, assignment, student)) != seen:
            who = ", ".join(sorted({each.made_by for each in given.values()})) or "Somebody"
            raise Conflict(f"{who} marked this meanwhile. Reload the page to see those marks.")
        group, members = students.teammates(book, student, next(iter(assignment.rubrics)))
        for name, score in scores.items():
            kind, target, value, _, out_of = rulings.score(book, name, score, "")
            for each in members:
                rulings.add(
                    book, Ruling(each, kind, target, value, "", comment, "", by, group, out_of)
                )
