import numpy as np

from exercises.shared.four_by_three import (
    CASES,
    GRID,
    TRANSITIONS,
    UTILITIES,
    allowed,
    corrected,
    rewards,
)
from exercises.shared.mdps import random_gamma, random_transitions, random_values
from grader.testing import close_to, part

EXTREME_SLIPS = [(GRID, (3, 1), "U", slip) for slip in (0.0, 0.5)]


def random_grid(rng, width, height):
    symbols = ["."] * (width * height)
    features = "+-" + "#" * (len(symbols) // 8) + "-" * (len(symbols) // 25)
    for place, symbol in zip(rng.permutation(len(symbols)), features, strict=False):
        symbols[place] = symbol
    return ["".join(row) for row in np.reshape(symbols, (height, width))]


def move(rng):
    width, height = rng.integers(2, 6, size=2).tolist()
    grid = random_grid(rng, width, height)
    while True:
        column, row = int(rng.integers(width)), int(rng.integers(height))
        if grid[row][column] == ".":
            slip = round(rng.uniform(0.05, 0.4), 2)
            return grid, (column + 1, height - row), "UDLR"[rng.integers(4)], slip


def possible(outcomes):
    return {cell: p for cell, p in outcomes.items() if p != 0}


def one_state(rng):
    transitions = random_transitions(rng, 3)
    return transitions["s0"], random_values(rng, transitions)


def sweep(rng, size=3):
    transitions = random_transitions(rng, size)
    return (
        transitions,
        random_values(rng, transitions),
        random_values(rng, transitions),
        random_gamma(rng),
    )


def process(rng, reference, size=3, costs=False):
    """A process on which rounding cannot change the sweep at which iteration stops."""
    while True:
        transitions, paid, _, gamma = sweep(rng, size)
        if costs:
            paid = {state: -abs(reward) for state, reward in paid.items()}
        tolerance = round(rng.uniform(0.02, 0.2), 2)
        early, late = (
            reference.value_iteration(transitions, paid, gamma, tolerance * scale)
            for scale in (1.01, 0.99)
        )
        if early == late:
            return transitions, paid, gamma, tolerance


def solved_grid(rng, reference, width, height):
    """The arguments of `solve_grid`, then the actions that are good enough in each cell."""
    grid = random_grid(rng, width, height)
    step_reward, slip = round(rng.uniform(-0.1, -0.02), 2), round(rng.uniform(0.2, 0.4), 2)
    gamma = round(rng.uniform(0.8, 0.92), 2)
    transitions, paid = {}, {}
    for (row, column), symbol in np.ndenumerate([list(line) for line in grid]):
        if symbol != "#":
            cell = (column + 1, height - row)
            actions = "UDLR" if symbol == "." else ""
            transitions[cell] = {a: reference.move_outcomes(grid, cell, a, slip) for a in actions}
            paid[cell] = {"+": 1, "-": -1}.get(symbol, step_reward)
    utilities = reference.value_iteration(transitions, paid, gamma, 1e-6)
    good = {}
    for cell in filter(transitions.get, transitions):
        sums = reference.action_values(transitions[cell], utilities)
        good[cell] = [action for action in sums if sums[action] > max(sums.values()) - 0.0012]
    return grid, step_reward, slip, gamma, 1e-5, good


@part("move_outcomes")
def test_up_from_the_corner(solution):
    """Up from (1,1) goes up with 0.8, right with 0.1 and nowhere with 0.1."""
    outcomes = possible(solution.move_outcomes(GRID, (1, 1), "U", 0.2))
    assert outcomes == {(1, 2): 0.8, (2, 1): 0.1, (1, 1): 0.1}


@part("move_outcomes")
def test_other_moves(solution, draw):
    """Moves along walls and edges, on the 4×3 grid and on random ones. Then slips of 0 and 0.5."""
    cases = [(GRID, cell, action, 0.2) for cell in [(1, 1), (1, 2), (3, 3)] for action in "UDLR"]
    solution.move_outcomes.agrees_on(cases + draw(move, 12), view=possible)
    solution.move_outcomes.agrees_on(EXTREME_SLIPS, view=possible)


@part("action_values")
def test_sums_in_the_corner(solution):
    """At (1,1): Up 0.745, Left 0.711, Down 0.700 and Right 0.671."""
    sums = solution.action_values(TRANSITIONS[1, 1], UTILITIES[1.0])
    assert sums == {"U": 0.74530822, "L": 0.71093322, "D": 0.70030822, "R": 0.67093322}


@part("action_values")
def test_random_sums(solution, draw):
    """Random states, and an exit."""
    solution.action_values.agrees_on([*draw(one_state, 5), ({}, {"s0": 1.0})], abs=1e-5)


@part("backup")
def test_random_backups(solution, draw):
    """One backup of random utilities."""
    solution.backup.agrees_on(draw(sweep, 8), abs=1e-5)


@part("value_iteration")
def test_when_to_stop(solution, reference, draw):
    """Coarse tolerances, where it matters after which backup you stop."""
    halving = ({"s": {"stay": {"s": 1.0}}}, {"s": 1.0}, 0.5, 0.25)
    cases = draw(process, 3, reference=reference) + draw(
        process, 2, reference=reference, costs=True
    )
    solution.value_iteration.agrees_on([halving, *cases], abs=1e-4)


@part("value_iteration")
def test_textbook_utilities(solution):
    """The 4×3 grid's utilities with γ = 1 and γ = 0.9, and U(1,1) in the four regimes."""
    for step_reward, gamma, _, corner in CASES:
        utilities = solution.value_iteration(TRANSITIONS, rewards(step_reward), gamma, 1e-5)
        assert utilities[1, 1] == close_to(corner, rel=2e-4, abs=1e-4)
        if step_reward == -0.04:
            assert utilities == close_to(UTILITIES[gamma], abs=1e-4)


@part("solve_grid")
def test_textbook_policies(solution):
    """The 4×3 grid's usual policy, its discounted policy and the four regimes."""
    for step_reward, gamma, drawing, _ in CASES:
        policy = solution.solve_grid(GRID, step_reward, 0.2, gamma, 1e-4)
        assert policy == corrected(policy, allowed(drawing))


@part("solve_grid")
def test_random_grids(solution, reference, draw):
    """Random 5×4 grids."""
    for *arguments, good in draw(solved_grid, 2, reference=reference, width=5, height=4):
        policy = solution.solve_grid(*arguments)
        assert policy == corrected(policy, good)
