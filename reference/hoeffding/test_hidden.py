from exercises.hoeffding.test_public import (
    RELATIVE,
    ROUGHLY,
    experiment,
    requirement,
    tiny_experiment,
)
from grader.testing import part
from reference.hoeffding import solution as hoeffding


def committee(rng, fewest, most, low=10, high=45):
    """Its size is odd if `fewest` is, and even if not."""
    return int(rng.choice(range(fewest, most + 1, 2))), int(rng.integers(low, high + 1)) / 100


def large_experiment(rng):
    """Many samples and hypotheses, and a bound below 1e-12."""
    return int(rng.integers(200_000, 300_000)), 0.01, int(rng.integers(1000, 9000))


def strict_requirement(rng):
    while True:
        epsilon, delta = rng.uniform(0.1, 0.3), 10 ** -rng.uniform(7, 9)
        hypotheses = int(rng.integers(10**6, 10**7))
        if (
            len({hoeffding.sample_size(epsilon * k, delta, hypotheses) for k in (0.9999, 1.0001)})
            == 1
        ):
            return epsilon, delta, hypotheses


def goal(rng, answers, low, high):
    """The target lies midway between the errors of the answer and of the committee before it."""
    voters, error = int(rng.choice(answers)), rng.uniform(low, high)
    return error, sum(hoeffding.majority_error(size, error) for size in (voters - 2, voters)) / 2


def easy_goal(rng):
    error = int(rng.integers(1, 40)) / 100
    return error, error + 0.05


@part("deviation_bound")
def test_hypotheses(solution, reference, draw):
    """The bound covers both directions for every hypothesis."""
    cases = draw(experiment, 8, reference=reference)
    solution.deviation_bound.agrees_on([*cases, (40, 0.1, 1), (60_000, 0.01, 5000)], **ROUGHLY)


@part("deviation_bound", convention=True)
def test_too_few_samples(solution, draw):
    """The bound is never above 1."""
    solution.deviation_bound.agrees_on(draw(tiny_experiment, 6), **RELATIVE)


@part("deviation_bound", corner="rounding")
def test_tiny_bounds(solution, draw):
    """A tiny bound is not lost to rounding."""
    solution.deviation_bound.agrees_on(draw(large_experiment, 3), **RELATIVE)


@part("sample_size")
def test_least_size(solution, reference, draw):
    """The size is the least whole number that brings the bound down to δ."""
    cases = draw(requirement, 20, reference=reference) + draw(strict_requirement, 2)
    solution.sample_size.agrees_on(cases)


@part("majority_bound")
def test_bounds(solution, draw):
    """The bound falls when there are more voters, or when their error is smaller."""
    cases = draw(committee, 4, fewest=1, most=99) + draw(committee, 4, fewest=2, most=100, high=24)
    cases += draw(committee, 2, fewest=2001, most=2999, low=41, high=42)
    solution.majority_bound.agrees_on(cases, **RELATIVE)


@part("majority_error")
def test_odd_committees(solution, draw):
    """The vote fails when most of the voters are wrong."""
    cases = draw(committee, 6, fewest=5, most=15, low=25) + draw(committee, 2, fewest=3, most=5)
    cases += draw(committee, 2, fewest=101, most=149, low=40)
    solution.majority_error.agrees_on(cases, **ROUGHLY)


@part("majority_error", convention=True)
def test_tied_votes(solution, draw):
    """A tied vote counts as a failure."""
    cases = draw(committee, 6, fewest=2, most=12, low=30)
    solution.majority_error.agrees_on([*cases, (2, 0.4), (4, 0.45)], **ROUGHLY)


@part("majority_error", corner=True)
def test_bad_voters(solution, draw):
    """The formula also holds when each voter's error is 0.5 or more."""
    solution.majority_error.agrees_on(
        [*draw(committee, 3, fewest=3, most=9, low=55, high=80), (7, 0.5)], **ROUGHLY
    )


@part("majority_error", corner=True)
def test_single_voter(solution, draw):
    """A vote of one voter fails when that voter is wrong."""
    solution.majority_error.agrees_on(draw(committee, 2, fewest=1, most=1), **ROUGHLY)


@part("majority_error", corner=True)
def test_thousands_of_voters(solution, draw):
    """Thousands of voters cause no overflow."""
    cases = draw(committee, 2, fewest=2501, most=2999, low=45, high=47)
    solution.majority_error.agrees_on(cases, **RELATIVE)


@part("majority_error", corner="rounding")
def test_tiny_chances(solution, draw):
    """A tiny probability of failure is not lost to rounding."""
    cases = draw(committee, 3, fewest=51, most=61, low=4, high=5)
    solution.majority_error.agrees_on(cases, **RELATIVE)


@part("voters_needed")
def test_least_committee(solution, draw):
    """The number of voters is the smallest odd one whose exact error meets the target."""
    cases = draw(goal, 4, answers=list(range(9, 45, 2)), low=0.25, high=0.35)
    for voters in (3, 5, 7, 25):
        cases += draw(goal, 1, answers=[voters], low=0.1, high=0.2)
    solution.voters_needed.agrees_on(cases)


@part("voters_needed")
def test_weak_voters(solution, draw):
    """Hundreds of voters are needed when each is only a little better than guessing."""
    solution.voters_needed.agrees_on(draw(goal, 1, answers=[303, 315, 327], low=0.42, high=0.44))


@part("voters_needed", corner=True)
def test_one_voter(solution, draw):
    """If one voter already meets the target, the answer is 1."""
    solution.voters_needed.agrees_on(draw(easy_goal, 3))
