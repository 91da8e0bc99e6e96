from typing import TYPE_CHECKING, Any

import numpy as np

from exercises.shared.datasets import cloud

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def picture(solution: Any, figure: "Figure") -> None:
    """The principal axes, two standard deviations long, and the data rebuilt from the first."""
    X = cloud(np.random.default_rng(1), 60, 2)
    mean = X.mean(axis=0)
    variances, directions = map(np.asarray, solution.principal_axes(X, 2))
    positions = np.asarray(solution.project(X, mean, directions[:1]))
    rebuilt = np.asarray(solution.reconstruct(positions, mean, directions[:1]))
    axes = figure.add_subplot()
    axes.plot([X[:, 0], rebuilt[:, 0]], [X[:, 1], rebuilt[:, 1]], color="lightgrey", zorder=0)
    axes.scatter(X[:, 0], X[:, 1], s=14, label="data")
    axes.scatter(rebuilt[:, 0], rebuilt[:, 1], s=8, label="rebuilt from the first axis")
    for tip in mean + 2 * np.sqrt(variances)[:, None] * directions:
        axes.annotate("", tuple(tip), tuple(mean), arrowprops={"arrowstyle": "->", "linewidth": 2})
    axes.set(title="Principal axes", aspect="equal")
    axes.legend()
