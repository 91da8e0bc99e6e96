"""Comparing two of a solution's objects, as in `Fraction(1, 2) + half == Fraction(1, 1)`.

Right solutions store the same value in different ways, so only their own `__eq__` can tell. Its
yes is believed only if it also says no to a decoy: an object made from other arguments.
"""

import contextlib
import itertools
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from grader.core.messages import message
from grader.judge.assertions import Mismatch
from grader.judge.exceptions import SolutionRaised

MAX_DECOYS = 12


def are_equal(session: Any, first: Any, second: Any) -> bool:
    if session.apply("eq", first, second) is not True:
        return False
    with session.unrecorded():
        decoys = _decoys(session, second, first)
        for decoy in itertools.chain([next(decoys, "something else")], decoys):
            if not any(_says_equal(session, each, decoy) for each in (first, second)):
                return True
    raise Mismatch(message("equal_to_all", type=type(first).__name__))


def _says_equal(session: Any, handle: Any, decoy: Any) -> bool:
    try:
        return session.apply("eq", handle, decoy) is True
    except Exception as error:
        if not isinstance(error, SolutionRaised):
            raise
        return False


def _decoys(session: Any, *handles: Any) -> Iterator[Any]:
    """From the arguments that made these objects, or else the last few of their class."""
    origins = [vars(handle)["__made_by__"] for handle in handles if "__made_by__" in vars(handle)]
    origins += [each for each in session.constructions if isinstance(handles[0], each[0])]
    for kind, args, kwargs in origins:
        changes = [(each, kwargs) for each in _with_one_changed(list(args))]
        changes += [(args, each) for each in _with_one_changed(kwargs)]
        for other_args, other_kwargs in changes[:MAX_DECOYS]:
            with contextlib.suppress(Exception):  # the class may refuse them
                yield kind(*other_args, **other_kwargs)


def _with_one_changed(values: Any) -> Iterator[Any]:
    for place in list(values if isinstance(values, dict) else range(len(values)))[:4]:
        for other in _others(values[place]):
            changed = values.copy()
            changed[place] = other
            yield changed


def _others(value: Any) -> Iterator[Any]:
    if isinstance(value, bool):
        yield not value
    elif isinstance(value, str):
        yield from (value + "1", value[1:] or "a")
    elif type(value) in (list, tuple, set, frozenset):
        items = list(value)
        shorter = [items[1:], []] if items else [[1]]
        yield from map(type(value), itertools.chain(shorter, _with_one_changed(items)))
    elif isinstance(value, dict):
        yield {} if value else {"a": "a"}
    elif isinstance(value, int | float | complex | Fraction | Decimal | np.number | np.ndarray):
        with contextlib.suppress(TypeError):
            yield from (value + 1, value * 2 + 3)
