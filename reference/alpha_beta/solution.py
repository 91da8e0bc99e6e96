"""Alpha-beta pruning."""

import math
from collections.abc import Callable
from typing import Any

Tree = str | list["Tree"]
Numbers = float | list["Numbers"]
Children = Callable[[Any], list[Any]]
Evaluate = Callable[[Any], float]


def solve(
    node: Any,
    children: Children,
    evaluate: Evaluate,
    maximising: bool,
    depth: float = math.inf,
    alpha: float = -math.inf,
    beta: float = math.inf,
) -> tuple[float, Any]:
    """The node's value and its best child."""
    options = children(node) if depth else []
    if not options:
        return evaluate(node), None
    tried = []
    for child in options:
        value, _ = solve(child, children, evaluate, not maximising, depth - 1, alpha, beta)
        tried.append((value, child))
        if maximising:
            alpha = max(alpha, value)
        else:
            beta = min(beta, value)
        if alpha >= beta:
            break
    return max(tried) if maximising else min(tried)


def branches(tree: Any) -> list[Any]:
    return tree if isinstance(tree, list) else []


def alpha_beta(tree: Tree, evaluate: Callable[[str], float], maximising: bool = True) -> float:
    value, _ = solve(tree, branches, evaluate, maximising)
    return value


def best_branch(tree: list[Tree], evaluate: Callable[[str], float], maximising: bool = True) -> int:
    _, child = solve(tree, branches, evaluate, maximising)
    return tree.index(child)


def first_leaf(tree: Numbers) -> float:
    return first_leaf(tree[0]) if isinstance(tree, list) else tree


def best_first(tree: Numbers, maximising: bool = True) -> Numbers:
    if not isinstance(tree, list):
        return tree
    # Once a tree is in order, its first leaf is its value.
    ordered = [best_first(child, not maximising) for child in tree]
    return sorted(ordered, key=first_leaf, reverse=maximising)


def search(
    state: Any, depth: int, successors: Callable[[Any], list[Any]], evaluate: Callable[[Any], float]
) -> tuple[float, Any]:
    return solve(state, successors, evaluate, True, depth)
