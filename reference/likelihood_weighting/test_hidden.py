from exercises.likelihood_weighting.test_public import (
    RELATIVE,
    given_sample,
    one_row,
    weighted_samples,
)
from exercises.shared.networks import sampling_problem
from grader.testing import part


@part("sample_weight")
def test_fresh_weights(solution, draw):
    """Fresh networks of 8 variables."""
    solution.sample_weight.agrees_on(draw(given_sample, 10, size=8, observed=4), **RELATIVE)


@part("weighted_sample")
def test_fresh_samples(solution, draw):
    """Fresh networks of 10 variables."""
    solution.weighted_sample.agrees_on(draw(one_row, 12, size=10, observed=3), **RELATIVE)


@part("weighted_frequency")
def test_fresh_frequencies(solution, draw):
    """Fresh weights, some tiny and some all 0."""
    cases = draw(weighted_samples, 6, count=12) + draw(weighted_samples, 2, count=12, scale=1e14)
    solution.weighted_frequency.agrees_on([*cases, ([({"B": False}, 0.0)] * 2, "B")])


@part("likelihood_weighting")
def test_fresh_runs(solution, draw):
    """Short runs on fresh networks."""
    solution.likelihood_weighting.agrees_on(draw(sampling_problem, 8, size=6, observed=3, rows=25))


@part("likelihood_weighting")
def test_rare_evidence(solution, draw):
    """600 samples from fresh networks of 30 variables, of which 14 are observed."""
    cases = draw(sampling_problem, 2, size=30, observed=14, rows=600)
    solution.likelihood_weighting.agrees_on(cases, **RELATIVE)
