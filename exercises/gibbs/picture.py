from typing import TYPE_CHECKING, Any

from exercises.shared.convergence import plot_convergence
from exercises.shared.networks import SPRINKLER, sprinkler_state

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def picture(solution: Any, figure: "Figure") -> None:
    evidence, start = {"S": True, "W": True}, sprinkler_state(True, True, False, True)
    plot_convergence(
        figure,
        lambda draws: solution.gibbs(SPRINKLER, "C", evidence, start, draws, 0),
        "P(c | s, w)",
        18 / 103,
    )
