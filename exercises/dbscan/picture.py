from typing import TYPE_CHECKING, Any

import numpy as np

from exercises.shared.datasets import rings

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def picture(solution: Any, figure: "Figure") -> None:
    """Two rings: core points are large, border points small, and noise is crosses."""
    X = rings(np.random.default_rng(0), 250, 25)
    labels = np.asarray(solution.dbscan(X, 0.505, 5))
    core = np.isin(np.arange(len(X)), list(solution.core_points(X, 0.505, 5)))
    axes = figure.add_subplot()
    for label in np.unique(labels[labels >= 0]):
        members = labels == label
        axes.scatter(X[members, 0], X[members, 1], s=np.where(core[members], 28, 7))
    axes.scatter(X[labels < 0, 0], X[labels < 0, 1], color="grey", marker="x")
    axes.set(title="Core points (large), border points (small) and noise (×)", aspect="equal")
