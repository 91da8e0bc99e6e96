from typing import TYPE_CHECKING, Any

import numpy as np

from exercises.shared.datasets import disc

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def picture(solution: Any, figure: "Figure") -> None:
    """The boundary after more and more rounds."""
    X, y = disc(np.random.default_rng(0), 100)
    model = solution.fit(X, y, 25)
    across, up = np.meshgrid(np.linspace(-3, 3, 70), np.linspace(-3, 3, 70))
    grid = np.column_stack([across.ravel(), up.ravel()])
    for index, rounds in enumerate([1, 3, 8, 25], start=1):
        axes = figure.add_subplot(2, 2, index)
        regions = np.reshape(solution.predict(model[:rounds], grid), across.shape)
        wrong = np.sum(np.asarray(solution.predict(model[:rounds], X)) != y)
        axes.pcolormesh(across, up, regions, cmap="coolwarm", vmin=-1, vmax=1, alpha=0.3)
        axes.scatter(X[:, 0], X[:, 1], c=y, cmap="coolwarm", s=14)
        axes.set(title=f"Round {rounds}: {wrong} wrong", aspect="equal", xticks=[], yticks=[])
