from math import exp

from grader.testing import close_to, part

# These probabilities can be tiny, so they are compared by their ratio.
RELATIVE = {"rel": 5e-3, "abs": 1e-30}
# Four decimals are enough here, since tiny probabilities have tests of their own.
ROUGHLY = {"rel": 1e-4, "abs": 6e-5}


def experiment(rng, reference):
    """Its bound is well below 1, and is not tiny."""
    while True:
        case = (
            100 * int(rng.integers(2, 9)),
            int(rng.integers(5, 13)) / 100,
            int(rng.integers(2, 9)),
        )
        if 0.01 < reference.deviation_bound(*case) < 0.5:
            return case


def tiny_experiment(rng):
    return int(rng.integers(1, 10)), 0.1, int(rng.integers(1, 9))


def requirement(rng, reference, most=500):
    """Its answer does not depend on rounding."""
    while True:
        epsilon, delta = (rng.integers(2, 20, size=2) / 100).tolist()
        hypotheses = int(rng.integers(1, most))
        nudged = {reference.sample_size(epsilon * k, delta, hypotheses) for k in (0.99999, 1.00001)}
        if len(nudged) == 1:
            return epsilon, delta, hypotheses


@part("deviation_bound")
def test_hundred_samples(solution):
    """100 samples and ε = 0.1 give a bound of 0.2707."""
    assert solution.deviation_bound(100, 0.1, 1) == close_to(2 * exp(-2), **ROUGHLY)


@part("deviation_bound")
def test_hypotheses(solution, reference, draw):
    """The bound covers both directions for every hypothesis."""
    solution.deviation_bound.agrees_on(draw(experiment, 6, reference=reference), **ROUGHLY)


@part("deviation_bound", convention=True)
def test_too_few_samples(solution, draw):
    """The bound is never above 1."""
    solution.deviation_bound.agrees_on(draw(tiny_experiment, 4), **RELATIVE)


@part("deviation_bound", corner="rounding")
def test_tiny_bounds(solution):
    """A tiny bound is not lost to rounding."""
    solution.deviation_bound.agrees_on([(1000, 0.1, 1), (500, 0.2, 10), (800, 0.1, 2)], **RELATIVE)


@part("sample_size")
def test_worked_sizes(solution):
    """One hypothesis needs 185 samples, and a thousand need 530."""
    assert solution.sample_size(0.1, 0.05, 1) == 185
    assert solution.sample_size(0.1, 0.05, 1000) == 530


@part("sample_size")
def test_least_size(solution, reference, draw):
    """The size is the least whole number that brings the bound down to δ."""
    solution.sample_size.agrees_on(draw(requirement, 8, reference=reference, most=10))


@part("majority_bound")
def test_worked_bound(solution):
    """Three voters with an error of 0.3 have a bound of 0.7866."""
    assert solution.majority_bound(3, 0.3) == exp(-0.24)


@part("majority_bound")
def test_bounds(solution):
    """The bound falls when there are more voters, or when their error is smaller."""
    solution.majority_bound.agrees_on([(1, 0.1), (10, 0.4), (25, 0.2), (60, 0.1)], **RELATIVE)


@part("majority_error")
def test_three_voters(solution):
    """Three voters with an error of 0.3 fail with probability 0.216."""
    assert solution.majority_error(3, 0.3) == 0.216


@part("majority_error")
def test_odd_committees(solution):
    """The vote fails when most of the voters are wrong."""
    cases = [(3, 0.1), (3, 0.2), (5, 0.4), (7, 0.2), (25, 0.4)]
    solution.majority_error.agrees_on(cases, **ROUGHLY)


@part("majority_error", convention=True)
def test_tied_votes(solution):
    """A tied vote counts as a failure."""
    assert solution.majority_error(4, 0.3) == 0.3483
    solution.majority_error.agrees_on([(2, 0.1), (4, 0.4), (6, 0.2)], **ROUGHLY)


@part("majority_error", corner=True)
def test_bad_voters(solution):
    """The formula also holds when each voter's error is 0.5 or more."""
    solution.majority_error.agrees_on([(3, 0.6), (5, 0.5), (5, 0.8)], **ROUGHLY)


@part("majority_error", corner=True)
def test_single_voter(solution):
    """A vote of one voter fails when that voter is wrong."""
    solution.majority_error.agrees_on([(1, 0.2), (1, 0.4)], **ROUGHLY)


@part("majority_error", corner=True)
def test_thousands_of_voters(solution):
    """Thousands of voters cause no overflow."""
    solution.majority_error.agrees_on([(2001, 0.48), (1501, 0.45), (1201, 0.49)], **RELATIVE)


@part("majority_error", corner="rounding")
def test_tiny_chances(solution):
    """A tiny probability of failure is not lost to rounding."""
    solution.majority_error.agrees_on([(51, 0.05), (31, 0.01), (99, 0.1)], **RELATIVE)


@part("voters_needed")
def test_worked_committee(solution):
    """An error of at most 0.01 needs 31 voters whose own error is 0.3."""
    assert solution.voters_needed(0.3, 0.01) == 31


@part("voters_needed")
def test_least_committee(solution):
    """The number of voters is the smallest odd one whose exact error meets the target."""
    solution.voters_needed.agrees_on([(0.1, 0.05), (0.1, 0.01), (0.2, 0.05), (0.4, 0.01)])


@part("voters_needed", corner=True)
def test_one_voter(solution):
    """If one voter already meets the target, the answer is 1."""
    solution.voters_needed.agrees_on([(0.05, 0.1), (0.2, 0.3), (0.4, 0.6)])
