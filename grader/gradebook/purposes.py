"""Which assignment each download was for, and which exercises the class has been asked for."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from datetime import UTC, datetime
from typing import Literal, NamedTuple

from grader.gradebook.assignments import assignments
from grader.gradebook.policy import NO_POLICY, Assignment
from grader.gradebook.store import Gradebook, now

# How a file relates to its hand-in: it is what the hand-in was for, it belongs to a later
# assignment, or it is older work that came along.
Role = Literal["own", "early", "old"]
_NOT_YET = "~"  # sorts after every time


class Purpose(NamedTuple):
    """A row of the `downloads` table."""

    id: int
    path: str
    digest: str
    exercises: list[str]
    named: bool  # by staff, with -a or -e
    recorded: str


class Purposes:
    def __init__(self, book: Gradebook) -> None:
        self.book = book
        self.policies = {name: each for each in assignments(book) for name in each.worth}
        self.downloads = {
            row[0]: Purpose(row[0], row[1], row[2], json.loads(row[3]), *row[4:])
            for row in book.db.execute("SELECT * FROM downloads ORDER BY id")
        }
        self._own = {each.id: self._covered(each) for each in self.downloads.values()}
        self._mostly_own: dict[str, bool] = {}
        self.collected: dict[str, str] = {}  # exercise -> when a download was first for it
        for each in sorted(self.downloads.values(), key=lambda each: each.recorded, reverse=True):
            self.collected |= dict.fromkeys(self._own[each.id], each.recorded)

    def policy(self, exercise: str) -> Assignment:
        return self.policies.get(exercise, NO_POLICY)

    def with_assignments(self, exercises: Iterable[str]) -> set[str]:
        """These exercises, and the rest of their assignments."""
        return {other for each in exercises for other in self.policy(each).worth or [each]}

    def by_hand(self, exercises: Iterable[str]) -> list[str]:
        return sorted(each for each in exercises if each in self.policy(each).rubrics)

    def role(self, download: int, exercise: str) -> Role:
        own = self._own[download]
        if exercise in own:
            return "own"
        due, other = self.policy(exercise).due, self._last_due(own)
        if due and other:
            return "early" if due > other else "old"
        since = self.collected.get(exercise) or (due.isoformat() if due else _NOT_YET)
        return "old" if since < self.downloads[download].recorded else "early"

    def came_separately(self, exercise: str, download: int) -> bool:
        """Whether the class handed the exercise in apart from this download.

        If not, the download is such as a folder of the whole term's work, which is not late.
        """
        if self.collected.get(exercise, _NOT_YET) < self.downloads[download].recorded:
            return True
        if exercise not in self._mostly_own:
            query = """SELECT student, download FROM handins h JOIN attempts ON handin = h.id
                       WHERE exercise = ?"""
            rows = self.book.db.execute(query, (exercise,)).fetchall()
            own = {student for student, each in rows if exercise in self._own[each]}
            self._mostly_own[exercise] = 2 * len(own) >= len({student for student, _ in rows})
        return self._mostly_own[exercise]

    def infer(self, senders: Mapping[str, Collection[str]]) -> list[str]:
        """What a download is for: the newest work that half of its senders have in it.

        Work that is not due yet gives way to work that is due and has had no download.
        """
        by_assignment: dict[frozenset[str], set[str]] = defaultdict(set)
        for exercise, students in senders.items():
            by_assignment[frozenset(self.with_assignments([exercise]))].update(students)
        most = max(map(len, by_assignment.values()), default=0)
        common = [e for each, who in by_assignment.items() if 2 * len(who) >= most for e in each]
        if any(self._is_overdue(e) and e not in self.collected for e in common):
            common = [e for e in common if not self._is_ahead(e)]
        first_seen = {e: self.collected.get(e, _NOT_YET) for e in self._due_last(common)}
        return sorted(e for e, when in first_seen.items() if when == max(first_seen.values()))

    def asked_for(self) -> set[str]:
        """The exercises that count in everybody's total."""
        query = """SELECT exercise, count(DISTINCT student) FROM attempts
                   JOIN handins ON handins.id = handin WHERE NOT blank GROUP BY exercise"""
        senders: dict[str, int] = dict(self.book.db.execute(query))
        senders = {e: n for e, n in senders.items() if e in self.collected or not self._is_ahead(e)}
        most = max(senders.values(), default=0)
        query = "SELECT DISTINCT target FROM rulings WHERE kind = 'mark'"
        marked = {target for (target,) in self.book.db.execute(query)}
        return self.with_assignments(
            [
                *(e for each in self.downloads.values() if each.named for e in each.exercises),
                *(e for e in [*senders, *self.collected] if 2 * senders.get(e, 0) >= most),
                *(e for e in self.collected if self._is_overdue(e)),
                *(e for e, each in self.policies.items() if marked & {e, *each.criteria(e)}),
            ]
        )

    def reads_of(self, path: str, digest: str) -> list[Purpose]:
        return [e for e in self.downloads.values() if (e.path, e.digest) == (path, digest)]

    def record(
        self, path: str, digest: str, exercises: list[str], named: bool, correct: bool = False
    ) -> Purpose:
        """Add a download. With `correct`, this replaces what it was inferred to be for."""
        reads = self.reads_of(path, digest)
        same = [each for each in reads if each.exercises == exercises]
        wrong = (
            each
            for each in reads
            if not each.named and (correct or (named and self._is_next_work(each, exercises)))
        )
        old = next(iter(same or wrong), None)
        if old and old.exercises == exercises and old.named >= named:
            return old
        recorded = old.recorded if old else now()
        added = self.book.db.execute(
            "REPLACE INTO downloads VALUES (?, ?, ?, ?, ?, ?)",
            (old and old.id, path, digest, json.dumps(exercises), named, recorded),
        )
        new = Purpose(added.lastrowid or 0, path, digest, exercises, named, recorded)
        self.downloads[new.id], self._own[new.id] = new, self._covered(new)
        return new

    def _is_next_work(self, download: Purpose, exercises: list[str]) -> bool:
        """Whether a download that was taken for a repeat of older work is for these instead."""
        own = self._own[download.id]
        is_repeat = all(self.collected.get(e, _NOT_YET) < download.recorded for e in own)
        return is_repeat and all(self.role(download.id, e) == "early" for e in exercises)

    def _is_overdue(self, exercise: str) -> bool:
        return bool(self.policy(exercise).due) and not self._is_ahead(exercise)

    def _is_ahead(self, exercise: str) -> bool:
        due = self.policy(exercise).due
        return due is not None and due > datetime.now(UTC)

    def _covered(self, download: Purpose) -> set[str]:
        """Assignments can be defined after grading, so this uses them as they are now."""
        exercises = self.with_assignments(download.exercises)
        return exercises if download.named else self._due_last(exercises)

    def _last_due(self, exercises: Iterable[str]) -> datetime | None:
        return max(filter(None, (self.policy(each).due for each in exercises)), default=None)

    def _due_last(self, exercises: Collection[str]) -> set[str]:
        last = self._last_due(exercises)
        return {each for each in exercises if self.policy(each).due in (None, last)}
