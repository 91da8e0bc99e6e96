"""What suites and mistake lists import. See docs/authoring.md."""

from collections.abc import Callable, Iterable
from itertools import product
from typing import Any, TypeVar

from grader.judge.assertions import as_array
from grader.judge.compare import close_to

__all__ = ["as_array", "close_to", "mistake", "part"]

F = TypeVar("F", bound=Callable[..., Any])


def part(name: str, *, corner: bool = False, convention: bool = False) -> Callable[[F], F]:
    """Says which part of the exercise a test grades.

    A `corner` is a rare input, such as an empty list. A `convention` is a choice that the stub
    fixes and a textbook leaves open, such as who wins a tie. Together they cost at most a fifth.
    """

    def mark(test: F) -> F:
        kind = "corner" if corner else "convention" if convention else "ordinary"
        vars(test).update(part=name, kind=kind)
        return test

    return mark


def mistake(
    replaces: str, like: Callable[..., Any] | None = None, **forms: Iterable[Any]
) -> Callable[[F], F]:
    """Marks a wrong variant of the reference's function `replaces`.

    Its docstring is what the student reads. `like` makes it another form of an earlier mistake.
    `order=["a", "b"]` makes a form for each value of the variant's keyword parameter `order`.
    """

    def mark(variant: F) -> F:
        settings = [dict(zip(forms, each, strict=True)) for each in product(*forms.values())]
        vars(variant).update(replaces=replaces, like=like or variant, settings=settings)
        return variant

    return mark
