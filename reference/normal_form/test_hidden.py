from itertools import product

import numpy as np

from exercises.normal_form.test_public import (
    OBLONG,
    classified,
    distinct,
    dominances,
    for_player,
    games,
    ladder,
    price_war,
    shuffled,
    survivors,
    test_integer_actions,  # noqa: F401
    tied_equilibrium,
    tied_optima,
    weakly_dominated_games,
)
from grader.testing import part

SHAPES = [(3, 3), (2, 5), (5, 2), (4, 6)]


def assorted(draw, each):
    """Games with payoffs of both signs, with large losses only, and with small fractions."""
    cases = games(draw, each, SHAPES) + games(draw, each, SHAPES[:3], shift=-(10**5))
    return cases + games(draw, each, SHAPES[:3], scale=1 / 1024)


def one_round(rng, shape, player):
    """The player has dominated actions. Every other action is a best reply to something."""
    actions, kept = shape
    own, other = distinct(rng, shape), distinct(rng, shape)
    own[:kept] += 2 * own.size * np.eye(kept, dtype=int)
    other[:kept] += 2 * own.size * np.eye(kept, dtype=int)
    for action in range(kept, actions):
        own[action] = own[action - kept] - 4 * own.size
    return shuffled(rng, *((other.T, own.T) if player else (own, other)))


def dominated_both_ways(rng, player):
    """One action is dominated strictly, one only weakly, and the other three not at all."""
    own = np.array([[0, 0], [1, 2], [1, 3], [4, 1], [-2, 5]])
    own = own * rng.integers(2, 6, size=2) + rng.integers(-9, 10, size=2)
    return *for_player(rng, rng.permutation(own), player), player, True


def check_class(solution, draw, name):
    """Games in the class, games that miss it in each cell, and games in the other classes."""
    cases = [
        ([[1, 2], [3, 4]], [[4, 3], [2, 1]]),
        ([[1, 2], [3, 4]], [[-2, -1], [-4, -3]]),
        ([[1, 2], [2, 4]], [[0, 3], [3, 5]]),
    ]
    for classes in [["zero-sum"], ["common-payoff"], ["symmetric"]]:
        cases += draw(classified, 2, size=4, classes=classes)
    for other in ("zero-sum", "common-payoff"):
        cases += draw(classified, 1, size=3, classes=[other, "symmetric"])
    for cell, by in zip(np.ndindex(3, 3), [1, -1, 1 / 1024] * 3, strict=True):
        cases += draw(classified, 1, size=3, classes=[name], spoiled=cell, by=by)
    solution.game_classes.agrees_on(cases, view=lambda classes: set(classes) & {name})


@part("game_classes")
def test_zero_sum(solution, draw):
    """A game is zero-sum when the payoffs add up to 0 in every cell."""
    check_class(solution, draw, "zero-sum")


@part("game_classes")
def test_common_payoff(solution, draw):
    """A game is common-payoff when both players get the same in every cell."""
    check_class(solution, draw, "common-payoff")


@part("game_classes")
def test_symmetric(solution, draw):
    """A game is symmetric when swapping the players changes nothing."""
    check_class(solution, draw, "symmetric")


@part("game_classes", corner=True)
def test_oblong_games(solution):
    """A game that is not square is never symmetric, but may be in the other classes."""
    solution.game_classes.agrees_on([(B, A) for A, B in OBLONG])


@part("dominated")
def test_strict_dominance(solution, draw):
    """A strictly dominated action always has a lower payoff than another."""
    cases = dominances(draw, 6, False, [[1, 2], [-1, 2, 3]], actions=5)
    cases += dominances(draw, 3, False, [[1, 2, 1, 3, 1]], scale=1 / 1024)
    solution.dominated.agrees_on(cases)


@part("dominated")
def test_weak_dominance(solution, draw):
    """An action that sometimes ties and is otherwise worse is dominated weakly, not strictly."""
    cases = dominances(draw, 4, True, [[0, 0, 1], [-1, 0, 2]], actions=2)
    cases += dominances(draw, 4, True, [[0, 1]], actions=2, scale=1 / 1024)
    solution.dominated.agrees_on(cases + dominances(draw, 3, False, [[0, 2, 1]], actions=2))


