from typing import TYPE_CHECKING, Any

import numpy as np

from exercises.shared.datasets import blobs

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def picture(solution: Any, figure: "Figure") -> None:
    """The learnt probabilities, and the loss on the way there."""
    X, y = blobs(np.random.default_rng(2), [40, 40], apart=2)
    X = X - X.mean(axis=0)
    steps = [0, 1, 2, 4, 8, 16, 32, 64]
    models = [solution.fit(X, y, 0.5, count) for count in steps]
    losses = [solution.logistic_loss(np.asarray(w), b, X, y) for w, b in models]
    weights, bias = models[-1]
    across, up = np.meshgrid(np.linspace(-5, 5, 40), np.linspace(-5, 5, 40))
    chances = solution.sigmoid((weights[0] * across + weights[1] * up + bias).ravel())
    left, right = figure.add_subplot(1, 2, 1), figure.add_subplot(1, 2, 2)
    left.contourf(across, up, np.reshape(chances, across.shape), 10, cmap="coolwarm", alpha=0.4)
    left.scatter(X[:, 0], X[:, 1], c=y, cmap="coolwarm", s=14)
    left.set(title="Probability of class 1", aspect="equal")
    right.plot(steps, losses, marker="o")
    right.set(title="Loss", xlabel="steps")
