from itertools import combinations, product

import numpy as np

from exercises.shared.games import ROCK_PAPER_SCISSORS, ZERO_SUM
from grader.testing import as_array, part

# The probability of the opponent's action 0 at which a player's two actions have equal payoffs.
INSIDE, BELOW, ABOVE, NOWHERE = "inside", "below 0", "above 1", "nowhere"
COORDINATION = [[3, 1], [1, 2]], [[2, 1], [1, 5]]
SINGULAR = [
    ([[1, 2], [3, 4]], [[2, 1], [1, 3]]),
    ([[3, 1], [1, 2]], [[1, 2], [3, 4]]),
    ([[4, 1], [1, 3], [3, 0.5]], [[5, 1], [1, 2], [6, 2]]),
]
WORTH_ZERO = [(A, np.negative(A).tolist()) for A in ([[1, -1], [-1, 1]], ROCK_PAPER_SCISSORS)] + [
    ([[0, -1], [-2, -3.5]], [[0, -2], [-1, -4]])
]


def profile(rng, rows, columns):
    A, B = rng.integers(-9, 10, size=(2, rows, columns)).tolist()
    x, y = ((rng.multinomial(10 - n, [1 / n] * n) + 1) / 10 for n in (rows, columns))
    return A, B, x.tolist(), y.tolist()


def as_question(rng, own, player, mix):
    """The arguments of `best_responses`, where `own` has a row for each of the player's actions."""
    own, other = np.array(own), rng.integers(-9, 10, size=np.shape(own))
    A, B = (other.T, own.T) if player else (own, other)
    return A.tolist(), B.tolist(), player, mix


def question(rng, player, actions, opposing, shift=0, scale=1):
    """One action is best, and it is not the one with the best plain sum of payoffs."""
    while True:
        own, _, _, mix = profile(rng, actions, opposing)
        values, sums = np.dot(own, mix), np.sum(own, axis=1)
        if np.diff(np.sort(values)).min() > 0.05 and sums[values.argmax()] < sums.max():
            return as_question(rng, np.multiply(own, scale) + shift, player, mix)


def tied_question(rng, player, actions):
    """Two different actions are best, in arithmetic that has no rounding."""
    own = rng.integers(-9, 0, size=(actions, 2))
    own[0] = rng.integers(1, 7, size=2)
    own[1] = own[0] + [3, -1]
    return as_question(rng, rng.permutation(own), player, [0.25, 0.75])


def near_tie(rng, player, level):
    """One action is best, one is within 1e-6 of it, and one is just outside."""
    own = [[level - gap] * 2 for gap in rng.permutation([0, 5e-7, 1e-5]).tolist()]
    return as_question(rng, own, player, [0.5, 0.5])


def crossing(rng, place, spread):
    """A 2×2 matrix whose two rows pay the same at that place."""
    small, large = np.sort(rng.choice(range(1, spread), size=2, replace=False))
    gains = {
        INSIDE: rng.permutation([small, -large]),
        BELOW: [large, small],
        ABOVE: [small, large],
        NOWHERE: [small, small],
    }[place]
    row = rng.integers(-spread, spread, size=2)
    return rng.permutation([row, row + gains])


def two_by_two(rng, p, q, spread=6):
    return crossing(rng, q, spread).tolist(), crossing(rng, p, spread).T.tolist()


def two_by_twos(draw, each, places, **options):
    return [game for p, q in places for game in draw(two_by_two, each, p=p, q=q, **options)]


OUTSIDE = [(INSIDE, BELOW), (INSIDE, ABOVE), (BELOW, INSIDE), (ABOVE, INSIDE), (ABOVE, BELOW)]
PARALLEL = [(INSIDE, NOWHERE), (NOWHERE, INSIDE), (NOWHERE, NOWHERE)]


def blocks(M, height, width):
    rows = np.array(list(combinations(range(len(M)), height)))
    columns = np.array(list(combinations(range(len(M[0])), width)))
    return M[rows[:, None, :, None], columns[None, :, None, :]]


def is_plain(M):
    """Whether M has no accidental tie, no singular equations and no support that is worth 0."""
    for k in range(1, min(M.shape) + 1):
        square = blocks(M, k, k)
        squares = [square, np.concatenate([np.diff(square, axis=2), square[:, :, :1] * 0 + 1], 2)]
        if k < len(M):
            squares.append(np.diff(blocks(M, k + 1, k), axis=2))
        if min(np.abs(np.linalg.det(each)).min() for each in squares) < 0.5:
            return False
    return True


def plain_matrix(rng, shape, spread, liking):
    while True:
        M = rng.integers(-spread, spread + 1, size=shape)
        M += liking * spread * np.eye(*shape, dtype=int)
        if is_plain(M):
            return M


def game_without_ties(rng, rows, columns, spread=9, liking=1):
    """Each player likes a diagonal, which makes for several equilibria."""
    A = plain_matrix(rng, (rows, columns), spread, liking)
    B = plain_matrix(rng, (columns, rows), spread, liking).T
    shuffle = np.ix_(rng.permutation(rows), rng.permutation(columns))
    return A[shuffle].tolist(), B[shuffle].tolist()


def rich_game(rng, reference, support=2, **options):
    """A game with a pure equilibrium and one of that support. No probability is close to 0.

    The last row and the last column are used in both, so that no action can be overlooked.
    """
    while True:
        game = game_without_ties(rng, **options)
        equilibria = reference.support_enumeration(*game)
        if any(0 < p < 0.005 for x, y in equilibria for p in x + y):
            continue
        pure = [(np.argmax(x), np.argmax(y)) for x, y in equilibria if max(x) == 1]
        mixed = [(x, y) for x, y in equilibria if np.count_nonzero(x) == support]
        for (i, j), (x, y) in product(pure, mixed):
            if x[i] and y[j]:
                return tuple(np.roll(M, (-i - 1, -j - 1), axis=(0, 1)).tolist() for M in game)


