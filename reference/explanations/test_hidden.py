from exercises.explanations.test_public import (
    answers_for_black_boxes,
    audit,
    fits,
    neighbourhood,
    query,
    weighted_table,
)
from grader.testing import part


@part("permutation_importance")
def test_fresh_importance(solution, reference, draw):
    """Fresh models, on up to 100 rows of six features."""
    cases = draw(audit, 4, reference=reference, n=6, d=3, shuffles=3)
    cases += draw(audit, 1, reference=reference, n=100, d=6, shuffles=4)
    answers_for_black_boxes(solution.permutation_importance, cases)


@part("proximity")
def test_fresh_proximities(solution, draw):
    """Fresh samples and widths."""
    solution.proximity.agrees_on(draw(neighbourhood, 6, n=8, d=3))


@part("surrogate")
def test_fresh_surrogates(solution, draw):
    """Fresh samples with four features."""
    solution.surrogate.agrees_on(draw(weighted_table, 6, n=20, d=4), rel=1e-3, abs=1e-3)


@part("fidelity")
def test_fresh_fidelities(solution, draw):
    """Fresh fits, good and bad."""
    solution.fidelity.agrees_on(draw(fits, 8, n=10), rel=1e-4, abs=1e-4)


@part("explain")
def test_fresh_explanations(solution, reference, draw):
    """Fresh curved models, with up to 500 samples of six features."""
    cases = draw(query, 4, reference=reference, n=12)
    cases += draw(query, 1, reference=reference, n=500, d=6)
    answers_for_black_boxes(solution.explain, cases)
