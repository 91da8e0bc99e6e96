from typing import TYPE_CHECKING, Any

import numpy as np

from exercises.shared.exploration import coins_and_picks
from exercises.shared.slot_machines import Machine

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def picture(solution: Any, figure: "Figure") -> None:
    """How regret grows for three players, averaged over eight machines."""
    rng = np.random.default_rng(0)
    means, pulls = [0.2, 0.35, 0.5, 0.7], 1000
    axes = figure.add_subplot(xlabel="pulls", ylabel="regret", title="Four arms that pay 0 or 1")
    machines = [rng.binomial(1, means, size=(pulls, 4)).T.tolist() for _ in range(8)]
    for name, epsilon in [("greedy", 0.0), ("ε = 0.2", 0.2), ("UCB1, c = 0.7", None)]:
        curves = []
        for payouts in machines:
            pull = Machine(payouts).pull
            if epsilon is None:
                pulled = solution.run_ucb(pull, 4, pulls, 0.7)
            else:
                pulled = solution.run_epsilon_greedy(
                    pull, 4, epsilon, coins_and_picks(rng, pulls - 4)
                )
            curves.append(solution.regret(means, pulled))
        axes.plot(np.mean(curves, axis=0), label=name)
    axes.legend()