@part("dominated", convention=True)
def test_strict_counts_as_weak(solution, draw):
    """A strictly dominated action is weakly dominated too."""
    cases = dominances(draw, 4, True, [[1, 2]], actions=2)
    for player in (0, 1):
        cases += draw(dominated_both_ways, 4, player=player)
    solution.dominated.agrees_on(cases)


@part("dominated", corner="ties")
def test_equal_actions(solution, draw):
    """Two equal actions do not dominate each other."""
    cases = dominances(draw, 2, True, [[0, 0, 0]], actions=2)
    solution.dominated.agrees_on(cases + dominances(draw, 5, True, [[0, 0]], actions=4))


@part("pure_nash")
def test_equilibria(solution, draw):
    """In an equilibrium, neither player gains by changing alone."""
    cycle = [[1, 5], [3, 2]], [[6, 1], [2, 3]]
    three = [[9, 1, 2], [3, 8, 4], [5, 6, 7]], [[7, 2, 1], [4, 9, 3], [6, 5, 8]]
    solution.pure_nash.agrees_on([cycle, three, *assorted(draw, 3)])


@part("pure_nash", corner="ties")
def test_tied_equilibria(solution, draw):
    """A cell can be an equilibrium even if another action gives a player the same payoff."""
    for_each = [draw(tied_equilibrium, 8, shape=(3, 4), player=player) for player in (0, 1)]
    solution.pure_nash.agrees_on(for_each[0] + for_each[1])


@part("pareto_optimal")
def test_optima(solution, draw):
    """A cell is not Pareto optimal if another cell is better for both players."""
    solution.pareto_optimal.agrees_on(assorted(draw, 2))


@part("pareto_optimal")
def test_one_player_gains(solution, draw):
    """A cell is not Pareto optimal if another is better for one player and ties for the other."""
    cases = tied_optima(draw, 8, [(0, 1), (1, 0)], shape=(3, 4))
    # Here the best sum is not the only optimum.
    solution.pareto_optimal.agrees_on([([[9, 9], [1, 2]], [[3, 4], [7, 0]]), *cases])


@part("pareto_optimal", corner="ties")
def test_equal_cells(solution, draw):
    """Two cells with the same payoffs can both be Pareto optimal."""
    solution.pareto_optimal.agrees_on(tied_optima(draw, 5, [(0, 0)], shape=(4, 3)))


@part("best_welfare")
def test_welfare(solution, draw):
    """The best cell has the greatest sum of payoffs."""
    solution.best_welfare.agrees_on(assorted(draw, 3))


@part("best_welfare", corner="ties")
def test_tied_welfare(solution, draw):
    """Cells that tie for the greatest sum are all returned."""
    solution.best_welfare.agrees_on(tied_optima(draw, 4, [(2, -2), (0, 0)], shape=(3, 4)))


@part("eliminate")
def test_elimination(solution, draw):
    """Strictly dominated rows and columns are removed, and the others keep their numbers."""
    cases = []
    for shape, player in product([(4, 2), (5, 3)], (0, 1)):
        cases += draw(one_round, 4, shape=shape, player=player)
    solution.eliminate.agrees_on(cases, view=survivors)


@part("eliminate")
def test_repeated_elimination(solution, draw):
    """Elimination continues until nothing changes, however many rounds that takes."""
    cases = games(draw, 4, SHAPES) + draw(price_war, 1, prices=30)
    for player in (0, 1):
        cases += draw(ladder, 5, rungs=4, player=player)
    cases += draw(ladder, 1, rungs=12, player=1)
    solution.eliminate.agrees_on(cases, view=survivors)


@part("eliminate", convention=True)
def test_weak_dominance_removes_nothing(solution, draw):
    """An action that is only weakly dominated, or equal to another, is not removed."""
    solution.eliminate.agrees_on(weakly_dominated_games(draw), view=survivors)


@part("eliminate", corner=True)
def test_single_action(solution, draw):
    """A player may have only one action from the start."""
    solution.eliminate.agrees_on(games(draw, 2, [(1, 4), (4, 1), (1, 1)]), view=survivors)
