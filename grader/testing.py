"""What suites and mistake lists import. See docs/authoring.md and docs/suites.md."""

from collections.abc import Callable, Iterable, Sequence
from itertools import product
from typing import Any, TypeVar

from grader.judge.assertions import as_array
from grader.judge.compare import close_to
from grader.judge.effects import console_of, run_script, watch_arguments

__all__ = [
    "as_array",
    "close_to",
    "console_of",
    "existing_tests",
    "mistake",
    "part",
    "run_script",
    "watch_arguments",
]

F = TypeVar("F", bound=Callable[..., Any])


def part(
    name: str, *, corner: bool | str = False, convention: bool | str = False
) -> Callable[[F], F]:
    """Says which part of the exercise a test grades.

    A `corner` is a rare input, such as an empty list. A `convention` is a choice that the stub
    fixes and a textbook leaves open, such as who wins a tie. Together they cost at most a fifth.
    Give one a name, as in `corner="ties"`, if several parts test it. It then costs only once.
    """

    def mark(test: F) -> F:
        kind = "corner" if corner else "convention" if convention else "ordinary"
        shared = corner or convention
        vars(test).update(part=name, kind=kind, corner=shared if isinstance(shared, str) else "")
        return test

    return mark


def existing_tests(suite: str, file: str, module: str, exports: Sequence[str] = ()) -> Any:
    """The pytest or unittest file `tests/<file>` beside `suite`, which imports `module`.

    `gradebox new exercise --tests` writes the suite that uses this.
    """
    from grader.judge.existing_tests import ExistingTests  # unittest is slow to import

    return ExistingTests(suite, file, module, exports)


def mistake(
    replaces: str, like: Callable[..., Any] | None = None, **forms: Iterable[Any]
) -> Callable[[F], F]:
    """Marks a wrong variant of the reference's function or `Class.method`.

    Its docstring is what the student reads. `like` makes it another form of an earlier mistake.
    `order=["a", "b"]` makes a form for each value of the variant's keyword parameter `order`.
    """

    def mark(variant: F) -> F:
        settings = [dict(zip(forms, each, strict=True)) for each in product(*forms.values())]
        vars(variant).update(replaces=replaces, like=like or variant, settings=settings)
        return variant

    return mark
