"""How a part's tests become its score."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from grader.core.course import Part
from grader.judge.collection import Test
from grader.judge.fixtures import FailedCase

PUBLIC_SHARE = 0.25
CORNER_SHARE = 0.2  # the most that corners and conventions together can cost

Outcomes = Sequence[tuple[Test, list[FailedCase]]]


class Scores(NamedTuple):
    earned: dict[Part, float]
    # Each part that was spared a corner, with the part that pays for it.
    spared: list[tuple[Part, Part]]


def scores(outcomes: Mapping[Part, Outcomes]) -> Scores:
    """A corner that several parts miss is charged only where it costs most.

    If the first of them paid, mending that one could lower the total.
    """
    charged, spared = dict(outcomes), []
    missed = (test.corner for each in outcomes.values() for test, failed in each if failed)
    for corner in dict.fromkeys(filter(None, missed)):
        without = {
            part: [(test, [] if test.corner == corner else failed) for test, failed in each]
            for part, each in charged.items()
        }
        costs = {
            part: round(part.points * (share_earned(without[part]) - share_earned(each)), 9)
            for part, each in charged.items()
        }
        payer = max(costs, key=costs.__getitem__)
        spared += [(part, payer) for part, cost in costs.items() if cost and part != payer]
        charged = without | {payer: charged[payer]}
    earned = {part: part.points * share_earned(each) for part, each in charged.items()}
    return Scores(earned, list(dict.fromkeys(spared)))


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