def in_order(equilibria):
    pairs = [(list(x), list(y)) for x, y in equilibria]
    return sorted(pairs, key=lambda pair: [bool(p < 1e-3) for p in pair[0] + pair[1]])


def listed(answer, A):
    shapes = (len(A),), (len(A[0]),)
    return in_order([map(np.ndarray.tolist, map(as_array, pair, shapes)) for pair in answer])


def absent(wanted, given):
    """The equilibria of `wanted` that are not in `given`."""
    chances = np.array([x + y for x, y in given])
    return [(x, y) for x, y in wanted if not given or abs(chances - (x + y)).max(1).min() > 1e-4]


def check_all_equilibria(solution, reference, games):
    def check(answer, A, B):
        yours, right = listed(answer, A), in_order(reference.support_enumeration(A, B))
        assert absent(right, yours)[:1] == [], "an equilibrium that your answer leaves out"
        assert absent(yours, right)[:1] == [], "a pair in your answer that is not an equilibrium"
        assert len(yours) == len(right), "the length of your list, with each equilibrium once"

    solution.support_enumeration.satisfies(games, check)


@part("expected_payoffs")
def test_worked_payoffs(solution):
    """The strategies of the worked example have expected payoffs of 0.6 and −0.6."""
    assert solution.expected_payoffs(*ZERO_SUM, [0.2, 0.8], [0.4, 0.6]) == (0.6, -0.6)


@part("expected_payoffs")
def test_payoffs(solution, draw):
    """Each player's payoffs are weighted by the probabilities of the cells."""
    cases = draw(profile, 4, rows=2, columns=2) + draw(profile, 2, rows=2, columns=3)
    solution.expected_payoffs.agrees_on(cases + draw(profile, 2, rows=3, columns=2), abs=1e-5)


def questions(draw, player, each):
    cases = draw(question, each, player=player, actions=2, opposing=2)
    cases += draw(question, each, player=player, actions=2, opposing=3, shift=-10)
    return cases + draw(question, each, player=player, actions=3, opposing=2)


@part("best_responses")
def test_row_responses(solution, draw):
    """The row player's best response has the highest expected payoff in A."""
    solution.best_responses.agrees_on([(*ZERO_SUM, 0, [0.5, 0.5]), *questions(draw, 0, 2)])


@part("best_responses")
def test_column_responses(solution, draw):
    """The column player's best response has the highest expected payoff in B."""
    solution.best_responses.agrees_on([(*ZERO_SUM, 1, [0.5, 0.5]), *questions(draw, 1, 2)])


@part("best_responses", corner=True)
def test_tied_responses(solution, draw):
    """Actions that tie for the highest payoff are all best responses."""
    cases = draw(tied_question, 3, player=0, actions=3) + draw(
        tied_question, 3, player=1, actions=3
    )
    solution.best_responses.agrees_on(cases)


@part("best_responses", convention=True)
def test_tolerance(solution, draw):
    """An action counts as best when it is within 1e-6 of the highest payoff."""
    cases = [(*ZERO_SUM, 1, [0.2, 0.8]), (*ZERO_SUM, 0, [0.4, 0.6])]
    for player, level in product((0, 1), (0, 100)):
        cases += draw(near_tie, 1, player=player, level=level)
    solution.best_responses.agrees_on(cases)


@part("mixed_2x2")
def test_mixes(solution, draw):
    """Each strategy makes the opponent indifferent: in the example, p = 0.2 and q = 0.4."""
    solution.mixed_2x2.agrees_on([ZERO_SUM, *two_by_twos(draw, 7, [(INSIDE, INSIDE)])])


@part("mixed_2x2", corner=True)
def test_no_mix(solution, draw):
    """There is no mixed equilibrium when p or q would be below 0 or above 1."""
    solution.mixed_2x2.agrees_on(two_by_twos(draw, 1, OUTSIDE))


@part("mixed_2x2", corner="singular")
def test_parallel_lines(solution, draw):
    """There is no mixed equilibrium when one action is always better by a fixed amount."""
    solution.mixed_2x2.agrees_on(two_by_twos(draw, 1, PARALLEL))


@part("support_enumeration")
def test_small_games(solution, reference, draw):
    """A 2×2 game can have two pure equilibria and a mixed one."""
    games = draw(rich_game, 3, reference=reference, rows=2, columns=2, spread=5)
    check_all_equilibria(solution, reference, [COORDINATION, *games])


@part("support_enumeration")
def test_larger_games(solution, reference, draw):
    """The answer holds every equilibrium and nothing else, in games larger than 2×2."""
    games = draw(rich_game, 1, reference=reference, rows=3, columns=3, support=3)
    for rows, columns in [(2, 3), (3, 2), (3, 3)]:
        games += draw(rich_game, 1, reference=reference, rows=rows, columns=columns)
    check_all_equilibria(solution, reference, games)


@part("support_enumeration", corner="singular")
def test_singular_equations(solution, reference):
    """Supports whose equations are singular are skipped."""
    check_all_equilibria(solution, reference, SINGULAR)


@part("support_enumeration", corner=True)
def test_worth_zero(solution, reference):
    """An equilibrium may have an expected payoff of 0, as in rock-paper-scissors."""
    check_all_equilibria(solution, reference, WORTH_ZERO)


@part("support_enumeration", corner=True)
def test_single_action(solution, reference):
    """A player may have only one action."""
    check_all_equilibria(solution, reference, [([[1, 2]], [[3, 4]]), ([[2], [1]], [[3], [4]])])
