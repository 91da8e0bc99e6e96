"""The Decisions unit against brute force, series and linear programming."""

from itertools import product

import numpy as np
import pytest
from scipy.optimize import linprog

from exercises.bellman.test_public import evaluation
from exercises.expected_utility.test_public import choice, tree
from exercises.policy_iteration.test_public import problem
from exercises.shared import four_by_three
from exercises.value_iteration.test_public import random_grid
from reference.bellman import solution as bellman
from reference.expected_utility import solution as expected_utility
from reference.policy_iteration import solution as policy_iteration
from reference.returns import solution as returns
from reference.value_iteration import solution as value_iteration


@pytest.fixture(params=range(5))
def rng(request):
    return np.random.default_rng(request.param)


def test_a_return_is_a_polynomial_in_gamma(rng):
    sequences, gamma = rng.normal(size=(6, 12)), rng.uniform()
    values = np.polynomial.polynomial.polyval(gamma, sequences.T)
    rewards = sequences[0].tolist()
    tails = [np.polynomial.polynomial.polyval(gamma, rewards[t:]) for t in range(12)]
    assert returns.discounted_return(rewards, gamma) == pytest.approx(values[0])
    assert returns.returns_to_go(rewards, gamma) == pytest.approx(tails)
    assert returns.best_sequence(sequences.tolist(), gamma) == values.argmax()


def test_criteria_match_a_hundred_equally_likely_tickets(rng):
    (actions,) = choice(rng, expected_utility, "maximin", place=1, count=4, outcomes=4)
    names = list(actions)
    tickets = np.array(
        [[u for p, u in actions[name] for _ in range(round(100 * p))] for name in names]
    )
    assert expected_utility.maximax(actions) == names[tickets.max(axis=1).argmax()]
    assert expected_utility.maximin(actions) == names[tickets.min(axis=1).argmax()]
    assert expected_utility.best_expectation(actions) == names[tickets.mean(axis=1).argmax()]


def plan_values(node):
    """The expected utility of every complete plan."""
    if isinstance(node, dict):
        return [value for child in node.values() for value in plan_values(child)]
    if isinstance(node, list):
        chances, children = zip(*node, strict=True)
        return [np.dot(chances, values) for values in product(*map(plan_values, children))]
    return [node]


def test_a_tree_is_worth_its_best_plan(rng):
    (root,) = tree(rng, kinds="cdd")
    assert expected_utility.tree_value(root) == pytest.approx(max(plan_values(root)))


def test_sweeps_converge_on_the_linear_solution(rng):
    mdp, policy, gamma = evaluation(rng, size=6, exits=1, gamma=0.8)
    exact = bellman.evaluate_exactly(mdp, policy, gamma)
    assert bellman.evaluate_iteratively(mdp, policy, gamma, 120) == pytest.approx(exact, abs=1e-9)


def test_sweeps_give_the_expected_return_of_all_short_paths(rng):
    mdp, policy, gamma = evaluation(rng, size=3, exits=1)
    paths = [("s0", 1.0, 0.0)]
    for t in range(3):
        paths = [path for path in paths if not mdp[path[0]]] + [
            (after, chance * policy[state][action] * p, gain + gamma**t * reward)
            for state, chance, gain in paths
            for action in mdp[state]
            for p, after, reward in mdp[state][action]
        ]
    expected = sum(chance * gain for _, chance, gain in paths)
    assert bellman.evaluate_iteratively(mdp, policy, gamma, 3)["s0"] == pytest.approx(expected)


def optimal_utilities(transitions, rewards, gamma):
    """The least utilities that no action can improve on."""
    states = list(transitions)
    rows, limits = [], []
    for state in states:
        for outcomes in transitions[state].values() or [{}]:
            rows.append([gamma * outcomes.get(other, 0) - (other == state) for other in states])
            limits.append(-rewards[state])
    result = linprog(np.ones(len(states)), rows, limits, bounds=(None, None))
    return pytest.approx(dict(zip(states, result.x, strict=True)), abs=1e-6)


def test_every_solver_matches_the_linear_programme(rng):
    transitions, rewards, _, gamma = case = problem(rng, size=12, exits=2)
    optimal = optimal_utilities(transitions, rewards, gamma)
    best = policy_iteration.policy_iteration(*case)[-1]
    assert value_iteration.value_iteration(transitions, rewards, gamma, 1e-9) == optimal
    assert policy_iteration.evaluate(transitions, rewards, best, gamma) == optimal
    assert policy_iteration.modified_policy_iteration(*case, 10, 25)[1] == optimal


def grid_transitions(grid):
    return {
        cell: {
            a: value_iteration.move_outcomes(grid, cell, a, 0.2) for a in "UDLR" if symbol == "."
        }
        for cell, symbol in value_iteration.open_cells(grid).items()
    }


def test_a_grid_policy_earns_the_optimal_utilities(rng):
    grid = random_grid(rng, 5, 4)
    transitions = grid_transitions(grid)
    rewards = {(x, y): {"+": 1, "-": -1, ".": -0.04}[grid[-y][x - 1]] for x, y in transitions}
    policy = value_iteration.solve_grid(grid, -0.04, 0.2, 0.9, 1e-9)
    earned = policy_iteration.evaluate(transitions, rewards, policy, 0.9)
    assert earned == optimal_utilities(transitions, rewards, 0.9)


def test_the_four_by_three_table_is_that_of_its_grid():
    for cell, actions in grid_transitions(four_by_three.GRID).items():
        assert four_by_three.TRANSITIONS[cell] == {a: pytest.approx(actions[a]) for a in actions}


@pytest.mark.parametrize(("step_reward", "gamma", "drawing", "corner"), four_by_three.CASES)
def test_textbook_policies_list_every_action_that_the_stub_allows(
    step_reward, gamma, drawing, corner
):
    transitions = four_by_three.TRANSITIONS
    utilities = optimal_utilities(transitions, four_by_three.rewards(step_reward), gamma).expected
    assert utilities[1, 1] == pytest.approx(corner)
    for cell, allowed in four_by_three.allowed(drawing).items():
        sums = value_iteration.action_values(transitions[cell], utilities)
        assert [action for action in sums if sums[action] > max(sums.values()) - 0.001] == allowed
