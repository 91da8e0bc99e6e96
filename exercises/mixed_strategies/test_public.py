from itertools import combinations

import numpy as np

from exercises.shared.games import (
    CHOOSE_A_SIDE,
    DILEMMA,
    NO_PURE,
    ROCK_PAPER_SCISSORS,
    ZERO_SUM,
    random_game,
    random_mix,
)
from grader.testing import part

# Check or trust, against shirk or work: output 10, wage 6, effort 2, cost of a check 1, fine 4.
INSPECTION = [[3, 3.0], [-6, 4]], [[-4, 4], [6, 4]]
PARALLEL = [[1, 2], [3, 4]], [[2, 1], [0, 3]]
# Row 0 is within 1e-6 of the best, and row 2 is not.
NEAR_TIE = [[0.0, 0.0], [5e-7, 5e-7], [-1e-5, -1e-5]], [[0, 0]] * 3, 0, [0.5, 0.5]


def profile(rng, largest=3):
    A, B = random_game(rng, largest, spread=9)
    return A, B, random_mix(rng, len(A)), random_mix(rng, len(A[0]))


def question(rng, tie, largest=3):
    A, B, x, y = profile(rng, largest)
    player = int(rng.integers(2))
    mix, own = (x, np.transpose(B)) if player else (y, np.array(A))
    if tie:  # Two different actions that are best, and equal but for rounding.
        one, other = rng.choice(len(own), size=2, replace=False)
        own = own.astype(float)
        own[one] = own[other] = own.max(axis=0) + 1
        own[other, :2] += [mix[1], -mix[0]]
        own = (own / 10).round(3)
    return (A, own.T.tolist(), 1, mix) if player else (own.tolist(), B, 0, mix)


def has_ties(M):
    """Whether some k + 1 rows of M pay nearly the same against a weighting of k columns."""
    for k in range(1, min(len(M) - 1, len(M[0])) + 1):
        rows = np.array(list(combinations(range(len(M)), k + 1)))
        columns = np.array(list(combinations(range(len(M[0])), k)))
        blocks = M[rows[:, None, :, None], columns[None, :, None, :]]
        if np.abs(np.linalg.det(np.diff(blocks, axis=2))).min() < 0.5:
            return True
    return False


def game_without_ties(rng, rows, columns, spread=9):
    """Each player likes a diagonal, which makes for several equilibria."""
    matrices = []
    for shape in [(rows, columns), (columns, rows)]:
        while True:
            M = rng.integers(-spread, spread + 1, size=shape) + spread * np.eye(*shape, dtype=int)
            if not has_ties(M):
                matrices.append(M)
                break
    return matrices[0].tolist(), matrices[1].T.tolist()


def two_by_two(rng, reference, mixed):
    while True:
        A, B = random_game(rng, largest=2, spread=9)
        clear = not has_ties(np.array(A)) and not has_ties(np.transpose(B))
        if clear and (reference.mixed_2x2(A, B) is not None) == mixed:
            return A, B


def rich_game(rng, reference, **shape):
    """A game with a mixed equilibrium, and no chance so small that rounding could hide it."""
    while True:
        game = game_without_ties(rng, **shape)
        chances = [p for x, y in reference.support_enumeration(*game) for p in [*x, *y]]
        if any(0 < p < 1 for p in chances) and not any(0 < p < 0.005 for p in chances):
            return game


def in_order(equilibria):
    pairs = [(list(x), list(y)) for x, y in equilibria]
    return sorted(pairs, key=lambda pair: [bool(p < 1e-3) for p in pair[0] + pair[1]])


@part("expected_payoffs")
def test_payoffs_of_the_named_games(solution):
    """The worked example pays 0.6 and −0.6, and two more named games pay as they should."""
    assert solution.expected_payoffs(*ZERO_SUM, [0.2, 0.8], [0.4, 0.6]) == (0.6, -0.6)
    assert solution.expected_payoffs(*NO_PURE, [0.5, 0.5], [0.5, 0.5]) == (1.5, 1)
    assert solution.expected_payoffs(*INSPECTION, [0.2, 0.8], [0.1, 0.9]) == (3, 4)


@part("expected_payoffs")
def test_random_payoffs(solution, draw):
    """Random games and mixes."""
    solution.expected_payoffs.agrees_on(draw(profile, 6), abs=1e-5)


@part("best_responses")
def test_indifference(solution):
    """In the worked example, p = 0.2 and q = 0.4 leave the opponent indifferent."""
    assert solution.best_responses(*ZERO_SUM, 1, [0.5, 0.5]) == {1}
    assert solution.best_responses(*ZERO_SUM, 1, [0.2, 0.8]) == {0, 1}
    assert solution.best_responses(*ZERO_SUM, 0, [0.4, 0.6]) == {0, 1}


@part("best_responses")
def test_random_responses(solution, draw):
    """Random games and mixes, some with two best responses. Then payoffs within 1e-6."""
    solution.best_responses.agrees_on(draw(question, 8, tie=False) + draw(question, 8, tie=True))
    solution.best_responses.agrees_on([NEAR_TIE])


@part("mixed_2x2")
def test_mixes_of_the_named_games(solution):
    """The worked example gives p = 0.2 and q = 0.4. Nobody mixes in the prisoner's dilemma."""
    assert solution.mixed_2x2(*ZERO_SUM) == (0.2, 0.4)
    assert solution.mixed_2x2(*INSPECTION) == (0.2, 0.1)
    assert solution.mixed_2x2(*CHOOSE_A_SIDE) == (0.5, 0.5)
    assert solution.mixed_2x2(*NO_PURE) == (0.5, 0.5)
    assert solution.mixed_2x2(*DILEMMA) is None
    assert solution.mixed_2x2(*PARALLEL) is None


@part("mixed_2x2")
def test_random_2x2(solution, reference, draw):
    """Random games, with and without a mixed equilibrium."""
    cases = draw(two_by_two, 5, reference=reference, mixed=True)
    solution.mixed_2x2.agrees_on(cases + draw(two_by_two, 8, reference=reference, mixed=False))


@part("support_enumeration")
def test_equilibria_of_the_named_games(solution):
    """Choosing a side has three equilibria. The worked example and rock-paper-scissors have one."""
    sides = [([0.5, 0.5], [0.5, 0.5]), ([1, 0], [1, 0]), ([0, 1], [0, 1])]
    assert in_order(solution.support_enumeration(*CHOOSE_A_SIDE)) == sides, (
        "your equilibria, sorted"
    )
    assert solution.support_enumeration(*ZERO_SUM) == [([0.2, 0.8], [0.4, 0.6])]
    game = ROCK_PAPER_SCISSORS, np.negative(ROCK_PAPER_SCISSORS).tolist()
    assert solution.support_enumeration(*game) == [([1 / 3] * 3, [1 / 3] * 3)]


@part("support_enumeration")
def test_random_equilibria(solution, reference, draw):
    """Random games, square or not."""
    cases = [
        game
        for rows, columns in [(2, 3), (3, 2), (3, 3), (4, 3)]
        for game in draw(rich_game, 2, reference=reference, rows=rows, columns=columns)
    ]
    cases.append(([[1, 2]], [[3, 4]]))
    solution.support_enumeration.agrees_on(cases, view=in_order, abs=1e-4)
