import numpy as np

from exercises.shared.applicants import applicants
from grader.testing import part

GROUPS = list("AAAABBBB")
SCORES = np.array([0.9, 0.7, 0.6, 0.2, 0.8, 0.5, 0.4, 0.3])
Y = np.array([1, 1, 0, 0, 1, 1, 1, 0])
DECISIONS = np.array([1, 1, 1, 0, 1, 0, 0, 0])
# A target times a head count is a whole number only where floating point is exact.
TARGETS = [0.25, 0.5, 0.75, 1.0, 0.613, 0.827]
# B's threshold is 0, which is easily taken for no threshold.
CENTRED = SCORES - 0.5, Y, GROUPS, 0.6


def population(rng, size):
    names = rng.permutation(list("ABCDE"))[: rng.integers(2, 4)].tolist()
    return applicants(rng, {name: size + int(rng.integers(3)) for name in names})


def decided(rng, size=4):
    _, y, groups = population(rng, size)
    return y, rng.integers(2, size=len(y)), groups


def scored(rng, size=4):
    return *population(rng, size), float(rng.choice(TARGETS))


def past_and_new(rng, size=4, new=8):
    """New people repeat past scores, so that some lie exactly on a threshold."""
    scores, y, groups, target = scored(rng, size)
    people = rng.integers(len(y), size=new)
    return scores, y, groups, target, scores[people], [groups[person] for person in people]


def as_numbers(decisions):
    """True and False will do for 1 and 0."""
    return np.asarray(decisions, dtype=float)


@part("group_rates")
def test_rates(solution, draw):
    """The worked example's table, then random decisions."""
    expected = {"A": (3 / 4, 1, 1 / 2), "B": (1 / 4, 1 / 3, 0)}
    assert solution.group_rates(Y, DECISIONS, GROUPS) == expected
    solution.group_rates.agrees_on(draw(decided, 5))


@part("parity_gap")
def test_parity(solution, draw):
    """The worked example's 1/2, the 1/4 of a perfect classifier, and random decisions."""
    assert solution.parity_gap(DECISIONS, GROUPS) == 1 / 2
    assert solution.parity_gap(Y, GROUPS) == 1 / 4
    solution.parity_gap.agrees_on([case[1:] for case in draw(decided, 10)])


@part("odds_gap")
def test_odds(solution, draw):
    """The worked example's 2/3, the 0 of a perfect classifier, and random decisions."""
    assert solution.odds_gap(Y, DECISIONS, GROUPS) == 2 / 3
    assert solution.odds_gap(Y, Y, GROUPS) == 0
    solution.odds_gap.agrees_on(draw(decided, 10))


@part("opportunity_thresholds")
def test_thresholds(solution, draw):
    """The worked example, targets that are met exactly, and random scores."""
    assert solution.opportunity_thresholds(SCORES, Y, GROUPS, 0.6) == {"A": 0.7, "B": 0.5}
    exact = [(SCORES, Y, GROUPS, target) for target in (0.5, 1.0)]
    solution.opportunity_thresholds.agrees_on(exact + draw(scored, 6))
    solution.opportunity_thresholds.agrees_on([CENTRED])


@part("fair_decisions")
def test_worked_decisions(solution):
    """The worked example's people, under their own groups' thresholds."""
    answer = solution.fair_decisions(SCORES, Y, GROUPS, 0.6, SCORES, GROUPS)
    assert as_numbers(answer) == [1, 1, 0, 0, 1, 1, 0, 0], "The thresholds are 0.7 and 0.5."


@part("fair_decisions")
def test_random_decisions(solution, draw):
    """Random new people, some exactly on their group's threshold. Then a threshold of 0."""
    solution.fair_decisions.agrees_on(draw(past_and_new, 6), view=as_numbers)
    solution.fair_decisions.agrees_on([(*CENTRED, CENTRED[0], GROUPS)], view=as_numbers)
