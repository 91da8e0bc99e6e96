from typing import TYPE_CHECKING, Any

from exercises.shared.convergence import plot_convergence
from exercises.shared.networks import SPRINKLER

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def picture(solution: Any, figure: "Figure") -> None:
    evidence = {"C": True, "W": True}
    plot_convergence(
        figure,
        lambda draws: solution.likelihood_weighting(SPRINKLER, "R", evidence, draws)[0],
        "P(r | c, w)",
        202 / 207,
    )
