import numpy as np

from exercises.shared.games import CHOOSE_A_SIDE, DILEMMA, GRADES, NO_PURE, ZERO_SUM
from exercises.shared.integers import holds_integers
from grader.testing import part

ELIMINATION = [[3, 0, 0], [1, 1, 5], [0, 4, 0]], [[1, 1, 0], [1, 1, 0], [1, 1, 0]]
SHAPES = [(2, 2), (2, 3), (3, 2)]
# The square corner of each is symmetric.
OBLONG = [
    ([[1, 2]], [[1, 2]]),
    ([[0], [3]], [[0], [-3]]),
    ([[1, 2, 3], [2, 4, 5]], [[1, 2, 0], [2, 4, 5]]),
    ([[0, 2], [-2, 0], [1, 5]], [[0, -2], [2, 0], [-1, 5]]),
]


def distinct(rng, shape):
    """A matrix of different whole numbers around 0."""
    size = shape[0] * shape[1]
    return rng.permutation(size + 2)[:size].reshape(shape) - size // 2


def game_without_ties(rng, shape, shift=0, scale=1):
    """No two cells have the same payoff for a player, and one cell has the best welfare."""
    while True:
        A, B = (scale * distinct(rng, shape) + shift for _ in range(2))
        if np.sum(np.max(A + B) == A + B) == 1:
            return A.tolist(), B.tolist()


def games(draw, each, shapes=SHAPES, **options):
    return [
        game for shape in shapes for game in draw(game_without_ties, each, shape=shape, **options)
    ]


def classified(rng, size, classes, spoiled=None, by=1):
    """A square game of those classes, but for a change to B in the cell `spoiled`."""
    A, sign = distinct(rng, (size, size)), -1 if "zero-sum" in classes else 1
    if len(classes) == 2:
        A = A + sign * A.T
    B = (A.T if classes == ["symmetric"] else sign * A).tolist()
    if spoiled:
        B[spoiled[0]][spoiled[1]] += by
    return A.tolist(), B


def for_player(rng, own, player):
    """A game in which the rows of `own` are that player's actions."""
    other = distinct(rng, own.shape)
    A, B = (other.T, own.T) if player else (own, other)
    return A.tolist(), B.tolist()


def dominance(rng, player, weak, gains, actions=3, scale=1):
    """One action pays `gains` more than another. No other payoffs tie."""
    own = 4 * distinct(rng, (actions, len(gains)))
    own[1] = own[0] + rng.permutation(gains)
    return *for_player(rng, scale * rng.permutation(own), player), player, weak


def dominances(draw, each, weak, gains, **options):
    return [
        case
        for player in (0, 1)
        for some in gains
        for case in draw(dominance, each, player=player, weak=weak, gains=some, **options)
    ]


def tied_equilibrium(rng, shape, player):
    """A cell is best for both, and that player could get as much by moving."""
    A, B = distinct(rng, shape), distinct(rng, shape)
    A[0, 0] = B[0, 0] = (B[0] if player else A[:, 0])[1] = A.size + 2
    return shuffled(rng, A, B)


def tied_optimum(rng, shape, gains):
    """A cell with the best welfare pays the players `gains` more than another cell does."""
    A, B = distinct(rng, shape), distinct(rng, shape)
    A[0, 0], B[0, 0] = A.size + 4, A.size + 3
    A[1, 1], B[1, 1] = A[0, 0] - gains[0], B[0, 0] - gains[1]
    return shuffled(rng, A, B)


def tied_optima(draw, each, gains, shape=(2, 2)):
    return [game for some in gains for game in draw(tied_optimum, each, shape=shape, gains=some)]


def shuffled(rng, A, B):
    order = np.ix_(rng.permutation(len(A)), rng.permutation(len(A[0])))
    return A[order].tolist(), B[order].tolist()


def ladder(rng, rungs, player):
    """The players lose their actions one at a time and in turn, starting with that player."""
    # A player likes the action nearest to a target, which follows the opponent's action.
    steps = np.arange(rungs + 1)
    own, other = (-abs(4 * steps[:, None] - 4 * steps - ahead) for ahead in (5, 1))
    A, B = (other, own.T) if player else (own, other.T)
    return shuffled(rng, A + rng.integers(9), B + rng.integers(9))


