"""The picture that the sampling exercises share."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def plot_convergence(
    figure: "Figure",
    estimate: Callable[[NDArray[np.float64]], float | None],
    name: str,
    exact: float,
) -> None:
    """Three runs on the sprinkler network, with `estimate` given ever more of the same draws."""
    axes = figure.subplots()
    sizes = np.geomspace(10, 3000, 14).astype(int)
    for run in (1, 2, 3):
        draws = np.random.default_rng(run).random((sizes[-1], 4))
        estimates = np.array([estimate(draws[:size]) for size in sizes], dtype=float)
        axes.plot(sizes, estimates, marker=".", label=f"Run {run}")
    axes.axhline(exact, color="black", linestyle="--", label=f"Exact: {exact:.4f}")
    axes.set(xscale="log", xlabel="Rows of draws", ylabel=name, title=f"Your estimate of {name}")
    axes.legend()
