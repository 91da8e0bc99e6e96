from typing import TYPE_CHECKING, Any

import numpy as np

from exercises.shared.datasets import blobs

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def picture(solution: Any, figure: "Figure") -> None:
    """The cost curve, and the clusters at its elbow."""
    rng = np.random.default_rng(1)
    X, draws = blobs(rng, [30] * 4, apart=6)[0], rng.random((3, 7))
    costs = solution.cost_curve(X, draws)
    k = solution.elbow(costs)
    runs = [
        np.asarray(solution.kmeans(X, np.asarray(solution.kmeans_plus_plus(X, row[:k]))))
        for row in draws
    ]
    centres = min(runs, key=lambda run: solution.cost(X, run))
    left, right = figure.add_subplot(1, 2, 1), figure.add_subplot(1, 2, 2)
    left.plot(range(1, 8), costs, marker="o")
    left.axvline(k, color="grey", linestyle=":")
    left.set(title="Cost", xlabel="k")
    right.scatter(X[:, 0], X[:, 1], c=solution.assign(X, centres), cmap="tab10", vmax=9, s=12)
    right.scatter(centres[:, 0], centres[:, 1], color="black", marker="x")
    right.set(title=f"Clusters at your elbow, k = {k}", aspect="equal")
