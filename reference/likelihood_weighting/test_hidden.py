from itertools import product

from exercises.likelihood_weighting.test_public import (
    RELATIVE,
    given_sample,
    observed_parent,
    one_row,
    run,
    two_rows,
    weighted_samples,
)
from exercises.shared.networks import (
    draws_near_each_row,
    evidence_first,
    first_of_pair,
    second_of_pair,
)
from grader.testing import part


def one_observation(rng, chance):
    name = "ABCD"[rng.integers(4)]
    return {name: ([], {(): chance})}, {name: True}, {name: True}


def draw_on_the_boundary(rng):
    """The probability is exact in any float format."""
    chance = int(rng.integers(1, 8)) / 8
    return {"A": ([], {(): chance}), "B": ([], {(): 0.3})}, {"B": True}, [chance, chance]


def close_draw(rng, values, below):
    network, draws = draws_near_each_row(rng, values, below)
    return {**network, "Z": ([], {(): 0.3})}, {"Z": True}, [*draws, 0.95]


def observed_grandchild(rng):
    """C's factor shows whether B was drawn rightly."""
    network, evidence, draws = observed_parent(rng, value=True)
    network["C"] = ["B"], {(True,): 0.8, (False,): 0.3}
    return network, evidence | {"C": True}, [*draws, 0.5]


def runs(draw, reference):
    """Exact inference fails the short runs, and cannot finish on the large network."""
    cases = draw(run, 6, reference=reference, size=6, observed=3, rows=25)
    return cases + draw(run, 1, reference=reference, size=30, observed=8, rows=150)


@part("sample_weight")
def test_true_evidence(solution, draw):
    """Each evidence variable gives a factor, from the row for its parents' values."""
    solution.sample_weight.agrees_on(draw(given_sample, 16, size=7, values=[True] * 3))


@part("sample_weight")
def test_false_evidence(solution, draw):
    """A variable observed to be False gives the probability of False."""
    solution.sample_weight.agrees_on(draw(given_sample, 16, size=7, values=[False, True, False]))


@part("sample_weight", corner=True)
def test_no_evidence(solution, draw):
    """With no evidence the weight is 1."""
    solution.sample_weight.agrees_on(draw(given_sample, 1, size=4, values=[]))


@part("sample_weight", corner=True)
def test_unlikely_evidence(solution, draw):
    """Evidence of probability 0, or nearly 0, gives exactly that weight."""
    cases = draw(one_observation, 1, chance=0.0) + draw(one_observation, 1, chance=7e-15)
    solution.sample_weight.agrees_on(cases, **RELATIVE)


@part("weighted_sample")
def test_sample(solution, draw):
    """The evidence is fixed, and every other variable is sampled given its parents' values."""
    cases = draw(observed_parent, 1, value=True) + draw(observed_parent, 1, value=False)
    for first, second, below in product([True, False], repeat=3):
        cases += draw(close_draw, 1, values=(first, second), below=below)
    cases += draw(one_row, 6, size=10, observed=3)
    solution.weighted_sample.agrees_on(cases, view=first_of_pair)


@part("weighted_sample")
def test_weight(solution, draw):
    """The weight is that of the sample that was drawn."""
    cases = draw(one_row, 16, size=8, observed=3) + draw(observed_grandchild, 2)
    solution.weighted_sample.agrees_on(cases, view=second_of_pair)


@part("weighted_sample", convention=True)
def test_unused_draw(solution, draw):
    """The draw at the position of an evidence variable is not used for another variable."""
    for value in (True, False):
        solution.weighted_sample.agrees_on(draw(evidence_first, 1, value=value))


@part("weighted_sample", convention=True)
def test_draw_equal_to_probability(solution, draw):
    """A draw that equals the probability gives False."""
    solution.weighted_sample.agrees_on(draw(draw_on_the_boundary, 2))


@part("weighted_frequency")
def test_weighted_share(solution, draw):
    """Both the numerator and the denominator are sums of weights."""
    cases = draw(weighted_samples, 4, count=12, scale=17)
    cases += draw(weighted_samples, 3, count=5, scale=99)
    solution.weighted_frequency.agrees_on(cases)


@part("weighted_frequency", convention="no weight")
def test_no_weight(solution):
    """When every weight is 0 the frequency is None."""
    solution.weighted_frequency.agrees_on([([({"B": False}, 0.0), ({"B": True}, 0.0)], "B")])


@part("weighted_frequency", corner=True)
def test_tiny_weights(solution, draw):
    """Tiny weights give the same answer as large weights in the same ratio."""
    solution.weighted_frequency.agrees_on(draw(weighted_samples, 2, count=6, scale=1e20))


@part("weighted_frequency", corner=True)
def test_never_true(solution):
    """A variable that is true only in samples of weight 0 has frequency 0."""
    assert solution.weighted_frequency([({"B": True}, 0.0), ({"B": False}, 0.2)], "B") == 0


@part("likelihood_weighting")
def test_estimate_of_query(solution, reference, draw):
    """The estimate of P(query | evidence) is the weighted frequency of the query."""
    solution.likelihood_weighting.agrees_on(runs(draw, reference), view=first_of_pair)


@part("likelihood_weighting")
def test_estimate_of_evidence(solution, reference, draw):
    """The estimate of P(evidence) is the mean weight."""
    solution.likelihood_weighting.agrees_on(runs(draw, reference), view=second_of_pair)


@part("likelihood_weighting", corner=True)
def test_light_samples(solution, draw):
    """Samples of weight 0, or nearly 0, count in the mean weight."""
    cases = draw(two_rows, 1, if_true=0.0, if_false=0.7)
    cases += draw(two_rows, 1, if_true=2e-14, if_false=5e-14)
    solution.likelihood_weighting.agrees_on(cases, **RELATIVE)


@part("likelihood_weighting", corner="no weight")
def test_impossible_evidence(solution, draw):
    """Impossible evidence gives (None, 0.0)."""
    solution.likelihood_weighting.agrees_on(draw(two_rows, 1, if_true=0.0, if_false=0.0))
