"""The class list, from a spreadsheet or an LMS's grade sheet."""

import csv
from collections.abc import Iterable
from pathlib import Path

from grader.intake.model import Student
from grader.text import decode


class Roster:
    def __init__(self, students: Iterable[Student]) -> None:
        self.students = list(students)


def read_roster(path: Path) -> Roster:
    rows = csv.DictReader(decode(path.read_bytes()).splitlines())
    return Roster(Student(row["id"], row.get("name", "")) for row in rows)
