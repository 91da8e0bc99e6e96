"""Adding marks up: a subtotal for each assignment, and the total over them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from grader.gradebook.policy import Assignment

Status = Literal["graded", "missing", "review", "excused"]


@dataclass(slots=True)
class Subtotal:
    """One student's points in one assignment, or in all the exercises that are in none."""

    assignment: Assignment
    status: Status
    score: float  # means nothing while the status is "review"
    out_of: float  # less whatever is excused
    dropped: bool = False  # as one of their lowest
    earned: float = 0.0  # its share of the total, after weights and drops
    weight: float = 0.0  # its share of the total's maximum


def combined(statuses: set[Status]) -> Status:
    order: tuple[Status, ...] = ("review", "graded", "missing", "excused")
    return next((each for each in order if each in statuses), "missing")


def add_up(subtotals: Sequence[Subtotal], weighted: bool, drop_lowest: int) -> tuple[float, float]:
    """The total and its maximum. This also fills in each subtotal's share of them.

    The assignments that could have been dropped share the weight of those that were.
    """

    def weight(each: Subtotal) -> float:
        own = each.assignment.weight
        return own if weighted and own is not None and each.out_of else each.out_of

    def points(each: Subtotal) -> float:
        return each.score * weight(each) / each.out_of if each.out_of else each.score

    for each in subtotals:
        each.earned, each.weight = points(each), weight(each)
    if drop_lowest and all(each.status != "review" for each in subtotals):
        droppable = [each for each in subtotals if each.assignment.droppable and weight(each)]
        droppable.sort(key=lambda each: (round(each.score / each.out_of, 9), -weight(each)))
        if dropped := droppable[: min(drop_lowest, len(droppable) - 1)]:
            kept = droppable[len(dropped) :]
            rate = sum(map(points, kept)) / sum(map(weight, kept))
            for each in dropped:
                each.dropped, each.earned = True, rate * weight(each)
    total, out_of = sum(e.earned for e in subtotals), sum(e.weight for e in subtotals)
    return round(total, 6), round(out_of, 6)
