"""Bringing a gradebook from an older format up to the present one."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path


def run_script(db: sqlite3.Connection, script: str) -> None:
    """Like `executescript`, but that would commit the open transaction."""
    for statement in script.split(";\n"):
        db.execute(statement)


def _from_format_1(db: sqlite3.Connection) -> None:
    # Format 1 also listed a file as left out when a later run graded other exercises only.
    db.execute(
        """DELETE FROM other_files WHERE reason LIKE '%not being graded'
           AND (student, download, path) IN (SELECT student, download, path FROM attempts)"""
    )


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
