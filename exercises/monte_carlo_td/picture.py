from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from exercises.shared.mdps import random_walk

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def picture(solution: Any, figure: "Figure") -> None:
    """How far each method is from the true values of a five-state random walk."""
    rng = np.random.default_rng(0)
    runs = [[random_walk(rng, 5) for _ in range(200)] for _ in range(10)]
    truth = {f"s{place}": place / 6 for place in range(1, 6)}
    methods: dict[str, Callable[[Any], Any]] = {
        "first-visit": lambda episodes: solution.first_visit(episodes, 1.0),
        "every-visit": lambda episodes: solution.every_visit(episodes, 1.0),
        "TD(0), α = 0.1": lambda episodes: solution.td_zero(episodes, 0.1, 1.0),
    }
    counts = [1, 2, 5, 10, 20, 50, 100, 200]
    axes = figure.add_subplot()
    for name, method in methods.items():
        errors = []
        for count in counts:
            estimates = [method(run[:count]) for run in runs]
            errors.append(np.mean([abs(v.get(s, 0) - truth[s]) for v in estimates for s in truth]))
        axes.semilogx(counts, errors, marker="o", label=name)
    axes.set(xlabel="episodes", ylabel="mean error of V", title="A random walk, over ten runs")
    axes.legend()
