from itertools import product

import numpy as np

from exercises.mixed_strategies.test_public import (
    INSIDE,
    OUTSIDE,
    PARALLEL,
    SINGULAR,
    WORTH_ZERO,
    absent,
    check_all_equilibria,
    game_without_ties,
    in_order,
    listed,
    near_tie,
    question,
    questions,
    rich_game,
    tied_question,
    two_by_twos,
)
from exercises.shared.games import random_mix
from grader.testing import part

# p and q are close to 0 and 1, or the payoffs are tiny.
DELICATE = [
    ([[997, 0], [0, 2]], [[1, 0], [0, 499]]),
    ([[0, 997], [2, 0]], [[0, 499], [1, 0]]),
    ([[0.002, 0], [0, 0.001]], [[0.001, 0], [0, 0.006]]),
]
# A strong diagonal gives an equilibrium that uses every action.
DIAGONAL = {"spread": 999, "liking": 8}


def wide_profile(rng, rows, columns):
    A, B = (rng.integers(-999, 1000, size=(2, rows, columns)) / 100).tolist()
    return A, B, random_mix(rng, rows), random_mix(rng, columns)


def harder_questions(draw, player):
    cases = questions(draw, player, 4)
    cases += draw(question, 6, player=player, actions=5, opposing=5, shift=1000)
    return cases + draw(question, 6, player=player, actions=3, opposing=4, scale=1 / 1024)


def moved(rng, games):
    """The games at another scale, so that a table of public answers does not help."""
    scale = int(rng.integers(2, 9))
    return [tuple((scale * np.array(M)[::-1]).tolist() for M in game) for game in games]


def assorted_games(draw, reference):
    games = []
    for rows, columns, support in [(2, 4, 2), (4, 2, 2), (3, 3, 3), (3, 4, 2), (4, 3, 2)]:
        shape = {"rows": rows, "columns": columns, "support": support}
        games += draw(rich_game, 1, reference=reference, spread=99, **shape)
    return games


def losing_game(rng, reference):
    """Every payoff is negative and less than 1 in size, and no equilibrium is pure."""
    while True:
        game = game_without_ties(rng, 3, 3, spread=30, liking=0)
        chances = [p for x, y in reference.support_enumeration(*game) for p in x + y if p]
        if min(chances) > 0.005 and max(chances) < 1:
            return tuple(((np.array(M) - 30.37) / 64).tolist() for M in game)


@part("expected_payoffs")
def test_payoffs(solution, draw):
    """Each player's payoffs are weighted by the probabilities of the cells."""
    cases = []
    for rows, columns in [(2, 2), (3, 3), (2, 6), (6, 3)]:
        cases += draw(wide_profile, 3, rows=rows, columns=columns)
    solution.expected_payoffs.agrees_on(cases, abs=1e-5)


@part("best_responses")
def test_row_responses(solution, draw):
    """The row player's best response has the highest expected payoff in A."""
    solution.best_responses.agrees_on(harder_questions(draw, 0))


@part("best_responses")
def test_column_responses(solution, draw):
    """The column player's best response has the highest expected payoff in B."""
    solution.best_responses.agrees_on(harder_questions(draw, 1))


@part("best_responses", corner=True)
def test_tied_responses(solution, draw):
    """Actions that tie for the highest payoff are all best responses."""
    cases = draw(tied_question, 4, player=0, actions=5) + draw(
        tied_question, 4, player=1, actions=5
    )
    solution.best_responses.agrees_on(cases)


@part("best_responses", convention=True)
def test_tolerance(solution, draw):
    """An action counts as best when it is within 1e-6 of the highest payoff."""
    cases = []
    for player, level in product((0, 1), (0, -300)):
        cases += draw(near_tie, 4, player=player, level=level)
    solution.best_responses.agrees_on(cases)


@part("mixed_2x2")
def test_mixes(solution, draw):
    """Each strategy makes the opponent indifferent."""
    solution.mixed_2x2.agrees_on(DELICATE + two_by_twos(draw, 16, [(INSIDE, INSIDE)], spread=99))


@part("mixed_2x2", corner=True)
def test_no_mix(solution, draw):
    """There is no mixed equilibrium when p or q would be below 0 or above 1."""
    solution.mixed_2x2.agrees_on(two_by_twos(draw, 6, OUTSIDE, spread=99))


@part("mixed_2x2", corner="singular")
def test_parallel_lines(solution, draw):
    """There is no mixed equilibrium when one action is always better by a fixed amount."""
    # Rounding can hide from a solver that a gap of 49 gives singular equations.
    rounded = [[50, 51], [1, 2]], [[2, 1], [1, 3]]
    solution.mixed_2x2.agrees_on([rounded, *two_by_twos(draw, 8, PARALLEL, spread=99)])


@part("support_enumeration")
def test_pure_equilibria(solution, reference, draw):
    """The pairs of pure strategies in the answer are exactly the pure equilibria."""

    def pure(equilibria):
        return [(x, y) for x, y in in_order(equilibria) if sum(abs(p) > 1e-6 for p in x + y) == 2]

    solution.support_enumeration.agrees_on(assorted_games(draw, reference), view=pure, abs=1e-4)


@part("support_enumeration")
def test_mixed_equilibria(solution, reference, draw):
    """Every mixed equilibrium is in the answer."""

    def check(answer, A, B):
        mixed = [(x, y) for x, y in in_order(reference.support_enumeration(A, B)) if max(x) < 1]
        assert absent(mixed, listed(answer, A))[:1] == [], "a mixed equilibrium that you leave out"

    games = assorted_games(draw, reference) + draw(losing_game, 1, reference=reference)
    solution.support_enumeration.satisfies(games, check)


@part("support_enumeration")
def test_large_games(solution, reference, draw):
    """The answer holds every equilibrium and nothing else, in games of up to 6×6."""
    games = draw(rich_game, 1, reference=reference, rows=4, columns=5, spread=99)
    games += draw(rich_game, 1, reference=reference, rows=5, columns=3, spread=99)
    games += draw(rich_game, 1, reference=reference, rows=6, columns=6, support=6, **DIAGONAL)
    check_all_equilibria(solution, reference, games)


@part("support_enumeration", corner="singular")
def test_singular_equations(solution, reference, draw):
    """Supports whose equations are singular are skipped."""
    check_all_equilibria(solution, reference, *draw(moved, 1, games=SINGULAR))


@part("support_enumeration", corner=True)
def test_worth_zero(solution, reference, draw):
    """An equilibrium may have an expected payoff of 0, as in rock-paper-scissors."""
    check_all_equilibria(solution, reference, *draw(moved, 1, games=WORTH_ZERO))


@part("support_enumeration", corner=True)
def test_single_action(solution, reference):
    """A player may have only one action."""
    games = [([[5, 2, 1]], [[3, 7, 4]]), ([[2], [1], [6]], [[3], [9], [4]])]
    check_all_equilibria(solution, reference, games)
