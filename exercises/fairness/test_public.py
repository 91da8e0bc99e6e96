import numpy as np

from exercises.shared.case_grid import draw_grid
from grader.testing import part

GROUPS = list("AAAABBBB")
SCORES = np.array([0.9, 0.7, 0.6, 0.2, 0.8, 0.5, 0.4, 0.3])
Y = np.array([1, 1, 0, 0, 1, 1, 1, 0])
DECISIONS = np.array([1, 1, 1, 0, 1, 0, 0, 0])
# With 2 to 7 people, none of these is met exactly. They call for rounding by little and by much.
INEXACT = [0.1, 0.55, 0.7, 0.9]
EXACT = [0.25, 0.5, 0.75, 1.0]


def population(rng, groups, least):
    """Shuffled outcomes and names. Each group has `least` people of each outcome, or one more."""
    names = rng.permutation(
        ["A", "B", "C", "D"] if least < 3 else ["north", "south", "east", "west"]
    )
    people = [
        (outcome, str(name))
        for name in names[:groups]
        for outcome in (0, 1)
        for _ in range(least + rng.integers(2))
    ]
    y, members = zip(*(people[i] for i in rng.permutation(len(people))), strict=True)
    return np.array(y), list(members)


def decided(rng, groups=2, least=1):
    """Each group has someone who is accepted, and someone who is refused."""
    y, members = population(rng, groups, least)
    while True:
        decisions = rng.integers(2, size=len(y))
        if len(set(zip(members, decisions, strict=True))) == 2 * groups:
            return y, decisions, members


def one_sided(rng, decision, least=1):
    """One whole group gets the same decision."""
    y, decisions, members = decided(rng, 2, least)
    return y, np.where(np.array(members) == members[0], decision, decisions), members


def contrast(rng, reference, rate, groups=2, least=1):
    """The groups differ in the rate at this position, and the other gaps differ from that one.

    Of the true and the false positive rates, the chosen one has the larger gap. Any two of three
    or more groups can be the furthest apart.
    """
    while True:
        case = decided(rng, groups, least)
        table = np.array(list(reference.group_rates(*case).values()))
        gaps = np.ptp(table, axis=0)
        is_larger = not rate or gaps[rate] > gaps[3 - rate] > 0
        if (
            is_larger
            and np.diff(np.sort(gaps)).min() > 0.01 < np.diff(np.sort(table[:, rate])).min()
        ):
            return case


def selection(rng, reference, groups=2, least=1):
    return contrast(rng, reference, 0, groups, least)[1:]


def scored(rng, target, groups=2, least=2):
    """Scores are positive and all differ."""
    y, members = population(rng, groups, least)
    return (1 + rng.permutation(99)[: len(y)]) / 100, y, members, target


def exactly_met(rng, target):
    """Each group has four people with y = 1."""
    scores = (1 + rng.permutation(19)[:10]) / 20
    return scores, np.array([1, 1, 0, 1, 1] * 2), list("AAAAABBBBB"), target


def with_repeats(rng):
    """Two of a group's three people with y = 1 share the top score, and they are enough."""
    low, middle, high = np.sort(1 + rng.permutation(9)[:3]) / 10
    scores = np.array([high, low, high, middle, middle, low])
    return scores, np.array([1, 1, 1, 0, 1, 0]), list("AAAABB"), 0.6


def around_zero(rng, reference):
    """One group's threshold is 0, and the other's is negative."""
    scores, *rest = scored(rng, 0.55)
    return (scores - max(reference.opportunity_thresholds(scores, *rest).values())).round(2), *rest


def unbounded(rng, **sizes):
    """Scores need not be probabilities."""
    scores, *rest = scored(rng, 0.55, **sizes)
    return (scores * 5000).round(), *rest


def past_and_new(rng, reference, target, offsets, groups=2, least=2):
    """New people whose scores lie these distances from their own group's threshold."""
    past = scored(rng, target, groups, least)
    thresholds = reference.opportunity_thresholds(*past)
    people = [(round(t + step, 3), name) for name, t in thresholds.items() for step in offsets]
    scores, members = zip(*(people[i] for i in rng.permutation(len(people))), strict=True)
    return *past, np.array(scores), list(members)


def one_new_group(rng, reference, **sizes):
    *past, scores, members = past_and_new(rng, reference, 0.7, (-0.005, 0.005, 0.5), **sizes)
    last = max(members)
    return *past, scores[np.array(members) == last], [last] * 3


def as_numbers(decisions):
    """True and False are accepted for 1 and 0."""
    return np.asarray(decisions, dtype=float)


@part("group_rates")
def test_worked_rates(solution):
    """In the worked example, all three rates are higher in group A."""
    expected = {"A": (3 / 4, 1, 1 / 2), "B": (1 / 4, 1 / 3, 0)}
    assert solution.group_rates(Y, DECISIONS, GROUPS) == expected


