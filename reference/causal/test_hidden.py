from exercises.causal.test_public import (
    adjustment,
    any_pair,
    confounded,
    intervention,
    rate_question,
    trials,
)
from grader.testing import part


@part("rate")
def test_fresh_rates(solution, draw):
    """Fresh tables."""
    solution.rate.agrees_on(draw(rate_question, 6, ages=2))


@part("is_simpson")
def test_fresh_trials(solution, draw):
    """Fresh trials, half of them paradoxical."""
    solution.is_simpson.agrees_on(trials(draw, 4))


@part("adjust")
def test_fresh_adjustments(solution, draw):
    """Fresh tables, adjusted for no covariate, one and two."""
    cases = []
    for covariates in range(3):
        cases += draw(adjustment, 3, ages=3, covariates=covariates)
    solution.adjust.agrees_on(cases)


@part("intervene")
def test_fresh_interventions(solution, draw):
    """Fresh networks of 6 variables."""
    solution.intervene.agrees_on(draw(intervention, 16, size=6))


@part("causal_effect")
def test_fresh_effects(solution, draw):
    """Fresh networks of 5 and 11 variables, with and without a confounder."""
    cases = draw(any_pair, 8, size=5) + draw(confounded, 4, size=5) + draw(confounded, 2, size=11)
    solution.causal_effect.agrees_on(cases, abs=1e-5)
