"""Game trees as nested lists."""

from collections.abc import Callable
from typing import Any

import numpy as np

TEXTBOOK_TREE = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]


def map_leaves(tree: Any, change: Callable[[Any], Any]) -> Any:
    """The same shape with each leaf changed, from left to right."""
    return [map_leaves(child, change) for child in tree] if isinstance(tree, list) else change(tree)


def leaves(tree: Any) -> list[Any]:
    return [leaf for child in tree for leaf in leaves(child)] if isinstance(tree, list) else [tree]


def random_tree(rng: np.random.Generator, depth: int, widest: int = 3) -> Any:
    """Leaves are different whole numbers of either sign, never 0. A few lie short of `depth`."""

    def shape(left: int) -> Any:
        if left == 0 or (left < depth and rng.random() < 0.12):
            return None
        return [shape(left - 1) for _ in range(rng.integers(2, widest + 1))]

    return with_values(rng, shape(depth))


def with_values(rng: np.random.Generator, shape: Any) -> Any:
    count = len(leaves(shape))
    values = iter(rng.permutation([*range(-count, 0), *range(1, count + 1)]).tolist())
    return map_leaves(shape, lambda _: next(values))


def random_turn(
    rng: np.random.Generator, depth: int, widest: int = 3, maximising: bool | None = None
) -> tuple[Any, bool]:
    """A tree, and whether MAX moves at its root."""
    tree = random_tree(rng, depth, widest)
    return tree, bool(rng.integers(2)) if maximising is None else maximising


def close_turn(rng: np.random.Generator, depth: int, maximising: bool) -> tuple[Any, bool]:
    """The leaves all lie near 0.5, and differ only from the third decimal on."""
    tree = map_leaves(random_tree(rng, depth), lambda value: round(0.5 + value / 9000, 6))
    return tree, maximising


def long_turn(rng: np.random.Generator, depth: int, maximising: bool) -> tuple[Any, bool]:
    """At each level the mover can stop for a bad score or go on, so the deepest leaf decides."""
    tree: Any = int(rng.integers(1, 10))
    for level in reversed(range(depth)):
        bad = 10 + level
        tree = [-bad if maximising == (level % 2 == 0) else bad, tree]
    return tree, maximising


# Each is a tree and whether MAX moves. A best value of 0 is easily taken for no value yet.
ZERO_TREES = [([0, -1], True), ([0, 1], False), ([-2, 0, -3], True), ([2, 0, 3], False)]
# Every leaf lies beyond any large number that might stand in for infinity.
HUGE_TREES = [
    (map_leaves(tree, (sign * size).__mul__), sign < 0)
    for tree, size in [([2, 1, 3], 1e4), ([3, 2, 1], 1e30)]
    for sign in (-1, 1)
]
