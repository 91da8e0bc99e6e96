"""What failing calls have in common, and what an exception means, in a learner's words.

Each clue states something that was seen, so none can be false.
"""

import contextlib
import re
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from grader.core.messages import Text, message
from grader.judge.assertions import Mismatch
from grader.judge.calls import Call
from grader.judge.compare import Tolerance, difference
from grader.judge.fixtures import FailedCase, SolutionRaised
from grader.judge.formatting import brief
from grader.judge.scoring import Outcomes, smallest
from grader.sandbox import wire

SIGNS = ("first_not_finite", "entries_shared", "argument_changed")
LEAST_CASES = 3  # different ones, before a pattern is more than a coincidence
_CLOSE = Tolerance(1e-4, 1e-9)
# An exception's class, a pattern in Python's own message, and our message id.
_EXCEPTIONS = [
    ("UnboundLocalError", "", "about_unbound"),
    ("NameError", "", "about_name"),
    ("IndexError", "pop from|empty", "about_empty"),
    ("IndexError", "too many indices|scalar", "about_dimensions"),
    ("IndexError", "", "about_index"),
    ("KeyError", "", "about_key"),
    ("ZeroDivisionError", "", "about_zero"),
    ("RecursionError", "", "about_recursion"),
    ("OverflowError", "", "about_overflow"),
    ("RuntimeError", "changed size", "about_changed_size"),
    ("TypeError|AttributeError", "NoneType", "about_none"),
    ("TypeError", "not callable", "about_not_callable"),
    ("TypeError", "not subscriptable|not iterable|has no len", "about_not_a_collection"),
    ("TypeError", "unhashable", "about_unhashable"),
    ("TypeError", "indices must be|interpreted as an integer", "about_whole_number"),
    ("TypeError", "item assignment", "about_immutable"),
    ("TypeError", "positional argument|keyword argument", "about_argument_count"),
    (
        "TypeError",
        "unsupported operand|concatenate|not supported between|multiply seq",
        "about_types",
    ),
    ("AttributeError", "", "about_attribute"),
    ("ValueError", "broadcast|mismatch in its core|not aligned|reshape", "about_shapes"),
    ("ValueError", "truth value", "about_truth_value"),
    ("ValueError", "unpack", "about_unpacking"),
    ("ValueError", "empty|zero-size", "about_empty"),
    ("ValueError", "math domain|expected a (positive|nonnegative)", "about_domain"),
]

Pair = tuple[Any, Any]  # what was returned, and what was expected


def from_outcomes(outcomes: Outcomes) -> list[Text]:
    cases = [case for _, failed in outcomes for case in failed]
    calls = [case.call for case in cases if case.call]
    found = [_about_exception(smallest(cases))]
    some_passed = any(not failed for _, failed in outcomes)
    if some_passed and len(calls) == len(cases) and all(map(_has_empty_argument, calls)):
        found.append(message("only_empty_input"))
    pairs = {case.call.request.arguments: _pair(case) for case in cases if case.call}
    if len(pairs) >= LEAST_CASES and all(pairs.values()):
        found.append(next(_patterns([pair for pair in pairs.values() if pair]), ""))
    return [clue for clue in found if clue]


def is_not_finite(case: FailedCase) -> bool:
    with contextlib.suppress(wire.WireError):
        return bool(case.call and re.search(r"\b(nan|inf)\b", brief(wire.decode(case.call.data))))
    return False


def _about_exception(case: FailedCase) -> Text:
    raised = case.call.raised if case.call and isinstance(case.error, SolutionRaised) else None
    if raised and isinstance(raised.message, str) and raised.frames:
        for classes, pattern, name in _EXCEPTIONS:
            if raised.type in classes.split("|") and re.search(pattern, raised.message):
                return message("on_line", line=raised.frames[-1][1], meaning=message(name))
    return ""


def _has_empty_argument(call: Call) -> bool:
    args, _ = call.request.unpack()
    return any(hasattr(each, "__len__") and not len(each) for each in args)


def _pair(case: FailedCase) -> Pair | None:
    error = case.error
    is_whole_answer = isinstance(error, Mismatch) and case.call and error.actual is case.call.value
    if not (isinstance(error, Mismatch) and is_whole_answer and error.relation == "=="):
        return None
    if isinstance(error.actual, dict) and isinstance(error.expected, dict):
        if error.actual.keys() != error.expected.keys():
            return None
        return [error.actual[key] for key in error.expected], list(error.expected.values())
    return error.actual, error.expected


def _patterns(pairs: list[Pair]) -> Iterator[Text]:
    def holds(mend: Callable[[Any, Any], Pair]) -> bool:
        with contextlib.suppress(Exception), np.errstate(all="ignore"):
            return not any(difference(*mend(*pair), _CLOSE) for pair in pairs)
        return False

    def numbers(value: Any) -> Any:
        if np.asarray(value).dtype.kind not in "iuf":
            raise TypeError
        return np.asarray(value, float)

    if holds(lambda got, wanted: (got[::-1], wanted)):
        yield message("all_reversed")
    if holds(lambda got, wanted: (np.transpose(got), wanted)):
        yield message("all_transposed")
    if len({brief(wanted) for _, wanted in pairs}) < LEAST_CASES:
        return
    if holds(lambda got, wanted: (-numbers(got), wanted)):
        yield message("all_negated")
    with contextlib.suppress(Exception), np.errstate(all="ignore"):
        first, right = (numbers(each).ravel() for each in pairs[0])
        at = np.abs(right).argmax()
        factor, offset = float(first[at] / right[at]), float(first[at] - right[at])
        if holds(lambda got, wanted: (numbers(got) / factor, wanted)):
            yield message("all_times", factor=f"{factor:.4g}")
        if holds(lambda got, wanted: (numbers(got) - offset, wanted)):
            yield message("all_offset", offset=f"{offset:+.4g}")
    if holds(lambda got, wanted: (numbers(got) / numbers(got).sum(axis=-1, keepdims=True), wanted)):
        yield message("not_normalised")
    if all(hasattr(wanted, "__len__") for _, wanted in pairs) and any(len(w) > 2 for _, w in pairs):
        if holds(lambda got, wanted: (got, wanted[:-1])) or holds(lambda g, w: (g, w[1:])):
            yield message("one_too_few")
        if holds(lambda got, wanted: (got[:-1], wanted)) or holds(lambda g, w: (g[1:], w)):
            yield message("one_too_many")
        if holds(lambda g, w: (g[1:], w[:-1])) or holds(lambda g, w: (g[:-1], w[1:])):
            yield message("all_shifted")
