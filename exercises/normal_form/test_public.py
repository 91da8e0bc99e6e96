import numpy as np

from exercises.shared.games import (
    CHOOSE_A_SIDE,
    DILEMMA,
    DOMINANCE,
    GRADES,
    NO_PURE,
    ZERO_SUM,
    random_game,
)
from grader.testing import part

ELIMINATION = [[3, 0, 0], [1, 1, 5], [0, 4, 0]], [[1, 1, 0], [1, 1, 0], [1, 1, 0]]
ONE_ROW = [[1, 2, 2]], [[0, 3, 3]]


def classified(rng, shape, sign, mirror, spoil):
    """B is made from A, and then perhaps one payoff is changed."""
    A = rng.integers(-4, 5, size=shape)
    if mirror == "both":
        A = A + sign * A.T
    B = A.T.copy() if mirror else sign * A
    B[tuple(rng.integers(shape))] += spoil
    return A.tolist(), B.tolist()


def all_classes(draw, each):
    kinds = [((2, 3), 1, None), ((3, 2), -1, None), ((2, 2), -1, None), ((3, 3), 1, "one")]
    kinds += [((2, 2), 1, "both"), ((3, 3), -1, "both")]
    return [
        game
        for shape, sign, mirror in kinds
        for spoil in (0, 1)
        for game in draw(classified, each, shape=shape, sign=sign, mirror=mirror, spoil=spoil)
    ]


def question(rng, largest=3):
    return *random_game(rng, largest, spread=2), int(rng.integers(2)), bool(rng.integers(2))


def price_war(rng, prices):
    """Two firms name a price, and each sells more when it is the cheaper. Actions are shuffled."""
    p, q = np.meshgrid(rng.permutation(prices), rng.permutation(prices - 1), indexing="ij")
    demand = rng.integers(prices // 2, prices, size=2)
    A, B = p * (2 * demand[0] - 4 * p + 3 * q), q * (2 * demand[1] - 4 * q + 3 * p)
    return A.tolist(), B.tolist()


def survivors(answer):
    rows, columns = answer
    return sorted(rows), sorted(columns)


@part("game_classes")
def test_classes_of_the_named_games(solution):
    """The dilemma is only symmetric. Choosing a side of the road is common-payoff too."""
    assert solution.game_classes(*DILEMMA) == {"symmetric"}
    assert solution.game_classes(*CHOOSE_A_SIDE) == {"symmetric", "common-payoff"}
    assert solution.game_classes(*ZERO_SUM) == {"zero-sum"}


@part("game_classes")
def test_random_classes(solution, draw):
    """Games of each class, and games that miss it by one payoff."""
    solution.game_classes.agrees_on([ONE_ROW, *all_classes(draw, 1)])


@part("dominated")
def test_dominance_in_the_named_games(solution):
    """Confess dominates Silent. In the 3×3 game R is dominated, but the equal L and C are not."""
    for game in (DILEMMA, DOMINANCE):
        assert solution.dominated(*game, 0) == {0}
        assert solution.dominated(*game, 1) == {0}
    assert solution.dominated(*ELIMINATION, 1, True) == {2}
    assert solution.dominated(*ONE_ROW, 0, True) == set()
    assert solution.dominated([[1, 2], [1, 3]], [[0, 0], [0, 0]], 0) == set()


@part("dominated")
def test_random_dominance(solution, draw):
    """Strict and weak dominance for both players, with many ties."""
    solution.dominated.agrees_on(draw(question, 24))


@part("pure_nash")
def test_equilibria_of_the_named_games(solution):
    """The named games have one pure equilibrium, or two, or none."""
    assert solution.pure_nash(*DILEMMA) == {(1, 1)}
    assert solution.pure_nash(*GRADES) == {(0, 0)}
    assert solution.pure_nash(*DOMINANCE) == {(1, 1)}
    assert solution.pure_nash(*CHOOSE_A_SIDE) == {(0, 0), (1, 1)}
    assert solution.pure_nash(*NO_PURE) == set()


@part("pure_nash")
def test_random_equilibria(solution, draw):
    """Random games with many ties."""
    solution.pure_nash.agrees_on([ONE_ROW, *draw(random_game, 12)])


@part("pareto_optimal")
def test_optima_of_the_named_games(solution):
    """All cells but the equilibrium are Pareto optimal, in the dilemma and in the grade game."""
    assert solution.pareto_optimal(*DILEMMA) == {(0, 0), (0, 1), (1, 0)}
    assert solution.pareto_optimal(*GRADES) == {(0, 1), (1, 0), (1, 1)}
    assert solution.best_welfare(*DILEMMA) == {(0, 0)}


@part("pareto_optimal")
def test_random_optima(solution, draw):
    """Pareto optima and best welfare in random games with many ties."""
    cases = [ONE_ROW, *draw(random_game, 12)]
    solution.pareto_optimal.agrees_on(cases)
    solution.best_welfare.agrees_on(cases)


@part("eliminate")
def test_worked_elimination(solution):
    """The 3×3 game loses only R, and the dilemma shrinks to one cell."""
    assert survivors(solution.eliminate(*ELIMINATION)) == ([0, 1, 2], [0, 1]), "what survives"
    assert survivors(solution.eliminate(*DILEMMA)) == ([1], [1]), "what survives"


@part("eliminate")
def test_random_elimination(solution, draw):
    """Random games, and small price wars that take several rounds."""
    cases = [ONE_ROW, *draw(random_game, 12), *draw(price_war, 3, prices=6)]
    solution.eliminate.agrees_on(cases, view=survivors)
