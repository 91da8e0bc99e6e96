from exercises.mcts.test_public import (
    expansion,
    finished_search,
    playout,
    run,
    selection,
    statistics,
    update,
)
from grader.testing import part


@part("uct")
def test_fresh_scores(solution, draw):
    """Fresh statistics, and a child with no visits."""
    solution.uct.agrees_on([(0, 0, 9, 0.7), *draw(statistics, 12)])


@part("select")
def test_fresh_selections(solution, reference, draw):
    """Selection and expansion in fresh trees."""
    solution.select.agrees_on(draw(selection, 30, reference=reference, iterations=30))
    solution.expand.agrees_on(draw(expansion, 24, reference=reference, iterations=16))


@part("simulate")
def test_fresh_playouts(solution, draw):
    """Fresh games and draws."""
    solution.simulate.agrees_on(draw(playout, 50, levels=6))


@part("back_up")
def test_fresh_updates(solution, reference, draw):
    """Fresh trees, paths and rewards."""
    solution.back_up.agrees_on(draw(update, 15, reference=reference, iterations=20))


@part("best_move")
def test_fresh_moves(solution, draw):
    """Fresh trees."""
    solution.best_move.agrees_on(draw(finished_search, 40))


@part("search")
def test_fresh_searches(solution, reference, draw):
    """The whole tree on fresh games, and after 400 iterations of Chomp on a 3×4 bar."""
    cases = draw(run, 4, reference=reference, iterations=40, levels=5)
    solution.search.agrees_on(cases + draw(run, 1, reference=reference, iterations=400, bar="444"))
