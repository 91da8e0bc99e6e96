import numpy as np

STEPS = {"R": 1, "D": -1j, "L": -1, "U": 1j}


def squares(grid):
    return {
        (column, row): mark
        for row, line in enumerate(reversed(grid), 1)
        for column, mark in enumerate(line, 1)
        if mark != "#"
    }


def move_outcomes(grid, cell, action, slip):
    free = squares(grid)
    ends = {cell: 0.0}
    for turn, chance in ((1j, slip / 2), (-1j, slip / 2), (1, 1 - slip), (-1, 0.0)):
        point = complex(*cell) + STEPS[action] * turn
        end = (round(point.real), round(point.imag))
        if end not in free:
            end = cell
        ends[end] = ends.get(end, 0) + chance
    return ends


def action_values(actions, utilities):
    return {
        action: np.dot(list(ends.values()), [utilities[end] for end in ends])
        for action, ends in actions.items()
    }


def backup(transitions, rewards, utilities, gamma):
    fresh = dict(rewards)
    for state, actions in transitions.items():
        if actions:
            fresh[state] += gamma * max(action_values(actions, utilities).values())
    return fresh


def value_iteration(transitions, rewards, gamma, tolerance):
    old = dict.fromkeys(transitions, 0)
    while True:
        new = backup(transitions, rewards, old, gamma)
        if all(abs(new[state] - old[state]) < tolerance for state in old):
            return new
        old = new


def solve_grid(grid, step_reward, slip, gamma, tolerance):
    pay = {".": step_reward, "+": 1, "-": -1}
    rewards, transitions = {}, {}
    for cell, mark in squares(grid).items():
        rewards[cell] = pay[mark]
        transitions[cell] = {a: move_outcomes(grid, cell, a, slip) for a in STEPS if mark == "."}
    utilities = value_iteration(transitions, rewards, gamma, tolerance)
    policy = {}
    for cell, actions in transitions.items():
        sums = action_values(actions, utilities)
        for action in sums:
            if sums[action] > max(sums.values()) - 0.0009:
                policy[cell] = action
    return policy
