from exercises.bellman.test_public import action_values, evaluation, lookahead, sweeping
from grader.testing import part


@part("q_from_v")
def test_fresh_lookaheads(solution, draw):
    """Fresh processes."""
    solution.q_from_v.agrees_on(draw(lookahead, 6, size=6), abs=1e-5)


@part("v_from_q")
def test_fresh_policies(solution, draw):
    """Fresh policies and action values."""
    solution.v_from_q.agrees_on(draw(action_values, 6, size=6), abs=1e-5)


@part("greedy_policy")
def test_fresh_choices(solution, draw):
    """Fresh action values."""
    solution.greedy_policy.agrees_on([(q,) for _, q in draw(action_values, 5, size=10)])


@part("evaluate_iteratively")
def test_fresh_sweeps(solution, draw):
    """Fresh processes of up to 40 states."""
    cases = draw(sweeping, 5, size=5) + draw(sweeping, 1, size=39, most=30)
    solution.evaluate_iteratively.agrees_on(cases, abs=1e-4)


@part("evaluate_exactly")
def test_fresh_equations(solution, draw):
    """Fresh processes of up to 150 states."""
    cases = draw(evaluation, 4, size=6, exits=2) + draw(evaluation, 1, size=145, exits=5)
    solution.evaluate_exactly.agrees_on(cases, abs=1e-4)


@part("evaluate_exactly")
def test_fresh_far_horizon(solution, draw):
    """Fresh processes that never end, with γ = 0.9999."""
    cases = draw(evaluation, 2, size=30, exits=0, gamma=0.9999)
    solution.evaluate_exactly.agrees_on(cases, rel=5e-3, abs=0.05)
