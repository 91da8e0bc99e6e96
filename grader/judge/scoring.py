"""How a part's tests become its score."""

from collections.abc import Iterable, Sequence

from grader.judge.collection import Test
from grader.judge.fixtures import FailedCase

PUBLIC_SHARE = 0.25
CORNER_SHARE = 0.2  # the most that corners and conventions together can cost

Outcomes = Sequence[tuple[Test, list[FailedCase]]]


def share_earned(outcomes: Outcomes) -> float:
    public = [(test.is_ordinary, not failed) for test, failed in outcomes if not test.hidden]
    hidden = [(test.is_ordinary, not failed) for test, failed in outcomes if test.hidden]
    return PUBLIC_SHARE * public_share(public) + (1 - PUBLIC_SHARE) * hidden_share(hidden)


def public_share(tests: Iterable[tuple[bool, bool]]) -> float:
    """From (is ordinary, passed). All ordinary tests must pass, so that no constant earns any."""
    tests = list(tests)
    return hidden_share(tests) if all(passed for ordinary, passed in tests if ordinary) else 0.0


def hidden_share(tests: Iterable[tuple[bool, bool]]) -> float:
    """The ordinary tests count equally. A corner earns nothing itself, but failing it costs."""
    tests = list(tests)
    ordinary = [passed for is_ordinary, passed in tests if is_ordinary]
    missed = [not passed for is_ordinary, passed in tests if not is_ordinary]
    return _mean(ordinary) * (1 - CORNER_SHARE * _mean(missed))


def _mean(values: list[bool]) -> float:
    return sum(values) / len(values) if values else 0.0


def has_failed(outcomes: Outcomes) -> bool:
    return any(failed for _, failed in outcomes)


def smallest(cases: list[FailedCase]) -> FailedCase:
    return min(cases, key=lambda case: case.size)
