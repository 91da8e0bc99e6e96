from exercises.mixed_strategies.test_public import (
    NEAR_TIE,
    in_order,
    profile,
    question,
    rich_game,
    two_by_two,
)
from grader.testing import part


@part("expected_payoffs")
def test_fresh_payoffs(solution, draw):
    """Fresh games of up to 6×6."""
    solution.expected_payoffs.agrees_on(draw(profile, 12, largest=6), abs=1e-5)


@part("best_responses")
def test_fresh_responses(solution, draw):
    """Fresh games, some with two best responses. Then payoffs within 1e-6."""
    cases = draw(question, 20, tie=False, largest=5) + draw(question, 30, tie=True, largest=5)
    solution.best_responses.agrees_on(cases)
    solution.best_responses.agrees_on([NEAR_TIE])


@part("mixed_2x2")
def test_fresh_2x2(solution, reference, draw):
    """Fresh games, with and without a mixed equilibrium."""
    cases = draw(two_by_two, 12, reference=reference, mixed=True)
    solution.mixed_2x2.agrees_on(cases + draw(two_by_two, 20, reference=reference, mixed=False))


@part("support_enumeration")
def test_fresh_equilibria(solution, reference, draw):
    """Every equilibrium of fresh games of up to 6×6."""
    cases = [
        game
        for count, rows, columns in [(3, 2, 4), (3, 4, 2), (4, 3, 3), (1, 4, 5), (1, 6, 6)]
        for game in draw(
            rich_game, count, reference=reference, rows=rows, columns=columns, spread=99
        )
    ]
    solution.support_enumeration.agrees_on(cases, view=in_order, abs=1e-4)
