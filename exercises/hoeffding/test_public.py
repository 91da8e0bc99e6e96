from math import exp

from grader.testing import part

# These probabilities can be tiny, so they are compared by their ratio.
RELATIVE = {"rel": 5e-3, "abs": 1e-30}


def experiment(rng):
    return int(rng.integers(200, 900)), int(rng.integers(8, 16)) / 100, int(rng.integers(1, 9))


def requirement(rng, reference):
    """One whose answer does not hang on rounding."""
    while True:
        epsilon, delta = (rng.integers(2, 20, size=2) / 100).tolist()
        hypotheses = int(rng.integers(1, 500))
        nudged = {reference.sample_size(epsilon * k, delta, hypotheses) for k in (0.99999, 1.00001)}
        if len(nudged) == 1:
            return epsilon, delta, hypotheses


def committee(rng, fewest, most, low=10, high=45):
    return int(rng.integers(fewest, most + 1)), int(rng.integers(low, high + 1)) / 100


def goal(rng, reference, low, high):
    """One whose answer does not hang on rounding."""
    while True:
        error, target = int(rng.integers(low, high + 1)) / 100, int(rng.integers(2, 50)) / 1000
        if len({reference.voters_needed(error, target * k) for k in (0.999, 1.001)}) == 1:
            return error, target


@part("deviation_bound")
def test_hundred_samples(solution):
    """100 samples and ε = 0.1 give 0.2707."""
    assert solution.deviation_bound(100, 0.1, 1) == 2 * exp(-2)


@part("deviation_bound")
def test_random_experiments(solution, draw):
    """Several hypotheses, and too few samples to say anything."""
    solution.deviation_bound.agrees_on([*draw(experiment, 5), (5, 0.1, 3)], **RELATIVE)


@part("sample_size")
def test_worked_sizes(solution):
    """One hypothesis needs 185 samples, and a thousand need 530."""
    assert solution.sample_size(0.1, 0.05, 1) == 185
    assert solution.sample_size(0.1, 0.05, 1000) == 530


@part("sample_size")
def test_random_requirements(solution, reference, draw):
    """Random values of ε and δ."""
    solution.sample_size.agrees_on(draw(requirement, 6, reference=reference))


@part("majority_bound")
def test_bounds(solution, draw):
    """The worked example's 0.7866, and random committees."""
    assert solution.majority_bound(3, 0.3) == exp(-0.24)
    solution.majority_bound.agrees_on(draw(committee, 5, fewest=1, most=60), **RELATIVE)


@part("majority_error")
def test_three_and_four_voters(solution):
    """Three voters fail with probability 0.216, and four with 0.3483."""
    assert solution.majority_error(3, 0.3) == 0.216
    assert solution.majority_error(4, 0.3) == 0.3483


@part("majority_error")
def test_random_committees(solution, draw):
    """One voter, random committees, and voters who are worse than a coin. Then fair coins."""
    cases = [(1, 0.2), (5, 0.8), *draw(committee, 8, fewest=2, most=30)]
    solution.majority_error.agrees_on(cases, **RELATIVE)
    solution.majority_error.agrees_on([(4, 0.5), (5, 0.5)], **RELATIVE)


@part("majority_error")
def test_two_thousand_voters(solution):
    """2,001 voters, whose binomial coefficients are too large for a float."""
    solution.majority_error.agrees_on([(2001, 0.48)], **RELATIVE)


@part("voters_needed")
def test_worked_committee(solution):
    """An error of 0.01 takes 31 voters with e = 0.3. A voter who is good enough needs no help."""
    assert solution.voters_needed(0.3, 0.01) == 31
    assert solution.voters_needed(0.05, 0.1) == 1


@part("voters_needed")
def test_random_goals(solution, reference, draw):
    """Random errors and targets."""
    solution.voters_needed.agrees_on(draw(goal, 5, reference=reference, low=10, high=35))
