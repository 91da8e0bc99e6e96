"""Value iteration."""

from typing import Any

# Strings of equal length, top row first: "." is floor, "#" a wall, "+" and "-" are exits.
Grid = list[str]
Cell = tuple[int, int]  # (column, row), with (1, 1) at the bottom left
State = Any  # a cell, a name or any other dict key
Actions = dict[str, dict[State, float]]  # actions[action][next state] is a probability
Transitions = dict[State, Actions]  # has every state; an exit has no actions: {}
Values = dict[State, float]  # a reward or a utility for every state, exits included

STEPS = {"U": (0, 1), "D": (0, -1), "L": (-1, 0), "R": (1, 0)}
SIDES = {"U": "LR", "D": "LR", "L": "UD", "R": "UD"}


def open_cells(grid: Grid) -> dict[Cell, str]:
    return {
        (column, row): symbol
        for row, line in enumerate(reversed(grid), start=1)
        for column, symbol in enumerate(line, start=1)
        if symbol != "#"
    }


def destination(grid: Grid, cell: Cell, direction: str) -> Cell:
    across, up = STEPS[direction]
    column, row = cell[0] + across, cell[1] + up
    inside = 1 <= row <= len(grid) and 1 <= column <= len(grid[-row])
    return (column, row) if inside and grid[-row][column - 1] != "#" else cell


def move_outcomes(grid: Grid, cell: Cell, action: str, slip: float) -> dict[Cell, float]:
    outcomes = {destination(grid, cell, action): 1 - slip}
    for side in SIDES[action]:
        after = destination(grid, cell, side)
        outcomes[after] = outcomes.get(after, 0.0) + slip / 2
    return outcomes


def action_values(actions: Actions, utilities: Values) -> dict[str, float]:
    return {
        action: sum(p * utilities[after] for after, p in outcomes.items())
        for action, outcomes in actions.items()
    }


def backup(transitions: Transitions, rewards: Values, utilities: Values, gamma: float) -> Values:
    return {
        state: rewards[state] + gamma * max(action_values(actions, utilities).values())
        if actions
        else rewards[state]
        for state, actions in transitions.items()
    }


def value_iteration(
    transitions: Transitions, rewards: Values, gamma: float, tolerance: float
) -> Values:
    utilities = dict.fromkeys(transitions, 0.0)
    while True:
        before, utilities = utilities, backup(transitions, rewards, utilities, gamma)
        if all(abs(utilities[state] - before[state]) < tolerance for state in transitions):
            return utilities


def best_action(actions: Actions, utilities: Values) -> str:
    values = action_values(actions, utilities)
    return max(values, key=values.__getitem__)


def solve_grid(
    grid: Grid, step_reward: float, slip: float, gamma: float, tolerance: float
) -> dict[Cell, str]:
    cells = open_cells(grid)
    rewards = {cell: {"+": 1.0, "-": -1.0, ".": step_reward}[cells[cell]] for cell in cells}
    transitions = {
        cell: {action: move_outcomes(grid, cell, action, slip) for action in STEPS if symbol == "."}
        for cell, symbol in cells.items()
    }
    utilities = value_iteration(transitions, rewards, gamma, tolerance)
    return {
        cell: best_action(actions, utilities) for cell, actions in transitions.items() if actions
    }
