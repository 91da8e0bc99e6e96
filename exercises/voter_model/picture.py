from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def picture(solution: Any, figure: "Figure") -> None:
    """Runs on a ring of 9 nodes, which always agrees, and a ring of 8, which may not."""
    rng = np.random.default_rng(1)
    for column, size in enumerate([9, 8]):
        ring = {node: [(node - 1) % size, (node + 1) % size] for node in range(size)}
        for run in range(4):
            history = [set(range(4))]
            for _ in range(50):
                history.append(
                    set(
                        solution.play_round(
                            ring, history[-1], dict(enumerate(rng.random(size).tolist()))
                        )
                    )
                )
            axes = figure.add_subplot(4, 2, 2 * run + column + 1, yticks=[])
            axes.imshow(
                [[node in blue for blue in history] for node in ring],
                cmap="RdBu",
                vmin=-0.2,
                vmax=1.2,
            )
            axes.set(title="" if run else f"A ring of {size}", xlabel="round" if run == 3 else "")
