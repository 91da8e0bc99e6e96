"""The outcome of grading each student's work."""

from dataclasses import dataclass
from typing import Literal

# Without --force, nbgrader skips held work, since it is in autograded/.
USE_NBGRADER = "`nbgrader autograde --force --student ID`"


class Held(Exception):
    """This work cannot be given a fair score here, and needs a person."""


@dataclass(frozen=True)
class Outcome:
    student: str
    status: Literal["graded", "skipped", "held"]
    notes: tuple[str, ...] = ()
    score: float = 0  # as the gradebook has it, after manual grades and late penalties
    max_score: float = 0
    to_review: int = 0  # cells that wait for a manual grade

    def lines(self) -> list[str]:
        result = f"{self.score:g} / {self.max_score:g}" if self.status == "graded" else self.status
        review = f"  ({self.to_review} to grade by hand)" if self.to_review else ""
        return [f"{self.student}  {result}{review}", *(f"    {note}" for note in self.notes)]
