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
    """Leaves are different whole numbers of either sign, and a few lie short of `depth`."""

    def shape(left: int) -> Any:
        if left == 0 or (left < depth and rng.random() < 0.12):
            return None
        return [shape(left - 1) for _ in range(rng.integers(2, widest + 1))]

    tree = shape(depth)
    count = len(leaves(tree))
    values = iter((rng.choice(4 * count, size=count, replace=False) - 2 * count).tolist())
    return map_leaves(tree, lambda _: next(values))


def random_turn(rng: np.random.Generator, depth: int, widest: int = 3) -> tuple[Any, bool]:
    """A tree, and whether MAX moves at its root."""
    return random_tree(rng, depth, widest), bool(rng.integers(2))
