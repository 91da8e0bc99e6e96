from exercises.shared.game_trees import TEXTBOOK_TREE, random_turn
from grader.testing import part

FINISHED = ["XXXOO....", "XX.OOO..X", "XOXXOOOXX", "XOXOXOOXX"]
# A best value of 0 is easily taken for no value yet.
SMALL_TREES = [([0, -1], True), ([0, 1], False), ([[2, 3]], True)]


def position(rng, reference, marks):
    """A board after random play. It has fewer marks if the game ended sooner."""
    board = "." * 9
    for _ in range(marks):
        board = str(rng.choice(sorted(reference.next_boards(board)) or [board]))
    return (board,)


def positions(draw, reference, each, marks):
    return [case for n in marks for case in draw(position, each, reference=reference, marks=n)]


def decision(rng, reference, marks):
    """A board where the move matters, and the value after each move."""
    while True:
        (board,) = position(rng, reference, marks)
        values = {
            next(i for i in range(9) if after[i] != board[i]): reference.board_value(after)
            for after in reference.next_boards(board)
        }
        if len(set(values.values())) > 1:
            return board, values, reference.board_value(board)


def plays_well(solution, decisions):
    known = {board: (values, best) for board, values, best in decisions}

    def check(cell, board):
        values, best = known[board]
        assert cell in values, "the move must be an empty cell"
        assert values[cell] == best, "the value of the board after your move"

    solution.best_move.satisfies([(board,) for board in known], check)


@part("tree_value")
def test_textbook_value(solution):
    """The worked tree is worth 3 with MAX at the root, and 6 with MIN."""
    assert solution.tree_value(TEXTBOOK_TREE) == 3
    assert solution.tree_value(TEXTBOOK_TREE, False) == 6


@part("tree_value")
def test_random_values(solution, draw):
    """Random trees, a lone leaf and a lone child. Then values of 0."""
    cases = [(-2.5, True), ([[1.5, 4]], True)]
    solution.tree_value.agrees_on(cases + draw(random_turn, 8, depth=3))
    solution.tree_value.agrees_on([(0, True), *SMALL_TREES])


@part("best_branch")
def test_textbook_branch(solution):
    """In the worked tree MAX takes branch 0, and MIN branch 1."""
    assert solution.best_branch(TEXTBOOK_TREE) == 0
    assert solution.best_branch(TEXTBOOK_TREE, False) == 1


@part("best_branch")
def test_random_branches(solution, draw):
    """Random trees. Then a best value of 0, and a lone child."""
    solution.best_branch.agrees_on(draw(random_turn, 12, depth=3))
    solution.best_branch.agrees_on(SMALL_TREES)


@part("outcome")
def test_rules(solution, reference, draw):
    """Outcomes and legal moves, from the empty board to a win on the last move."""
    cases = [(board,) for board in ["." * 9, *FINISHED]] + positions(draw, reference, 8, [3, 6, 9])
    cases += draw(position, 24, reference=reference, marks=8)
    solution.outcome.agrees_on(cases)
    solution.next_boards.agrees_on(cases, view=sorted)


@part("board_value")
def test_board_values(solution, reference, draw):
    """The handout's board is a draw, and a corner loses it. Finished and random boards."""
    assert solution.board_value("X...O...X") == 0
    assert solution.board_value("X.O.O...X") == 1
    cases = [(board,) for board in FINISHED] + positions(draw, reference, 4, [4, 5, 6])
    solution.board_value.agrees_on(cases + positions(draw, reference, 1, [2]))


@part("best_move")
def test_best_moves(solution, reference, draw):
    """On the handout's board O takes an edge. Random boards, with either player to move."""
    decisions = [("X...O...X", {1: 0, 2: 1, 3: 0, 5: 0, 6: 1, 7: 0}, 0)]
    for marks in (3, 4, 5, 6):
        decisions += draw(decision, 3, reference=reference, marks=marks)
    plays_well(solution, decisions)
