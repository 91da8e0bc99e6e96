import numpy as np

from exercises.shared import networks
from exercises.shared.networks import SPRINKLER, sampling_problem, sprinkler_state
from grader.testing import part

CLOUDY_AND_WET = {"C": True, "W": True}
# Weights are tiny, so they are compared by their ratio.
RELATIVE = {"rel": 1e-4, "abs": 1e-15}
NO_EVIDENCE_OR_WEIGHT = [
    (SPRINKLER, evidence, [0.3, 0.7, 0.9, 0.4]) for evidence in ({}, {"W": True})
]
NEVER_TRUE = [([({"A": False}, 0.5), ({"A": True}, 0.0)], "A")]
ONE_ROW = [(SPRINKLER, query, {}, np.array([[0.3, 0.7, 0.9, 0.4]])) for query in "CR"]


def given_sample(rng, size, observed):
    network, _, evidence = networks.random_question(rng, size, observed)
    return network, networks.random_state(rng, list(network)) | evidence, evidence


def one_row(rng, size, observed):
    network, _, evidence, draws = sampling_problem(rng, size, observed, rows=1)
    return network, evidence, draws[0].tolist()


def weighted_samples(rng, count, scale=100):
    weights = (rng.integers(1, 100, size=count) / scale).tolist()
    weighted = [(networks.random_state(rng, list("AB")), weight) for weight in weights]
    return weighted, "AB"[rng.integers(2)]


@part("sample_weight")
def test_worked_weights(solution):
    """The worked example's weights: 0.45, 0.495, 0.45 and 0."""
    table = [(False, True, 0.45), (True, True, 0.495), (True, False, 0.45), (False, False, 0)]
    for s, r, weight in table:
        sample = sprinkler_state(True, s, r, True)
        assert solution.sample_weight(SPRINKLER, sample, CLOUDY_AND_WET) == weight


@part("sample_weight")
def test_random_weights(solution, draw):
    """Random networks, with and without evidence."""
    cases = draw(given_sample, 8, size=4, observed=2) + draw(given_sample, 1, size=4, observed=0)
    solution.sample_weight.agrees_on(cases)


@part("weighted_sample")
def test_worked_sample(solution):
    """Draws of 0.2 for S and 0.71 for R give (c, ¬s, r, w), of weight 0.45."""
    answer = solution.weighted_sample(SPRINKLER, CLOUDY_AND_WET, [0.95, 0.2, 0.71, 0.95])
    assert answer == (sprinkler_state(True, False, True, True), 0.45)


@part("weighted_sample")
def test_random_samples(solution, draw):
    """Random networks, and draws that equal a probability. Then no evidence, and weight 0."""
    equal = (SPRINKLER, {"R": False}, [0.5, 0.5, 0.5, 0.0])
    solution.weighted_sample.agrees_on([*draw(one_row, 10, size=4, observed=2), equal])
    solution.weighted_sample.agrees_on(NO_EVIDENCE_OR_WEIGHT)


@part("weighted_frequency")
def test_random_frequencies(solution, draw):
    """Random weights, tiny weights, and weights that are all 0. Then a share of 0."""
    cases = draw(weighted_samples, 6, count=4) + draw(weighted_samples, 2, count=4, scale=1e14)
    solution.weighted_frequency.agrees_on([*cases, ([({"A": True}, 0.0)], "A")])
    solution.weighted_frequency.agrees_on(NEVER_TRUE)


@part("likelihood_weighting")
def test_worked_estimates(solution):
    """Evenly spread draws give P(r | c, w) = 202/207 and P(c, w) = 0.3726."""
    draws = networks.even_draws(1, 10, 5, 1)
    answer = solution.likelihood_weighting(SPRINKLER, "R", CLOUDY_AND_WET, draws)
    assert answer == (202 / 207, 0.3726)


@part("likelihood_weighting")
def test_small_runs(solution, draw):
    """A few rows of draws on random networks, and impossible evidence. Then no evidence."""
    impossible = (
        SPRINKLER,
        "C",
        {"S": False, "R": False, "W": True},
        networks.even_draws(2, 1, 1, 1),
    )
    cases = [*draw(sampling_problem, 8, size=4, observed=2, rows=6), impossible]
    solution.likelihood_weighting.agrees_on(cases)
    solution.likelihood_weighting.agrees_on(ONE_ROW)
