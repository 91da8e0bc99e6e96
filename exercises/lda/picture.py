from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def picture(solution: Any, figure: "Figure") -> None:
    """Two classes seen along the line between their means, and along Fisher's direction."""
    y = np.repeat([0, 1], 80)
    X = np.random.default_rng(0).normal(size=(160, 2)) @ [[1.5, 1.2], [-0.25, 0.3]]
    X[y == 1, 0] += 2.5
    views = {
        "between the means": X[y == 1].mean(axis=0) - X[y == 0].mean(axis=0),
        "your direction": np.asarray(solution.fisher_direction(X, y, 0.0)),
    }
    plane = figure.add_subplot(1, 2, 1)
    plane.scatter(X[:, 0], X[:, 1], c=np.where(y, "C1", "C0"), s=10)
    for row, (name, w) in enumerate(views.items(), start=1):
        centre = X.mean(axis=0)
        plane.axline(tuple(centre), tuple(centre + w), color=f"C{row + 1}", label=name)
        axes = figure.add_subplot(2, 2, 2 * row)
        axes.hist([X[y == 0] @ w, X[y == 1] @ w], bins=20)
        axes.set(title=f"Projected: {name}", xticks=[])
    plane.set_aspect("equal", adjustable="datalim")
    plane.legend()
