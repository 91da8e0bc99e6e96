"""Expected utility."""

from typing import TypeAlias

Percept = dict[str, str]  # {"light": "red", "road": "wet"}
Rule = tuple[Percept, str]  # (conditions, action)
Lottery = list[tuple[float, float]]  # (probability, utility) pairs; the probabilities sum to 1
Tree: TypeAlias = "float | list[tuple[float, Tree]] | dict[str, Tree]"


def reflex_action(rules: list[Rule], percept: Percept) -> str:
    for conditions, action in rules:
        if all(percept[sensor] == value for sensor, value in conditions.items()):
            return action
    return "wait"


def expected_utility(lottery: Lottery) -> float:
    return sum(probability * utility for probability, utility in lottery)


def possible_utilities(lottery: Lottery) -> list[float]:
    return [utility for probability, utility in lottery if probability > 0]


def maximax(actions: dict[str, Lottery]) -> str:
    return max(actions, key=lambda name: max(possible_utilities(actions[name])))


def maximin(actions: dict[str, Lottery]) -> str:
    return max(actions, key=lambda name: min(possible_utilities(actions[name])))


def best_expectation(actions: dict[str, Lottery]) -> str:
    return max(actions, key=lambda name: expected_utility(actions[name]))


def tree_value(tree: Tree) -> float:
    if isinstance(tree, dict):
        return max(tree_value(child) for child in tree.values())
    if isinstance(tree, list):
        return expected_utility([(probability, tree_value(child)) for probability, child in tree])
    return tree
