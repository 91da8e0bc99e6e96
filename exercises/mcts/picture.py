from typing import TYPE_CHECKING, Any

import numpy as np

from exercises.shared.chomp import chomp

if TYPE_CHECKING:
    from matplotlib.figure import Figure

ROOT = "333"
ITERATIONS = range(0, 1001, 50)


def picture(solution: Any, figure: "Figure") -> None:
    moves, rewards = chomp(ROOT)
    draws = np.random.default_rng(0).random((ITERATIONS[-1], 9)).tolist()
    trees = [solution.search(moves, rewards, ROOT, 1.0, draws[:count]) for count in ITERATIONS]
    axes = figure.subplots()
    for state in moves[ROOT]:
        visits = [tree.get((ROOT, state), [0, 0])[1] for tree in trees]
        axes.plot(ITERATIONS, visits, label=state)
    axes.set(xlabel="iterations", ylabel="visits", title="3×3 Chomp: only leaving 311 wins")
    axes.legend(title="rows left")
