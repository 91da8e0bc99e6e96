from typing import TYPE_CHECKING, Any

import numpy as np

from exercises.shared.exploration import World, cliff, coins_and_picks

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def picture(solution: Any, figure: "Figure") -> None:
    """The value and the best action that the agent has learned for each cell above a cliff."""
    rng = np.random.default_rng(0)
    width, height = 7, 4
    world = World(cliff(rng, width, height))
    episodes = [coins_and_picks(rng, 40) for _ in range(300)]
    blank = [[0.0] * 4 for _ in world.moves]
    q = np.array(solution.q_learning(world.step, blank, 0, episodes, 0.5, 0.99, 0.6, 0.95))
    values = q.max(axis=1)
    values[1:width] = np.nan
    axes = figure.add_subplot()
    figure.colorbar(
        axes.imshow(values.reshape(height, width), cmap="summer_r", origin="lower"), shrink=0.6
    )
    for state, row in enumerate(q):
        label = (
            "goal" if state == width - 1 else "cliff" if 0 < state < width else "↑→↓←"[row.argmax()]
        )
        axes.text(state % width, state // width, label, ha="center", va="center", fontsize=14)
    axes.set(title="After 300 episodes from the bottom left", xticks=[], yticks=[])
