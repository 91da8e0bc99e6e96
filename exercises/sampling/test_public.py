import numpy as np

from exercises.shared import networks
from exercises.shared.networks import SPRINKLER, sampling_problem, sprinkler_state
from grader.testing import part

SINGLE_SAMPLE = [(SPRINKLER, query, {}, np.array([[0.3, 0.7, 0.9, 0.4]])) for query in "CR"]


def one_row(rng, size):
    return networks.random_network(rng, size), networks.random_draws(rng, 1, size)[0].tolist()


def samples(rng, count):
    return [networks.random_state(rng, list("ABC")) for _ in range(count)]


def samples_and_evidence(rng, count):
    observed = networks.some(rng, list("ABC"), rng.integers(1, 3))
    return samples(rng, count), networks.random_state(rng, observed)


def samples_and_variable(rng, count):
    return samples(rng, count), "ABC"[rng.integers(3)]


@part("prior_sample")
def test_worked_sample(solution):
    """The draws 0.4, 0.2, 0.71 and 0.2 give (c, ¬s, r, w)."""
    sample = solution.prior_sample(SPRINKLER, [0.4, 0.2, 0.71, 0.2])
    assert sample == sprinkler_state(True, False, True, True)


@part("prior_sample")
def test_draw_equal_to_probability(solution):
    """A draw that equals the probability gives False, so the impossible never happens."""
    sample = solution.prior_sample(SPRINKLER, [0.5, 0.5, 0.75, 0.0])
    assert sample == sprinkler_state(False, False, False, False)


@part("prior_sample")
def test_random_samples(solution, draw):
    """Random networks."""
    solution.prior_sample.agrees_on(draw(one_row, 12, size=4))


@part("consistent")
def test_random_evidence(solution, draw):
    """Random evidence, no evidence, repeated samples and no samples."""
    edges = [([{"A": False}, {"A": True}, {"A": False}], {}), ([], {"A": True})]
    solution.consistent.agrees_on(draw(samples_and_evidence, 10, count=4) + edges)


@part("frequency")
def test_random_frequencies(solution, draw):
    """Random samples, a variable that is never true, and no samples."""
    edges = [([{"A": False}], "A"), ([], "A")]
    solution.frequency.agrees_on(draw(samples_and_variable, 5, count=5) + edges)


@part("rejection_sampling")
def test_small_runs(solution, draw):
    """A few rows of draws, with and without evidence, and a run that rejects everything."""
    cases = draw(sampling_problem, 8, size=4, observed=1, rows=8)
    cases += draw(sampling_problem, 3, size=4, observed=2, rows=8)
    cases += draw(sampling_problem, 1, size=3, observed=0, rows=8)
    cases += [(SPRINKLER, "R", {"S": True}, networks.even_draws(2, 1, 1, 1))]
    solution.rejection_sampling.agrees_on(cases)
    solution.rejection_sampling.agrees_on(SINGLE_SAMPLE)


@part("rejection_sampling")
def test_worked_estimates(solution):
    """Evenly spread draws give P(r | s) = 0.3, and the worked sample's 0.9 × 0.36 = 0.324."""
    draws = networks.even_draws(2, 10, 5, 1)
    assert solution.rejection_sampling(SPRINKLER, "R", {"S": True}, draws) == (0.3, 0.3)
    evidence = {"C": True, "S": False, "R": True}
    draws = networks.even_draws(2, 10, 5, 10)
    assert solution.rejection_sampling(SPRINKLER, "W", evidence, draws) == (0.9, 0.36)
