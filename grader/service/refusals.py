"""Errors whose text a student may read. Any other error may name our files, and is for staff."""

from grader.core.errors import GradeboxError


class Refusal(GradeboxError):
    """What was sent cannot be used."""


class Absent(Refusal):
    """There is no such thing, or it is not theirs to know of."""


class Closed(Refusal):
    """The assignment's rules do not allow it now."""


class Conflict(Refusal):
    """Another tab or another person changed it first."""


class TooFast(Refusal):
    def __init__(self, what: str, seconds: int) -> None:
        super().__init__(f"That is more than {what}. Try again in {seconds:,} s.")
        self.seconds = seconds
