from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def picture(solution: Any, figure: "Figure") -> None:
    """A ring, its vertical edges, and those edges pooled."""
    radius = np.hypot(*np.mgrid[-16:16, -16:16])
    ring = ((radius > 6) & (radius < 13)).astype(float)
    edges = np.array(solution.convolve(ring, np.outer([1.0, 2, 1], [-1, 0, 1]), 1, 1))
    panels = {"Image": ring, "Convolved": edges, "Pooled": solution.max_pool(edges, 2, 2)}
    for axes, (title, pixels) in zip(figure.subplots(1, 3), panels.items(), strict=True):
        limit = np.abs(pixels).max()
        axes.imshow(pixels, cmap="coolwarm", vmin=-limit, vmax=limit)
        axes.set_title(title)
