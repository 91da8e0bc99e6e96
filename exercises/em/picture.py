from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def picture(solution: Any, figure: "Figure") -> None:
    rng = np.random.default_rng(0)
    x = np.concatenate([rng.normal(-4, 1, 120), rng.normal(0, 0.6, 80), rng.normal(4, 1.5, 100)])
    mixtures = [(np.full(3, 1 / 3), np.array([-1.0, 0.5, 2.0]), np.full(3, 4.0))]
    for _ in range(45):
        weights, means, variances = map(np.array, solution.fit(x, *mixtures[-1], 1))
        mixtures.append((weights, means, variances))

    data, progress = figure.subplots(1, 2, width_ratios=[3, 2])
    data.hist(x, bins=40, density=True, color="0.85")
    grid = np.linspace(-8, 9, 300)
    for iteration in (0, 3, 45):
        weights, means, variances = mixtures[iteration]
        bells = np.exp(-((grid[:, None] - means) ** 2) / (2 * variances))
        density = bells @ (weights / np.sqrt(2 * np.pi * variances))
        data.plot(grid, density, label=f"After {iteration}")
    data.set(xlabel="x", ylabel="Density", title="Your mixture")
    data.legend()
    progress.plot([solution.log_likelihood(x, *mixture) for mixture in mixtures], marker=".")
    progress.set(xlabel="Iteration", title="Log-likelihood")
