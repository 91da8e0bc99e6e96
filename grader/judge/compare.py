"""The one comparator that decides grades: strict about shape, lenient about type."""

import cmath
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from grader.judge.formatting import brief

_NUMBER = (float, int, Fraction, complex, np.number, np.bool_)
_WHOLE = (int, np.integer)
_SEQUENCE = (list, tuple, np.ndarray)
_SET = (set, frozenset)


class Tolerance(NamedTuple):
    """The defaults let float32 arithmetic pass."""

    rel: float = 1e-5
    abs: float = 1e-6


DEFAULT = Tolerance()


class Difference:
    """Where two values first differ. Put into words only if someone will read it."""

    def __init__(self, words: Callable[[], str]) -> None:
        self.words = words
        self.path: list[object] = []

    def __str__(self) -> str:
        place = "".join(f"[{brief(step)}]" for step in reversed(self.path))
        return f"at {place}: {self.words()}" if place else self.words()

    def within(self, step: object) -> "Difference":
        self.path.append(step)
        return self


class close_to:
    """Equal to whatever has the shape of `expected` and numbers within the tolerance."""

    __array_ufunc__ = None  # makes `array == close_to(...)` ask us, and not broadcast
    __hash__ = None  # type: ignore[assignment]

    def __init__(self, expected: Any, rel: float = DEFAULT.rel, abs: float = DEFAULT.abs) -> None:
        self.expected = expected
        self.tolerance = Tolerance(rel, abs)

    def __eq__(self, actual: object) -> bool:
        return difference(actual, self.expected, self.tolerance) is None

    def __repr__(self) -> str:
        return brief(self.expected)


def difference(actual: Any, expected: Any, tolerance: Tolerance = DEFAULT) -> Difference | None:
    if type(actual) is float and type(expected) is float:
        if abs(actual - expected) <= tolerance.abs:
            return None
    elif isinstance(expected, close_to):
        return difference(actual, expected.expected, expected.tolerance)
    if isinstance(actual, np.ndarray) and not actual.ndim:
        actual = actual.item()
    if isinstance(expected, np.ndarray) and not expected.ndim:
        expected = expected.item()

    if isinstance(expected, _NUMBER):
        if not isinstance(actual, _NUMBER):
            return _wrong_kind(actual, expected)
        same = _close(actual, expected, tolerance)
    elif isinstance(expected, _SEQUENCE):
        if not isinstance(actual, _SEQUENCE):
            return _wrong_kind(actual, expected)
        return _sequence_difference(actual, expected, tolerance)
    elif isinstance(expected, dict):
        if not isinstance(actual, dict):
            return _wrong_kind(actual, expected)
        return _members_difference(actual.keys(), expected.keys(), "the key ") or _first(
            ((key, actual[key], value) for key, value in expected.items()), tolerance
        )
    elif isinstance(expected, _SET):
        return _set_difference(actual, expected)
    else:
        same = not isinstance(actual, np.ndarray) and bool(actual == expected)
    if same:
        return None
    return Difference(lambda: f"{brief(actual, 8)} should be {brief(expected, 8)}")


def _close(actual: Any, expected: Any, tolerance: Tolerance) -> bool:
    if actual == expected:
        return True
    try:
        found, wanted = complex(actual), complex(expected)
    except OverflowError:
        return False
    if not (cmath.isfinite(found) and cmath.isfinite(wanted)):
        return cmath.isnan(found) and cmath.isnan(wanted)
    if isinstance(expected, _WHOLE) and tolerance.rel == DEFAULT.rel and found.real.is_integer():
        return abs(int(actual.real) - int(expected)) + abs(found.imag) <= tolerance.abs
    return abs(found - wanted) <= max(tolerance.abs, tolerance.rel * abs(wanted))


def _sequence_difference(actual: Any, expected: Any, tolerance: Tolerance) -> Difference | None:
    if isinstance(actual, np.ndarray) and isinstance(expected, np.ndarray):
        if actual.shape != expected.shape and (len(actual) or len(expected)):
            return Difference(lambda: f"the shape is {actual.shape}, not {expected.shape}")
        if actual.size and actual.dtype.kind == expected.dtype.kind == "f":
            room = np.maximum(tolerance.abs, tolerance.rel * np.abs(expected))
            if np.isfinite(room).all() and (np.abs(actual - expected) <= room).all():
                return None
    if len(actual) != len(expected):
        return Difference(lambda: f"the length is {len(actual)}, not {len(expected)}")
    pairs = (each.tolist() if isinstance(each, np.ndarray) else each for each in (actual, expected))
    return _first(zip(range(len(actual)), *pairs, strict=True), tolerance)


def _first(triples: Any, tolerance: Tolerance) -> Difference | None:
    for step, actual, expected in triples:
        if found := difference(actual, expected, tolerance):
            return found.within(step)
    return None


def _set_difference(actual: Any, expected: Any) -> Difference | None:
    if not isinstance(actual, (*_SET, *_SEQUENCE)):
        return _wrong_kind(actual, expected)
    members = set(map(_hashable, actual))
    if len(members) < len(actual):
        return Difference(lambda: "a member is listed twice")
    return _members_difference(members, expected, "")


def _hashable(value: Any) -> Any:
    if isinstance(value, _SEQUENCE):
        return tuple(map(_hashable, value))
    return frozenset(value) if isinstance(value, set) else value


def _members_difference(actual: Any, expected: Any, noun: str) -> Difference | None:
    if missing := expected - actual:
        return Difference(lambda: f"{noun}{min(map(brief, missing))} is missing")
    if extra := actual - expected:
        return Difference(lambda: f"{noun}{min(map(brief, extra))} should not be there")
    return None


def _wrong_kind(actual: Any, expected: Any) -> Difference:
    return Difference(lambda: f"this is {_kind(actual)}, not {_kind(expected)}")


def _kind(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return f"an array of shape {value.shape}"
    if isinstance(value, list | tuple):
        return f"a {type(value).__name__} of length {len(value)}"
    if isinstance(value, bool | np.bool_):
        return "a truth value"
    if isinstance(value, _NUMBER):
        return "a single number"
    return "None" if value is None else f"a {type(value).__name__}"
