"""Bringing a gradebook from an older format up to the present one."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import datetime
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from grader.gradebook.policy import Assignment


def run_script(db: sqlite3.Connection, script: str) -> None:
    """Like `executescript`, but that would commit the open transaction."""
    for statement in script.split(";\n"):
        db.execute(statement)


def _from_format_1(db: sqlite3.Connection) -> None:
    """Format 1 had no hand-ins. Each attempt becomes one, in a way that moves no mark."""
    run_script(db, Path(__file__).with_name("format1_to_2.sql").read_text())
    for attempt, later in _sent_along(db):
        db.execute(
            """UPDATE handins SET download = (SELECT download FROM handins WHERE id = ?)
               WHERE id = ?""",
            (later, attempt),
        )
    db.execute("DROP TABLE old_attempts")


def _sent_along(db: sqlite3.Connection) -> Iterator[tuple[int, int]]:
    """Format 1 did not let late work lower a mark if it came with a later assignment's.

    Yields the id of each such attempt, and of the later assignment's.
    """
    stored = (Assignment.from_json(body) for (body,) in db.execute("SELECT body FROM assignments"))
    policies = {name: each for each in stored if each.due for name in each.worth}
    query = "SELECT student, target, value FROM rulings WHERE kind = 'extension' ORDER BY id"
    extensions = {(who, name): value for who, name, value in db.execute(query)}
    query = """SELECT student, exercise, id, work, coalesce(received, time), late, recorded
               FROM old_attempts ORDER BY student, id"""
    for student, rows in groupby(db.execute(query).fetchall(), key=lambda row: row[0]):
        attempts = [_OldAttempt(*row[1:]) for row in rows if row[1] in policies]
        for exercise in {each.exercise for each in attempts}:
            policy, own = policies[exercise], [e for e in attempts if e.exercise == exercise]
            if all(each.time for each in own):
                own.sort(key=lambda each: policy.moment(datetime.fromisoformat(each.time)))
            until = _time(extensions.get((student, policy.name)))
            later = {
                (each.recorded, each.time): each.id
                for each in attempts
                if (due := policies[each.exercise].due) and policy.due and due > policy.due
            }
            for each in reversed(own[1:]):
                first = next(other for other in own if other.work == each.work)
                penalty = policy.lateness(_time(first.time), first.late, until).penalty
                if penalty and (each.recorded, each.time) in later:
                    yield each.id, later[each.recorded, each.time]
                elif penalty != 1:
                    break


class _OldAttempt(NamedTuple):
    exercise: str
    id: int
    work: int
    time: str
    late: bool
    recorded: str


def _time(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None


# Each step takes a gradebook from the format that is its key to the next one.
STEPS: dict[int, Callable[[sqlite3.Connection], None]] = {1: _from_format_1}
FORMAT = max(STEPS) + 1


def migrate(path: Path, db: sqlite3.Connection) -> None:
    """Back up the file, then run the steps. The caller holds one transaction around it all."""
    found = db.execute("PRAGMA user_version").fetchone()[0]
    if found == FORMAT:  # another process got there first
        return
    backup, number = path.with_name(f"{path.name}-format{found}.bak"), 1
    while backup.exists():
        number += 1
        backup = path.with_name(f"{path.name}-format{found}-{number}.bak")
    backup.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(backup)) as copy:
            source.backup(copy)
    except BaseException:
        backup.unlink()
        raise
    for step in range(found, FORMAT):
        STEPS[step](db)
    db.execute(f"PRAGMA user_version = {FORMAT}")
