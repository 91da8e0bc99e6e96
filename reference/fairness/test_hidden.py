import numpy as np

from exercises.fairness.test_public import (
    CENTRED,
    GROUPS,
    as_numbers,
    decided,
    past_and_new,
    scored,
)
from exercises.shared.applicants import applicants
from grader.testing import as_array, close_to, part


def opportunities(decisions, y, groups):
    return [decisions[(y == 1) & (np.array(groups) == name)].mean() for name in "ABC"]


def two_years(rng, reference):
    while True:
        past, (scores, y, groups) = (applicants(rng, {"A": 500, "B": 300, "C": 200}) for _ in "12")
        decisions = np.array(reference.fair_decisions(*past, 0.75, scores, groups))
        if np.abs(np.subtract(opportunities(decisions, y, groups), 0.75)).max() < 0.08:
            return *past, 0.75, scores, groups, y


@part("group_rates")
def test_fresh_rates(solution, draw):
    """Fresh decisions on two or three groups."""
    solution.group_rates.agrees_on(draw(decided, 6, size=15))


@part("parity_gap")
def test_fresh_parity(solution, draw):
    """Fresh decisions on two or three groups."""
    solution.parity_gap.agrees_on([case[1:] for case in draw(decided, 20, size=15)])


@part("odds_gap")
def test_fresh_odds(solution, draw):
    """Fresh decisions on two or three groups."""
    solution.odds_gap.agrees_on(draw(decided, 20, size=15))


@part("opportunity_thresholds")
def test_fresh_thresholds(solution, draw):
    """Fresh scores and targets. Then a threshold of 0."""
    solution.opportunity_thresholds.agrees_on(draw(scored, 16, size=15))
    solution.opportunity_thresholds.agrees_on([CENTRED])


@part("fair_decisions")
def test_fresh_decisions(solution, draw):
    """Fresh people, some exactly on their group's threshold. Then a threshold of 0."""
    solution.fair_decisions.agrees_on(draw(past_and_new, 8, size=8, new=30), view=as_numbers)
    solution.fair_decisions.agrees_on([(*CENTRED, CENTRED[0], GROUPS)], view=as_numbers)


@part("fair_decisions")
def test_held_out_people(solution, reference, draw):
    """Among 1,000 new people, every group's true positive rate is within 0.1 of the target."""
    [(*arguments, groups, y)] = draw(two_years, 1, reference=reference)
    decisions = as_array(as_numbers(solution.fair_decisions(*arguments, groups)), y.shape)
    assert opportunities(decisions, y, groups) == close_to([0.75] * 3, abs=0.1)
    assert decisions[y == 0].mean() < 0.3, "Too many people with y = 0 are accepted."
