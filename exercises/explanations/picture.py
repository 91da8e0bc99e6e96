from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def picture(solution: Any, figure: "Figure") -> None:
    """Surrogates of one curve at one point: the wider the neighbourhood, the less faithful."""
    x, noise = np.array([0.6]), np.random.default_rng(0).normal(size=(200, 1))
    span = np.linspace(-3, 4, 200)
    axes = figure.add_subplot()
    axes.plot(span, np.sin(1.5 * span), color="black", label="the model")
    for width in (0.2, 0.8, 2.0):
        samples = x + width * noise
        outputs = np.sin(1.5 * samples[:, 0])
        weights = np.asarray(solution.proximity(samples, x, width))
        (slope,), value = solution.surrogate(samples, x, outputs, weights)
        trust = solution.fidelity(outputs, value + slope * width * noise[:, 0], weights)
        reach = np.array([-1.5, 1.5]) * width
        label = f"width {width}: fidelity {trust:.2f}"
        axes.plot(x + reach, value + slope * reach, linewidth=2.5, label=label)
    axes.set(title="Local surrogates at x = 0.6")
    axes.legend()