@part("group_rates")
def test_rates(solution, draw):
    """Each rate is the fraction that is accepted, among the people that it applies to."""
    solution.group_rates.agrees_on(draw_grid(draw, decided, 2, groups=[2, 3]))


@part("group_rates", corner=True)
def test_one_sided_group(solution, draw):
    """A group in which everyone gets the same decision has rates of 0 or of 1."""
    solution.group_rates.agrees_on(draw_grid(draw, one_sided, 3, decision=[0, 1]))


@part("parity_gap")
def test_worked_parity(solution):
    """The worked example's selection rates differ by 1/2."""
    assert solution.parity_gap(DECISIONS, GROUPS) == 1 / 2


@part("parity_gap")
def test_parity_of_two(solution, reference, draw):
    """The gap between two groups is never negative."""
    solution.parity_gap.agrees_on(draw(selection, 6, reference=reference))


@part("parity_gap", corner="many groups")
def test_parity_of_many(solution, reference, draw):
    """With more than two groups, the gap is between the two that are furthest apart."""
    solution.parity_gap.agrees_on(draw(selection, 8, reference=reference, groups=3))


@part("odds_gap")
def test_worked_odds(solution):
    """The worked example's true positive rates differ by 2/3."""
    assert solution.odds_gap(Y, DECISIONS, GROUPS) == 2 / 3


@part("odds_gap")
def test_odds_of_two(solution, reference, draw):
    """The result is the larger of the two gaps, whichever it is."""
    cases = draw_grid(draw, contrast, 4, reference=reference, rate=[1, 2], least=2)
    solution.odds_gap.agrees_on(cases)


@part("odds_gap", corner="many groups")
def test_odds_of_many(solution, reference, draw):
    """With more than two groups, each gap is between the two that are furthest apart."""
    cases = draw_grid(draw, contrast, 3, reference=reference, rate=[1, 2], groups=3)
    solution.odds_gap.agrees_on(cases)


@part("opportunity_thresholds")
def test_worked_thresholds(solution):
    """In the worked example, each group must accept two of its people with y = 1."""
    assert solution.opportunity_thresholds(SCORES, Y, GROUPS, 0.6) == {"A": 0.7, "B": 0.5}


@part("opportunity_thresholds")
def test_thresholds(solution, draw):
    """A threshold is the highest that accepts enough of the group's people with y = 1."""
    solution.opportunity_thresholds.agrees_on(draw_grid(draw, scored, 1, target=INEXACT))


@part("opportunity_thresholds", convention=True)
def test_exact_target(solution, draw):
    """A true positive rate that equals the target is enough."""
    solution.opportunity_thresholds.agrees_on(draw_grid(draw, exactly_met, 1, target=EXACT))


@part("opportunity_thresholds", corner=True)
def test_repeated_scores(solution, draw):
    """People with equal scores are counted separately."""
    solution.opportunity_thresholds.agrees_on(draw(with_repeats, 3))


@part("opportunity_thresholds", corner=True)
def test_low_thresholds(solution, reference, draw):
    """A threshold can be 0, negative or greater than 1."""
    cases = draw(around_zero, 3, reference=reference) + draw(unbounded, 1)
    solution.opportunity_thresholds.agrees_on(cases)


@part("fair_decisions")
def test_two_thresholds(solution):
    """With thresholds of 0.7 for A and 0.5 for B, a score of 0.6 is enough only in B."""
    past = np.array([0.7, 0.2, 0.5, 0.3]), np.array([1, 0, 1, 0]), list("AABB"), 0.9
    answer = solution.fair_decisions(*past, np.array([0.6, 0.6]), ["B", "A"])
    assert as_numbers(answer) == [1, 0], "your decisions"


@part("fair_decisions")
def test_worked_decisions(solution):
    """In the worked example, a score of 0.65 is refused in group A and accepted in group B."""
    answer = solution.fair_decisions(SCORES, Y, GROUPS, 0.6, np.array([0.65, 0.65]), ["A", "B"])
    assert as_numbers(answer) == [0, 1], "your decisions"


@part("fair_decisions")
def test_decisions(solution, reference, draw):
    """Each new person is judged by the threshold of their own group."""
    options = {"reference": reference, "target": INEXACT, "offsets": (-0.005, 0.005), "least": 1}
    solution.fair_decisions.agrees_on(draw_grid(draw, past_and_new, 1, **options), view=as_numbers)


@part("fair_decisions", corner=True)
def test_one_new_group(solution, reference, draw):
    """The new people can all belong to one group."""
    cases = draw(one_new_group, 3, reference=reference, least=1)
    solution.fair_decisions.agrees_on(cases, view=as_numbers)


@part("fair_decisions", convention=True)
def test_on_the_threshold(solution, reference, draw):
    """A new score that equals the threshold is accepted."""
    options = {"reference": reference, "target": INEXACT, "offsets": (0, 0.005), "least": 1}
    solution.fair_decisions.agrees_on(draw_grid(draw, past_and_new, 1, **options), view=as_numbers)
