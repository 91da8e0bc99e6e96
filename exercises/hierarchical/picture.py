from typing import TYPE_CHECKING, Any

import numpy as np

from exercises.shared.datasets import blobs

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def picture(solution: Any, figure: "Figure") -> None:
    """A dendrogram under average linkage, beside its cut into three clusters."""
    X = blobs(np.random.default_rng(3), [6, 7, 8], apart=5)[0]
    merges = solution.agglomerate(np.linalg.norm(X[:, None] - X, axis=2), "average")
    leaves = {frozenset([point]): [point] for point in range(len(X))}
    for a, b, _ in merges:
        leaves[frozenset([*a, *b])] = leaves[frozenset(a)] + leaves[frozenset(b)]
    order = leaves[frozenset(range(len(X)))]
    tops = {frozenset([point]): (float(place), 0.0) for place, point in enumerate(order)}
    tree, plane = figure.add_subplot(1, 2, 1), figure.add_subplot(1, 2, 2)
    for a, b, height in merges:
        (left, left_top), (right, right_top) = tops[frozenset(a)], tops[frozenset(b)]
        tree.plot([left, left, right, right], [left_top, height, height, right_top], color="grey")
        tops[frozenset([*a, *b])] = ((left + right) / 2, height)
    colours = np.unique(solution.flat_cut(merges, 3), return_inverse=True)[1]
    tree.scatter(range(len(X)), np.zeros(len(X)), c=colours[order], cmap="tab10", vmax=9, zorder=3)
    tree.set(title="Dendrogram", ylabel="height", xticks=[])
    plane.scatter(X[:, 0], X[:, 1], c=colours, cmap="tab10", vmax=9)
    plane.set(title="Cut at k = 3", aspect="equal")
