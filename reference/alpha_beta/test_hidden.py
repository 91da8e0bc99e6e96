from exercises.alpha_beta.test_public import ZERO_BOUNDS, maxit, plays, problem, prunes
from exercises.shared.game_trees import random_turn
from grader.testing import part


def problems(draw, reference, function, shallow):
    options = {"reference": reference, "function": function}
    return draw(problem, shallow, depth=3, **options) + draw(problem, 8, depth=5, **options)


@part("alpha_beta")
def test_fresh_trees(solution, reference, draw):
    """The value of fresh trees, with every possible leaf skipped. Then bounds of 0."""
    prunes(solution.alpha_beta, problems(draw, reference, "alpha_beta", 6))
    prunes(solution.alpha_beta, ZERO_BOUNDS)


@part("best_branch")
def test_fresh_branches(solution, reference, draw):
    """The best branch of fresh trees, with every possible leaf skipped."""
    prunes(solution.best_branch, problems(draw, reference, "best_branch", 24))
    prunes(solution.best_branch, [*ZERO_BOUNDS, ([[2, 3]], True, 0, 2)])


@part("best_first")
def test_fresh_ordering(solution, draw):
    """Fresh trees put in order."""
    solution.best_first.agrees_on(draw(random_turn, 8, depth=4))


@part("search")
def test_fresh_maxit(solution, reference, draw):
    """Fresh games of Maxit, up to 6 moves ahead on a 5×5 grid."""
    games = [
        game
        for count, size, depth in [(2, 4, 1), (3, 4, 3), (2, 3, 8), (1, 5, 6)]
        for game in draw(maxit, count, reference=reference, size=size, depth=depth)
    ]
    plays(solution, games)
