from typing import TYPE_CHECKING, Any

import numpy as np

from exercises.shared.game_trees import leaves, map_leaves

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

TREE = [[[8, 17], [23, 4], [11, 2]], [[5, 9], [21, 14], [1, 19]], [[13, 20], [3, 7], [16, 22]]]


def draw_search(solution: Any, axes: "Axes", tree: Any, title: str) -> None:
    order, seen = leaves(tree), set()

    def evaluate(name: str) -> int:
        seen.add(int(name))
        return int(name)

    def draw(node: Any, level: int) -> float:
        x = float(np.mean([order.index(leaf) for leaf in leaves(node)]))
        if not isinstance(node, list):
            colour = "black" if node in seen else "silver"
            axes.text(x, -level - 0.1, str(node), ha="center", va="top", color=colour)
            return x
        for child in node:
            style: dict[str, Any] = {} if seen & set(leaves(child)) else {"ls": ":", "alpha": 0.4}
            axes.plot([x, draw(child, level + 1)], [-level, -level - 1], color="C0", **style)
        axes.plot(x, -level, "kv" if level % 2 else "k^")
        return x

    value = solution.alpha_beta(map_leaves(tree, str), evaluate)
    draw(tree, 0)
    axes.set(title=f"{title}: value {value}, {len(seen)} of {len(order)} leaves", ylim=(-3.6, 0.3))
    axes.axis("off")


def picture(solution: Any, figure: "Figure") -> None:
    top, bottom = figure.subplots(2)
    draw_search(solution, top, TREE, "As given")
    draw_search(solution, bottom, solution.best_first(TREE), "Best first")
