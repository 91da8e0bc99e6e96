import numpy as np


def reflex_action(rules, percept):
    if not rules:
        return "wait"
    conditions, action = rules[0]
    if conditions.items() <= percept.items():
        return action
    return reflex_action(rules[1:], percept)


def expected_utility(lottery):
    table = np.array(lottery, dtype=float)
    return table[:, 0] @ table[:, 1]


def possible(lottery):
    table = np.array(lottery, dtype=float)
    return table[table[:, 0] > 0, 1]


def last_best(actions, score):
    return sorted(actions, key=lambda name: score(actions[name]))[-1]


def maximax(actions):
    return last_best(actions, lambda lottery: possible(lottery).max())


def maximin(actions):
    return last_best(actions, lambda lottery: possible(lottery).min())


def best_expectation(actions):
    return last_best(actions, expected_utility)


def tree_value(tree):
    if isinstance(tree, dict):
        return np.max([tree_value(child) for child in tree.values()])
    if isinstance(tree, list):
        return expected_utility([(chance, tree_value(child)) for chance, child in tree])
    return tree
