from exercises.minimax import test_public
from exercises.minimax.test_public import (
    FULL,
    LAST_MOVE,
    WON,
    boards,
    decision,
    decisions_on,
    plays_well,
    positions,
)
from exercises.shared.game_trees import long_turn, random_turn
from grader.testing import part


def turns(draw, count, maximising):
    return (
        draw(random_turn, count, depth=3, maximising=maximising)
        + draw(random_turn, count, depth=2, widest=4, maximising=maximising)
        + draw(long_turn, 1, depth=14, maximising=maximising)
    )


def full_board(rng, reference):
    """O has no line, as it would have ended the game."""
    while True:
        board = "".join(rng.permutation(list("XXXXXOOOO")))
        if reference.outcome(board.replace("X", ".")) is None:
            return (board,)


def decisions(draw, reference, first):
    counts = {first: 2, first + 2: 12}
    return [
        each
        for marks, count in counts.items()
        for each in draw(decision, count, reference=reference, marks=marks)
    ]


@part("tree_value")
def test_max_at_the_root(solution, draw):
    """With MAX at the root, a tree's value is the highest value of a child."""
    solution.tree_value.agrees_on(turns(draw, 8, True))


@part("tree_value")
def test_min_at_the_root(solution, draw):
    """With MIN at the root, a tree's value is the lowest value of a child."""
    solution.tree_value.agrees_on(turns(draw, 8, False))


@part("best_branch")
def test_branch_for_max(solution, draw):
    """MAX takes the branch that is highest after MIN's reply."""
    solution.best_branch.agrees_on([([-3, -1, -2], True), *turns(draw, 12, True)])


@part("best_branch")
def test_branch_for_min(solution, draw):
    """MIN takes the branch that is lowest after MAX's reply."""
    solution.best_branch.agrees_on([([3, 1, 2], False), *turns(draw, 12, False)])


@part("outcome")
def test_lines(solution, reference, draw):
    """On a board with empty cells, a line wins. With no line, the game is not over."""
    solution.outcome.agrees_on(boards(WON) + positions(draw, reference, 8, [2, 5, 7, 8]))


@part("outcome")
def test_full_boards(solution, reference, draw):
    """A full board is a draw only if it has no line."""
    cases = boards(FULL) + draw(full_board, 40, reference=reference)
    solution.outcome.agrees_on(cases)


@part("next_boards")
def test_moves_of_x(solution, reference, draw):
    """On X's turn, X may mark any empty cell."""
    cases = boards(["." * 9]) + positions(draw, reference, 3, [2, 4, 6, 8])
    solution.next_boards.agrees_on(cases, view=sorted)


@part("next_boards")
def test_moves_of_o(solution, reference, draw):
    """On O's turn, O may mark any empty cell."""
    solution.next_boards.agrees_on(positions(draw, reference, 4, [1, 3, 5, 7]), view=sorted)


@part("next_boards", corner=True)
def test_no_moves(solution):
    """A finished game has no moves."""
    solution.next_boards.agrees_on(boards(WON + FULL))


@part("board_value")
def test_value_with_x_to_move(solution, reference, draw):
    """With X to move, a board's value is the outcome of perfect play by both sides."""
    known = boards(["XO..X...O", "X.O.O...X", "XO.XO.OX.", "OO.OX..XX", "..OX.OOXX"])
    solution.board_value.agrees_on(known + positions(draw, reference, 16, [4, 6]))


@part("board_value")
def test_value_with_o_to_move(solution, reference, draw):
    """With O to move, a board's value is the outcome of perfect play by both sides."""
    known = boards(["XO......X", "X...O...X", "XO..X....", "O.X.XO.X.", "XOXOXO.X."])
    solution.board_value.agrees_on(known + positions(draw, reference, 16, [5, 7]))


@part("board_value")
def test_finished_boards(solution):
    """The value of a game that is over, or has one move left, is its outcome."""
    solution.board_value.agrees_on(boards(WON + FULL + LAST_MOVE))


@part("best_move")
def test_best_for_x(solution, reference, draw):
    """X's move leads to a board of the highest value."""
    # A fork is the only win, cell 0 is the only win, and cell 8 is the only draw.
    known = decisions_on(reference, ["XO..X...O", ".XX.OO...", "OX.XO...."])
    plays_well(solution, known + decisions(draw, reference, 4))


@part("best_move")
def test_best_for_o(solution, reference, draw):
    """O's move leads to a board of the lowest value."""
    known = decisions_on(reference, ["X...O...X", ".OOXX.X..", "X...X.O..", "XX.OO.X.."])
    plays_well(solution, known + decisions(draw, reference, 3))


# The same corners and conventions count in both suites.
test_lone_leaf = test_public.test_lone_leaf
test_values_of_any_size = test_public.test_values_of_any_size
test_branches_of_any_size = test_public.test_branches_of_any_size
test_decimal_values = test_public.test_decimal_values
test_close_branches = test_public.test_close_branches
test_lone_child = test_public.test_lone_child
test_integer_branch = test_public.test_integer_branch
test_lost_games = test_public.test_lost_games
