from exercises.bellman.test_public import (
    action_values,
    choice,
    evaluation,
    lookahead,
    sweeping,
    test_equations_with_a_shared_state,  # noqa: F401
    test_equations_with_an_end,  # noqa: F401
    test_no_sweeps,  # noqa: F401
    test_shared_next_state,  # noqa: F401
    test_sweeps_with_an_end,  # noqa: F401
    test_terminal_choice,  # noqa: F401
    test_terminal_row,  # noqa: F401
    test_terminal_value,  # noqa: F401
)
from grader.testing import part


@part("q_from_v")
def test_lookaheads(solution, draw):
    """An action's value is the expectation of the reward plus the next state's discounted value."""
    solution.q_from_v.agrees_on(draw(lookahead, 5, size=6), abs=1e-5)


@part("v_from_q")
def test_weighted_actions(solution, draw):
    """A state's value is the mean of its action values, weighted by the policy."""
    solution.v_from_q.agrees_on(draw(action_values, 5, size=6), abs=1e-5)


@part("greedy_policy")
def test_greedy_choices(solution, draw):
    """Each state gets its action with the highest value, even if that is negative."""
    extremes = {
        "A": {"a": 0.5001, "b": 0.5003, "c": 0.5002},
        "B": {"a": -3e12, "b": -2e12},
        "C": {"a": 0, "b": -1},
    }
    solution.greedy_policy.agrees_on([(extremes,), *draw(choice, 5, size=10)])


@part("greedy_policy", corner=True)
def test_tie(solution):
    """When two actions have the highest value, either one is right."""
    policy = solution.greedy_policy({"A": {"a": 1, "b": 7, "c": 7}})
    assert policy["A"] in ("b", "c"), "one of the best actions in state A"


@part("evaluate_iteratively")
def test_few_sweeps(solution, draw):
    """Each sweep reads only the values of the sweep before it, starting from 0."""
    cases = draw(sweeping, 2, sweeps=1, size=5) + draw(sweeping, 4, sweeps=3, size=5)
    solution.evaluate_iteratively.agrees_on(cases, abs=1e-4)


@part("evaluate_iteratively")
def test_many_sweeps(solution, draw):
    """Exactly `sweeps` sweeps are made, even when that number is large."""
    cases = draw(sweeping, 2, sweeps=8, size=8) + draw(sweeping, 2, sweeps=120, gamma=0.999)
    solution.evaluate_iteratively.agrees_on(cases, rel=1e-4, abs=1e-4)


@part("evaluate_exactly")
def test_equations(solution, draw):
    """The values satisfy the Bellman equations, even for a γ very near 1."""
    solution.evaluate_exactly.agrees_on(
        draw(evaluation, 4, size=6) + draw(evaluation, 1, size=150), rel=1e-4, abs=1e-4
    )
    solution.evaluate_exactly.agrees_on(
        draw(evaluation, 2, size=60, gamma=0.9999), rel=5e-3, abs=0.05
    )
