"""Drawing cases of several kinds at once, so that every kind occurs on every seed."""

from collections.abc import Callable
from itertools import product
from typing import Any


def draw_grid(
    draw: Callable[..., Any], make: Callable[..., Any], count: int, /, **options: Any
) -> Any:
    """Like `draw`, with `count` cases for each combination of the options that are lists."""
    choices = [value if isinstance(value, list) else [value] for value in options.values()]
    cases: Any = []
    for combination in product(*choices):
        cases = cases + draw(make, count, **dict(zip(options, combination, strict=True)))
    return cases
