"""A student's attempts at one exercise: how late each is, and which of them can count."""

from datetime import datetime
from typing import NamedTuple

from grader.core.messages import message
from grader.gradebook.policy import Assignment, Lateness
from grader.gradebook.purposes import Purposes, Role


class RecordedAttempt(NamedTuple):
    """An attempt, with its hand-in and its result under the suite that counts."""

    id: int
    exercise: str
    work: int
    path: str
    time: str | None
    late: bool
    recorded: str
    after: str | None
    blank: bool
    download: int
    team: str
    due: str | None
    unread: str
    result: int | None
    score: float | None

    @property
    def when(self) -> datetime | None:
        return datetime.fromisoformat(self.time) if self.time else None


class Candidate(NamedTuple):
    attempt: RecordedAttempt
    lateness: Lateness

    @property
    def score(self) -> float:
        return self.lateness.applied_to(self.attempt.score or 0.0)


def attempts_of(purposes: Purposes, student: str) -> dict[str, list[RecordedAttempt]]:
    """Exercise -> attempts, oldest first. Those without a time stay in their order of arrival."""
    found: dict[str, list[RecordedAttempt]] = {}
    for fields in purposes.book.db.execute(_ATTEMPTS, (student,)):
        found.setdefault(fields[1], []).append(RecordedAttempt._make(fields))
    for exercise, attempts in found.items():
        if len(attempts) > 1:
            moment = purposes.policy(exercise).moment
            timed = iter(sorted((moment(each.when), each) for each in attempts if each.when))
            attempts[:] = [next(timed)[1] if each.time else each for each in attempts]
    return found


def without_teammates_files(
    purposes: Purposes, attempts: list[RecordedAttempt]
) -> list[RecordedAttempt]:
    """A group's upload can hold one member's own work for another assignment."""
    return [
        each
        for each in attempts
        if not each.team
        or purposes.role(each.download, each.exercise) == "own"
        or not purposes.came_separately(each.exercise, each.download)
    ]


def candidates(
    purposes: Purposes, attempts: list[RecordedAttempt], extension: datetime | None
) -> list[Candidate]:
    """The attempts of which the best one counts. On a tie, the last of them does."""
    exercise = attempts[0].exercise
    policy = purposes.policy(exercise)
    if len(attempts) == 1 and not (policy.due or attempts[0].late or attempts[0].unread):
        return [Candidate(attempts[0], ON_TIME)]
    roles = {each.id: purposes.role(each.download, exercise) for each in attempts}
    proper = [each for each in attempts if roles[each.id] != "old"]
    old = [each for each in attempts if roles[each.id] == "old"]
    in_lms = [datetime.fromisoformat(e.due) for e in attempts if e.due and roles[e.id] == "own"]
    extension = extension or max(map(policy.moment, in_lms), default=None)

    first: dict[int, Candidate] = {}  # work that is handed in again unchanged keeps its first time
    for each in proper + old:
        if roles[each.id] != "old" or each.time or each.late:
            lateness = _lateness(policy, each, roles[each.id], extension)
        elif proper:
            lateness = policy.lateness(None, True, extension)
        elif purposes.came_separately(exercise, each.download):
            lateness = policy.unknown(message("with_later_work"))
        else:
            lateness = ON_TIME
        first.setdefault(each.work, Candidate(each, lateness))

    def can_earn(each: RecordedAttempt) -> bool:
        return not each.blank and first[each.work].lateness.penalty != 1

    if any(map(can_earn, attempts)):
        proper, old = list(filter(can_earn, proper)), list(filter(can_earn, old))
    if proper:  # old work may raise the mark, but never holds it up
        usable = [first[each.work] for each in old]
        old = [a for a, late in usable if a.score is not None and late.penalty is not None]
    return [first[each.work] for each in old + (proper if policy.counts == "best" else proper[-1:])]


def _lateness(
    policy: Assignment, attempt: RecordedAttempt, role: Role, extension: datetime | None
) -> Lateness:
    flagged = attempt.late and role != "early"  # the LMS's flag is about an earlier deadline
    lateness = policy.lateness(attempt.when, flagged, extension, attempt.after)
    if attempt.unread and (not attempt.time or (lateness.penalty and not extension)):
        return policy.unknown(message("time_unread", text=attempt.unread))
    return lateness


ON_TIME = Lateness()
_ATTEMPTS = """
SELECT a.id, a.exercise, a.work, a.path, coalesce(a.received, h.time), h.late, h.recorded, a.after,
       a.blank, h.download, h.team, h.due, iif(a.received IS NULL, h.unread, ''), r.id, r.score
FROM handins h CROSS JOIN attempts a ON a.handin = h.id
LEFT JOIN exercises e ON e.id = a.exercise
LEFT JOIN results r ON r.id = (
    SELECT max(id) FROM results
    WHERE exercise = a.exercise AND work = a.work AND version = e.version)
WHERE h.student = ? ORDER BY a.id
"""
