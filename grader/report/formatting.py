"""How marks are worded, the same in every report."""

from grader.gradebook.marks import Mark, Status, StudentMarks

STATUS: dict[Status, str] = {
    "graded": "graded",
    "missing": "nothing handed in",
    "review": "needs a look",
    "excused": "excused",
}


def number(value: float | None, places: int = 2) -> str:
    return "" if value is None else f"{value:.{places}f}".rstrip("0").rstrip(".")


def count(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def cell(mark: Mark) -> float | str:
    """A score or, so that nothing else is taken for a zero, the word for why there is none."""
    return mark.status if mark.score is None else mark.score


def comment(row: StudentMarks) -> str:
    """A line that the student may read beside their total."""
    said = []
    for mark in row.marks:
        if mark.score is None:
            said.append(f"{mark.exercise.id}: {STATUS[mark.status]}")
            continue
        why = mark.override.comment if mark.override else mark.lateness.label
        score = f"{number(mark.score)}/{number(mark.exercise.points)}"
        said.append(f"{mark.exercise.id}: {score}" + (f" ({why})" if why else ""))
    return "; ".join(said)
