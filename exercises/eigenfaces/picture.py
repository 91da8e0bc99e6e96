from typing import TYPE_CHECKING, Any

import numpy as np

from exercises.shared.faces import portraits

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def picture(solution: Any, figure: "Figure") -> None:
    """The first eigenfaces, and a stranger's face rebuilt from more and more of them."""
    pictures = portraits(np.random.default_rng(0), 41, 1, 32)[0]
    faces, stranger = pictures[:-1], pictures[-1:]
    mean, basis = faces.mean(axis=0), np.asarray(solution.eigenfaces(faces, 16))
    panels = {"mean face": mean} | {f"eigenface {i + 1}": basis[i] for i in range(4)}
    panels["a new face"] = stranger
    for k in (1, 4, 8, 16):
        codes = np.asarray(solution.encode(stranger, mean, basis[:k]))
        panels[f"from k = {k}"] = solution.reconstruct(codes, mean, basis[:k])
    for index, (title, pixels) in enumerate(panels.items(), start=1):
        axes = figure.add_subplot(2, 5, index)
        axes.imshow(np.reshape(pixels, (32, 32)), cmap="gray")
        axes.set(title=title, xticks=[], yticks=[])
