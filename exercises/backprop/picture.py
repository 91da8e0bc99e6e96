from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def picture(solution: Any, figure: "Figure") -> None:
    """The loss curve on a noisy XOR, and the boundary that it ends with."""
    rng = np.random.default_rng(0)
    corners = rng.choice([-1, 1], size=(80, 2))
    x = corners + rng.normal(0, 0.35, corners.shape)
    labels = (corners[:, 0] != corners[:, 1]).astype(int)
    layers = [(rng.normal(0, 0.5, shape), np.zeros(shape[1])) for shape in [(2, 6), (6, 2)]]
    losses = [solution.cross_entropy(solution.forward(layers, x), labels)]
    for _ in range(30):
        layers = [(np.array(w), np.array(b)) for w, b in solution.train(layers, x, labels, 0.5, 10)]
        losses.append(solution.cross_entropy(solution.forward(layers, x), labels))
    curve, plane = figure.subplots(1, 2)
    curve.plot(range(0, 301, 10), losses)
    curve.set(xlabel="step", ylabel="cross-entropy", title="Loss")
    grid = np.stack(np.meshgrid(*[np.linspace(-2, 2, 50)] * 2), axis=-1)
    logits = np.array(solution.forward(layers, grid.reshape(-1, 2))).reshape(50, 50, 2)
    lean = np.tanh((logits[..., 1] - logits[..., 0]) / 2)
    plane.contourf(grid[..., 0], grid[..., 1], lean, cmap="coolwarm", alpha=0.5)
    plane.scatter(*x.T, c=labels, cmap="coolwarm", edgecolors="black")
    plane.set(aspect="equal", title="What the network learned")
