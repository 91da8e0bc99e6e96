from exercises.sampling.test_public import (
    SINGLE_SAMPLE,
    one_row,
    samples_and_evidence,
    samples_and_variable,
)
from exercises.shared.networks import sampling_problem
from grader.testing import part


def draw_on_the_boundary(rng):
    """The first variable's draw equals its probability, which is exact in any float format."""
    network, draws = one_row(rng, 5)
    draws[0] = int(rng.integers(1, 8)) / 8
    return {**network, next(iter(network)): ([], {(): draws[0]})}, draws


def impossible_evidence(rng):
    network, query, evidence, draws = sampling_problem(rng, size=4, observed=1, rows=5)
    ((name, value),) = evidence.items()
    parents, table = network[name]
    network[name] = parents, dict.fromkeys(table, float(not value))
    return network, query, evidence, draws


@part("prior_sample")
def test_fresh_samples(solution, draw):
    """Fresh networks, and draws that equal a probability."""
    solution.prior_sample.agrees_on(draw(one_row, 12, size=10) + draw(draw_on_the_boundary, 2))


@part("consistent")
def test_fresh_evidence(solution, draw):
    """Fresh samples and evidence."""
    solution.consistent.agrees_on(draw(samples_and_evidence, 16, count=12))


@part("frequency")
def test_fresh_frequencies(solution, draw):
    """Fresh samples, and none."""
    solution.frequency.agrees_on([*draw(samples_and_variable, 10, count=17), ([], "B")])


@part("rejection_sampling")
def test_fresh_runs(solution, draw):
    """Short runs on fresh networks, one with impossible evidence."""
    cases = draw(sampling_problem, 8, size=6, observed=2, rows=40) + draw(impossible_evidence, 1)
    solution.rejection_sampling.agrees_on(cases)
    solution.rejection_sampling.agrees_on(SINGLE_SAMPLE)


@part("rejection_sampling")
def test_large_networks(solution, draw):
    """800 samples from fresh networks of 30 variables."""
    solution.rejection_sampling.agrees_on(draw(sampling_problem, 2, size=30, observed=2, rows=800))
