"""Value iteration. The handout is README.md."""

from typing import Any

# Strings of equal length, top row first: "." is floor, "#" a wall, "+" and "-" are exits.
Grid = list[str]
Cell = tuple[int, int]  # (column, row), with (1, 1) at the bottom left
State = Any  # a cell, a name or any other dict key
Actions = dict[str, dict[State, float]]  # actions[action][next state] is a probability
Transitions = dict[State, Actions]  # has every state; an exit has no actions: {}
Values = dict[State, float]  # a reward or a utility for every state, exits included


def move_outcomes(grid: Grid, cell: Cell, action: str, slip: float) -> dict[Cell, float]:
    """{cell where the move may end: probability}, for "U", "D", "L" or "R" from a floor cell.

    `slip`, between 0 and 0.5, is the chance of going sideways: both sides together. Cells with
    probability 0 may be listed or left out.
    """
    raise NotImplementedError


def action_values(actions: Actions, utilities: Values) -> dict[str, float]:
    """{action: expected utility of the next state}, with no reward and no γ. {} for no actions."""
    raise NotImplementedError


def backup(transitions: Transitions, rewards: Values, utilities: Values, gamma: float) -> Values:
    """The new utility of every state, each computed from the given `utilities` alone.

    An exit's new utility is its reward.
    """
    raise NotImplementedError


def value_iteration(
    transitions: Transitions, rewards: Values, gamma: float, tolerance: float
) -> Values:
    """Start with utility 0 everywhere, at exits too, and repeat the backup.

    Stop after the first backup in which every utility changes by strictly less than `tolerance`,
    and return the utilities that this backup produced. The inputs always converge.
    """
    raise NotImplementedError


def solve_grid(
    grid: Grid, step_reward: float, slip: float, gamma: float, tolerance: float
) -> dict[Cell, str]:
    """{floor cell: its best action, "U", "D", "L" or "R"}. Leave out walls and exits.

    The reward is +1 at "+", -1 at "-" and `step_reward` on the floor. Run value iteration with the
    given tolerance. Of actions whose sums are within 0.001 of the best, any one will do.
    """
    raise NotImplementedError
