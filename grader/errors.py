"""The one exception that users are meant to see."""


class GradeboxError(Exception):
    """Says what is wrong and what to do next. The CLI prints it and exits with 2."""
