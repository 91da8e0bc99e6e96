from exercises.gibbs.test_public import NO_EVIDENCE, one_sweep, one_variable, run
from grader.testing import part


@part("blanket_conditional")
def test_fresh_conditionals(solution, draw):
    """Fresh networks of 8 variables."""
    solution.blanket_conditional.agrees_on(draw(one_variable, 20, size=8))


@part("sweep")
def test_fresh_sweeps(solution, reference, draw):
    """Fresh networks of 10 variables."""
    solution.sweep.agrees_on(draw(one_sweep, 16, reference=reference, size=10, observed=3))


@part("gibbs")
def test_fresh_runs(solution, reference, draw):
    """Short runs on fresh networks. Then no evidence."""
    solution.gibbs.agrees_on(draw(run, 10, reference=reference, size=5, observed=1, rows=16))
    solution.gibbs.agrees_on(NO_EVIDENCE)


@part("gibbs")
def test_large_networks(solution, reference, draw):
    """150 sweeps on fresh networks of 24 variables."""
    solution.gibbs.agrees_on(draw(run, 2, reference=reference, size=24, observed=8, rows=150))
