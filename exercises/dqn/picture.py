from typing import TYPE_CHECKING, Any

import numpy as np

from exercises.shared.puck import DIRECTIONS, Puck, random_draws, random_network

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def picture(solution: Any, figure: "Figure") -> None:
    """The value and the best action that the trained network gives each point of the table."""
    rng = np.random.default_rng(0)
    network = random_network(rng, 2, 16, 4, scale=0.25)
    draws = random_draws(rng, 2000, 16)
    network = solution.train(
        Puck(1, 0.4).step, network, [0.1, -0.15], draws, 0.7, 0.8, 0.15, 300, 20
    )
    x, y = np.meshgrid(np.linspace(-0.9, 0.9, 10), np.linspace(-0.9, 0.9, 10))
    q = np.asarray(solution.q_values(network, np.column_stack([x.ravel(), y.ravel()])))
    axes = figure.add_subplot(aspect="equal", title="After 2,000 steps. The goal is the right edge")
    figure.colorbar(
        axes.pcolormesh(x, y, q.max(axis=1).reshape(x.shape), cmap="YlGn"), label="max Q"
    )
    axes.quiver(x, y, *np.array(DIRECTIONS)[q.argmax(axis=1)].T, pivot="middle")
