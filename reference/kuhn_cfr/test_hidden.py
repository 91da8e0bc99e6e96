from exercises.kuhn_cfr.test_public import (
    converges,
    endings,
    has_barely_begun,
    regrets,
    table,
)
from grader.testing import part


def game(rng, iterations, deck, bets):
    return iterations, deck, float(rng.choice(bets))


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
    cases = draw(game, 1, iterations=300, deck=4, bets=[1.25, 1.5, 1.75])
    cases += draw(game, 1, iterations=150, deck=6, bets=[0.25, 0.375, 0.5])
    solution.train.satisfies(cases, converges)
    solution.train.satisfies([(1, *cases[0][1:])], has_barely_begun)
