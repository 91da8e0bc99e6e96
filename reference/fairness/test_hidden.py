from exercises.fairness.test_public import (
    INEXACT,
    around_zero,
    as_numbers,
    contrast,
    decided,
    one_new_group,
    one_sided,
    past_and_new,
    scored,
    selection,
    test_exact_target,  # noqa: F401
    unbounded,
    with_repeats,
)
from exercises.shared.case_grid import draw_grid
from grader.testing import part


def check_rate(solution, draw, position):
    def one_rate(table):
        return {name: rates[position] for name, rates in table.items()}

    cases = draw_grid(draw, decided, 2, groups=[2, 4], least=3)
    solution.group_rates.agrees_on(cases, view=one_rate)


@part("group_rates")
def test_selection_rates(solution, draw):
    """A selection rate is the accepted fraction of the whole group."""
    check_rate(solution, draw, 0)


@part("group_rates")
def test_true_positive_rates(solution, draw):
    """A true positive rate is the accepted fraction of the group's people with y = 1."""
    check_rate(solution, draw, 1)


@part("group_rates")
def test_false_positive_rates(solution, draw):
    """A false positive rate is the accepted fraction of the group's people with y = 0."""
    check_rate(solution, draw, 2)


@part("group_rates", corner=True)
def test_one_sided_group(solution, draw):
    """A group in which everyone gets the same decision has rates of 0 or of 1."""
    solution.group_rates.agrees_on(draw_grid(draw, one_sided, 2, decision=[0, 1], least=3))


@part("parity_gap")
def test_parity_of_two(solution, reference, draw):
    """The gap between two groups is never negative."""
    solution.parity_gap.agrees_on(draw(selection, 12, reference=reference, least=3))


@part("parity_gap", corner="many groups")
def test_parity_of_many(solution, reference, draw):
    """With more than two groups, the gap is between the two that are furthest apart."""
    cases = draw_grid(draw, selection, 6, reference=reference, groups=[3, 4], least=3)
    solution.parity_gap.agrees_on(cases)


@part("odds_gap")
def test_true_positive_gap(solution, reference, draw):
    """The gap in true positive rates is the result when it is the larger gap."""
    solution.odds_gap.agrees_on(draw(contrast, 10, reference=reference, rate=1, least=3))


@part("odds_gap")
def test_false_positive_gap(solution, reference, draw):
    """The gap in false positive rates is the result when it is the larger gap."""
    solution.odds_gap.agrees_on(draw(contrast, 10, reference=reference, rate=2, least=3))


@part("odds_gap", corner="many groups")
def test_odds_of_many(solution, reference, draw):
    """With more than two groups, each gap is between the two that are furthest apart."""
    cases = draw_grid(draw, contrast, 4, reference=reference, rate=[1, 2], groups=3, least=3)
    solution.odds_gap.agrees_on(cases)


@part("opportunity_thresholds")
def test_thresholds(solution, draw):
    """A threshold is the highest that accepts enough of the group's people with y = 1."""
    cases = draw_grid(draw, scored, 2, target=INEXACT, groups=3, least=4)
    solution.opportunity_thresholds.agrees_on(cases)


@part("opportunity_thresholds", corner=True)
def test_repeated_scores(solution, draw):
    """People with equal scores are counted separately."""
    solution.opportunity_thresholds.agrees_on(draw(with_repeats, 2))


@part("opportunity_thresholds", corner=True)
def test_low_thresholds(solution, reference, draw):
    """A threshold can be 0, negative or greater than 1."""
    cases = draw(around_zero, 4, reference=reference) + draw(unbounded, 1, groups=3, least=4)
    solution.opportunity_thresholds.agrees_on(cases)


@part("fair_decisions")
def test_decisions(solution, reference, draw):
    """Each new person is judged by the threshold of their own group."""
    options = {"reference": reference, "offsets": (-0.2, -0.005, 0.005), "groups": 3, "least": 4}
    cases = draw_grid(draw, past_and_new, 1, target=INEXACT, **options)
    solution.fair_decisions.agrees_on(cases, view=as_numbers)


@part("fair_decisions", corner=True)
def test_one_new_group(solution, reference, draw):
    """The new people can all belong to one group."""
    cases = draw(one_new_group, 2, reference=reference, groups=3, least=4)
    solution.fair_decisions.agrees_on(cases, view=as_numbers)


@part("fair_decisions", convention=True)
def test_on_the_threshold(solution, reference, draw):
    """A new score that equals the threshold is accepted."""
    options = {"reference": reference, "offsets": (-0.005, 0), "groups": 3, "least": 4}
    cases = draw_grid(draw, past_and_new, 1, target=INEXACT, **options)
    solution.fair_decisions.agrees_on(cases, view=as_numbers)
