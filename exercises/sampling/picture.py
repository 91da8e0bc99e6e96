from typing import TYPE_CHECKING, Any

from exercises.shared.convergence import plot_convergence
from exercises.shared.networks import SPRINKLER

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def picture(solution: Any, figure: "Figure") -> None:
    plot_convergence(
        figure,
        lambda draws: solution.rejection_sampling(SPRINKLER, "R", {"S": True}, draws)[0],
        "P(r | s)",
        0.3,
    )
