from exercises.minimax.test_public import SMALL_TREES, decision, plays_well, positions
from exercises.shared.game_trees import random_turn
from grader.testing import part


@part("tree_value")
def test_fresh_values(solution, draw):
    """Fresh trees of up to 5 levels. Then values of 0."""
    solution.tree_value.agrees_on(draw(random_turn, 10, depth=4) + draw(random_turn, 4, depth=5))
    solution.tree_value.agrees_on([(0, True), *SMALL_TREES])


@part("best_branch")
def test_fresh_branches(solution, draw):
    """Fresh trees. Then a best value of 0, and a lone child."""
    solution.best_branch.agrees_on(draw(random_turn, 36, depth=3, widest=4))
    solution.best_branch.agrees_on(SMALL_TREES)


@part("outcome")
def test_fresh_rules(solution, reference, draw):
    """Outcomes and legal moves on fresh boards."""
    solution.outcome.agrees_on(positions(draw, reference, 40, [6, 9]))
    solution.next_boards.agrees_on(positions(draw, reference, 8, [2, 5, 7, 8]), view=sorted)


@part("board_value")
def test_fresh_board_values(solution, reference, draw):
    """Fresh boards, from the second move on."""
    cases = positions(draw, reference, 9, [4, 5, 6, 7]) + positions(draw, reference, 2, [2, 3])
    solution.board_value.agrees_on(cases)


@part("best_move")
def test_fresh_moves(solution, reference, draw):
    """Perfect play on fresh boards where the move matters."""
    decisions = []
    for count, marks in [(2, 2), (6, 3), (8, 4), (10, 5), (6, 6)]:
        decisions += draw(decision, count, reference=reference, marks=marks)
    plays_well(solution, decisions)
