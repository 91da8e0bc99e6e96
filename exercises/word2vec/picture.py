from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from matplotlib.figure import Figure

WORDS = ["cat", "dog", "fox", "owl", "tea", "rice", "soup", "cake", "bus", "tram", "ship", "bike"]


def picture(solution: Any, figure: "Figure") -> None:
    """Cosines of twelve words, before and after training on pairs from the same topic."""
    rng = np.random.default_rng(0)
    pairs = 4 * rng.integers(3, size=(1500, 1)) + rng.integers(4, size=(1500, 2))
    examples = [(v, u, rng.integers(12, size=3).tolist()) for v, u in pairs.tolist()]
    before, outputs = rng.normal(0, 0.5, size=(2, 12, 8))
    after = np.array(solution.train(before, outputs, examples, 0.05)[0])
    panels = {"Before training": before, "After": after}
    for axes, (title, vectors) in zip(figure.subplots(1, 2), panels.items(), strict=True):
        directions = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
        image = axes.imshow(directions @ directions.T, cmap="coolwarm", vmin=-1, vmax=1)
        axes.set_xticks(range(12), WORDS, rotation=90)
        axes.set_yticks(range(12), WORDS)
        axes.set_title(title)
    figure.colorbar(image, ax=figure.axes, label="cosine", shrink=0.6)