def price_war(rng, prices):
    """Two firms name a price, and each sells more when it is the cheaper. No payoffs tie."""
    p, q = np.meshgrid(rng.permutation(prices), rng.permutation(prices - 1), indexing="ij")
    demand = rng.integers(prices // 2, prices, size=2)
    A, B = p * (4 * demand[0] + 1 - 8 * p + 6 * q), q * (4 * demand[1] + 1 - 8 * q + 6 * p)
    return A.tolist(), B.tolist()


def weakly_dominated_game(rng, player, gains):
    """The player's two actions differ by `gains`, and the opponent has no dominated action."""
    row = rng.integers(-5, 6, size=2)
    own, other = np.array([row, row + gains]), np.array([[2, 0], [1, 3]])
    return shuffled(rng, *((other.T, own.T) if player else (own, other)))


def weakly_dominated_games(draw):
    return [
        game
        for player in (0, 1)
        for gains in ([0, 2], [0, 0])
        for game in draw(weakly_dominated_game, 2, player=player, gains=gains)
    ]


def survivors(answer):
    rows, columns = answer
    return sorted(rows), sorted(columns)


@part("game_classes")
def test_classes_of_the_named_games(solution):
    """The prisoner's dilemma is only symmetric. A coordination game can be common-payoff too."""
    solution.game_classes.agrees_on([DILEMMA, CHOOSE_A_SIDE, ZERO_SUM, GRADES, NO_PURE])


@part("game_classes")
def test_classes(solution, draw):
    """A game is in a class only if the rule holds in every cell."""
    cases = [([[1, 2], [3, 4]], [[4, 3], [2, 1]]), ([[1, 2], [2, 4]], [[0, 3], [3, 5]])]
    for classes in (["zero-sum"], ["common-payoff"], ["symmetric"], ["zero-sum", "symmetric"]):
        for spoiled in (None, (1, 1), (1, 0)):
            cases += draw(classified, 1, size=2, classes=classes, spoiled=spoiled)
    solution.game_classes.agrees_on(cases + draw(classified, 3, size=2, classes=["symmetric"]))


@part("game_classes", corner=True)
def test_oblong_games(solution):
    """A game that is not square is never symmetric, but may be in the other classes."""
    solution.game_classes.agrees_on(OBLONG)


@part("dominated")
def test_strict_dominance(solution, draw):
    """A strictly dominated action, such as Silent, always has a lower payoff than another."""
    cases = dominances(draw, 2, False, [[1, 2], [-1, 2]])
    solution.dominated.agrees_on([(*DILEMMA, 0), (*DILEMMA, 1), *cases])


@part("dominated")
def test_weak_dominance(solution, draw):
    """An action that sometimes ties and is otherwise worse is dominated weakly, not strictly."""
    cases = dominances(draw, 2, True, [[0, 2], [0, 1, 2], [-1, 0, 2]], actions=2)
    solution.dominated.agrees_on(cases + dominances(draw, 2, False, [[0, 2]], actions=2))


@part("dominated", convention=True)
def test_strict_counts_as_weak(solution, draw):
    """A strictly dominated action is weakly dominated too."""
    solution.dominated.agrees_on(dominances(draw, 2, True, [[1, 2]], actions=2))


@part("dominated", corner="ties")
def test_equal_actions(solution, draw):
    """Two equal actions do not dominate each other."""
    solution.dominated.agrees_on([(*ELIMINATION, 1, True), *dominances(draw, 3, True, [[0, 0]])])


@part("dominated", convention=True)
def test_integer_actions(solution):
    """The dominated actions are integers, not floats."""
    solution.dominated.satisfies([(*DILEMMA, 0), (*DILEMMA, 1)], holds_integers)


@part("pure_nash")
def test_equilibria(solution, draw):
    """In an equilibrium, such as (Confess, Confess), neither player gains by changing alone."""
    cycle, two = ([[1, 4], [3, 2]], [[4, 1], [2, 3]]), ([[4, 1], [2, 3]], [[3, 1], [2, 4]])
    solution.pure_nash.agrees_on([DILEMMA, cycle, two, *games(draw, 3)])


@part("pure_nash", corner="ties")
def test_tied_equilibria(solution, draw):
    """A cell can be an equilibrium even if another action gives a player the same payoff."""
    for_each = [draw(tied_equilibrium, 3, shape=(2, 2), player=player) for player in (0, 1)]
    solution.pure_nash.agrees_on(for_each[0] + for_each[1])


@part("pareto_optimal")
def test_optima(solution, draw):
    """A cell is not Pareto optimal if another cell is better for both players."""
    solution.pareto_optimal.agrees_on([DILEMMA, GRADES, *games(draw, 2)])


@part("pareto_optimal")
def test_one_player_gains(solution, draw):
    """A cell is not Pareto optimal if another is better for one player and ties for the other."""
    solution.pareto_optimal.agrees_on(tied_optima(draw, 3, [(0, 1), (1, 0)]))


@part("pareto_optimal", corner="ties")
def test_equal_cells(solution, draw):
    """Two cells with the same payoffs can both be Pareto optimal."""
    solution.pareto_optimal.agrees_on(tied_optima(draw, 5, [(0, 0)]))


@part("best_welfare")
def test_welfare(solution, draw):
    """The best cell has the greatest sum of payoffs, such as −1 for (Silent, Silent)."""
    solution.best_welfare.agrees_on([DILEMMA, *games(draw, 3)])


@part("best_welfare", corner="ties")
def test_tied_welfare(solution, draw):
    """Cells that tie for the greatest sum are all returned."""
    solution.best_welfare.agrees_on(tied_optima(draw, 3, [(1, -1), (0, 0)]))


@part("eliminate")
def test_elimination(solution, draw):
    """Strictly dominated rows and columns are removed, so the dilemma has one cell left."""
    solution.eliminate.agrees_on([DILEMMA, ZERO_SUM, *games(draw, 3)], view=survivors)


@part("eliminate")
def test_repeated_elimination(solution, draw):
    """Removing one action can make another dominated."""
    cases = draw(ladder, 2, rungs=2, player=0) + draw(ladder, 2, rungs=2, player=1)
    solution.eliminate.agrees_on(cases, view=survivors)


@part("eliminate", convention=True)
def test_weak_dominance_removes_nothing(solution, draw):
    """An action that is only weakly dominated, or equal to another, is not removed."""
    solution.eliminate.agrees_on([*weakly_dominated_games(draw), ELIMINATION], view=survivors)


@part("eliminate", corner=True)
def test_single_action(solution, draw):
    """A player may have only one action from the start."""
    solution.eliminate.agrees_on(games(draw, 2, [(1, 2), (2, 1)]), view=survivors)
