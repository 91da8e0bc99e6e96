from exercises.likelihood_weighting.test_public import (
    NEVER_TRUE,
    NO_EVIDENCE_OR_WEIGHT,
    ONE_ROW,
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
    """Fresh networks of 10 variables. Then no evidence, and weight 0."""
    solution.weighted_sample.agrees_on(draw(one_row, 12, size=10, observed=3), **RELATIVE)
    solution.weighted_sample.agrees_on(NO_EVIDENCE_OR_WEIGHT)


@part("weighted_frequency")
def test_fresh_frequencies(solution, draw):
    """Fresh weights, some tiny and some all 0. Then a share of 0."""
    cases = draw(weighted_samples, 6, count=12) + draw(weighted_samples, 2, count=12, scale=1e14)
    solution.weighted_frequency.agrees_on([*cases, ([({"B": False}, 0.0)] * 2, "B")])
    solution.weighted_frequency.agrees_on(NEVER_TRUE)


@part("likelihood_weighting")
def test_fresh_runs(solution, draw):
    """Short runs on fresh networks. Then no evidence."""
    solution.likelihood_weighting.agrees_on(draw(sampling_problem, 8, size=6, observed=3, rows=25))
    solution.likelihood_weighting.agrees_on(ONE_ROW)


@part("likelihood_weighting")
def test_rare_evidence(solution, draw):
    """600 samples from fresh networks of 30 variables, of which 14 are observed."""
    cases = draw(sampling_problem, 2, size=30, observed=14, rows=600)
    solution.likelihood_weighting.agrees_on(cases, **RELATIVE)
