from exercises.normal_form.test_public import all_classes, price_war, question, survivors
from exercises.shared.games import random_game
from grader.testing import part


@part("game_classes")
def test_fresh_classes(solution, draw):
    """Fresh games of each class, and near misses."""
    solution.game_classes.agrees_on(all_classes(draw, 3))


@part("dominated")
def test_fresh_dominance(solution, draw):
    """Strict and weak dominance in fresh games."""
    solution.dominated.agrees_on(draw(question, 80, largest=4))


@part("pure_nash")
def test_fresh_equilibria(solution, draw):
    """Fresh games of up to 6×6."""
    solution.pure_nash.agrees_on(draw(random_game, 30, largest=6))


@part("pareto_optimal")
def test_fresh_optima(solution, draw):
    """Pareto optima of fresh games."""
    solution.pareto_optimal.agrees_on(draw(random_game, 40, largest=5))


@part("pareto_optimal")
def test_fresh_welfare(solution, draw):
    """Best welfare in fresh games."""
    solution.best_welfare.agrees_on(draw(random_game, 30, largest=5, spread=2))


@part("eliminate")
def test_fresh_elimination(solution, draw):
    """Fresh games, and price wars with 30 prices."""
    cases = draw(random_game, 40, largest=4) + draw(price_war, 2, prices=30)
    solution.eliminate.agrees_on(cases, view=survivors)
