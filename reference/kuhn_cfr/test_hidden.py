from exercises.kuhn_cfr.test_public import (
    converges,
    endings,
    has_barely_begun,
    regrets,
    table,
)
from grader.testing import part

# (iterations, deck, bet), one from each list. The last strategy swings in and out of the bound, so
# the lists were searched for: in each order of updates it fails the whole of one, while the average
# passes all with room. No strategy for a bet of 1 passes any. tests/bank/test_cfr_orders.py checks.
# Avoid 3 cards with a bet of 2 or more: CFR that skips unreached branches does not converge there.
GAMES = [
    [(210, 3, 0.375), (215, 3, 0.375), (220, 3, 0.375)],
    [(230, 3, 0.375), (240, 3, 0.375), (245, 3, 0.375)],
    [(280, 3, 0.375), (285, 3, 0.375)],
    [(160, 5, 0.3125), (180, 5, 0.3125), (200, 5, 0.25)],
    [(300, 4, 1.875)],
]


def game(rng, games):
    return games[rng.integers(len(games))]


@part("payoff")
def test_fresh_endings(solution, draw):
    """Every ending, with fresh cards and bets."""
    solution.payoff.agrees_on(endings(draw, 8))


@part("regret_matching")
def test_fresh_regrets(solution, draw):
    """Fresh regrets, some with none positive."""
    solution.regret_matching.agrees_on(draw(regrets, 16) + draw(regrets, 6, highest=0))


@part("expected_value")
def test_fresh_strategies(solution, draw):
    """Fresh strategies, with up to 9 cards."""
    solution.expected_value.agrees_on(draw(table, 8, largest=9), abs=1e-5)


@part("train")
def test_fresh_games(solution, draw):
    """CFR converges, step by step, with other decks and bets."""
    cases = [case for games in GAMES for case in draw(game, 1, games=games)]
    solution.train.satisfies(cases, converges)
    solution.train.satisfies([(1, *cases[-1][1:])], has_barely_begun)
