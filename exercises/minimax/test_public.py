from exercises.shared.game_trees import (
    HUGE_TREES,
    TEXTBOOK_TREE,
    ZERO_TREES,
    close_turn,
    random_turn,
)
from exercises.shared.integers import holds_integers
from grader.testing import part

# Each of the eight lines, for X and then for O, on a board that is not full.
WON = [
    *[
        "XXXOO....",
        "OO.XXX...",
        "...OO.XXX",
        "XO.XO.X..",
        ".XO.XO.X.",
        ".OX.OX..X",
        "XO.OX...X",
        ".OXOX.X..",
    ],
    *[
        "OOOXX.X..",
        "XX.OOO..X",
        "X..XX.OOO",
        "OX.OX.O.X",
        "XOX.O..OX",
        "X.O.XO.XO",
        "OXX.O.X.O",
        "XXO.O.O.X",
    ],
]
# Full boards: the same eight lines for X, and three draws.
FULL = [
    *[
        "XXXOOXOXO",
        "OXOXXXOOX",
        "OXOOOXXXX",
        "XOOXOXXXO",
        "OXOOXXXXO",
        "OOXXOXOXX",
        "XOXOXOOXX",
        "OOXXXOXXO",
    ],
    *["XOXXOOOXX", "OXOXOXXOX", "XXOOOXXOX"],
]
# The player to move loses whatever they do.
LOST = ["XX.XO...O", "X.X.O.O.X", "OO.OXX.X.", "XO.XX...O"]
# One cell is left. X wins the first two by taking it, and draws the third.
LAST_MOVE = ["XOXOXOOX.", ".XXOOXOXO", "XOXXOOOX."]
LONE_LEAVES = [(4, True), (-2.5, True), (7, False)]
LONE_CHILDREN = [([3], True), ([[2, 3]], True), ([[5, 1]], False)]


def position(rng, reference, marks):
    """A board after random play, on which the game is not over."""
    while True:
        cells = dict(zip(rng.permutation(9).tolist(), ("XO" * 4)[:marks], strict=False))
        board = "".join(cells.get(cell, ".") for cell in range(9))
        if reference.outcome(board) is None:
            return (board,)


def positions(draw, reference, each, marks):
    return [case for n in marks for case in draw(position, each, reference=reference, marks=n)]


def decimal_trees(draw):
    return [
        case for side in (True, False) for case in draw(close_turn, 6, depth=2, maximising=side)
    ]


def boards(texts):
    return [(board,) for board in texts]


def move_values(reference, board):
    return {
        next(i for i in range(9) if after[i] != board[i]): reference.board_value(after)
        for after in reference.next_boards(board)
    }


def decision(rng, reference, marks):
    """A board where the move matters, the value after each move, and the best of these."""
    while True:
        (board,) = position(rng, reference, marks)
        values = move_values(reference, board)
        if len(set(values.values())) > 1:
            return board, values, reference.board_value(board)


def decisions_on(reference, texts):
    return [(board, move_values(reference, board), reference.board_value(board)) for board in texts]


def plays_well(solution, decisions):
    known = {board: (values, best) for board, values, best in decisions}

    def check(cell, board):
        values, best = known[board]
        assert cell in list(values), f"The move must be one of the empty cells, {list(values)}."
        assert values[cell] == best, "the value of the board after your move"

    solution.best_move.satisfies(boards(known), check)


@part("tree_value")
def test_textbook_value(solution):
    """The worked tree has the value 3 with MAX at the root, and 6 with MIN."""
    assert solution.tree_value(TEXTBOOK_TREE) == 3
    assert solution.tree_value(TEXTBOOK_TREE, False) == 6


@part("tree_value")
def test_players_alternate(solution, draw):
    """The players take turns from one level to the next."""
    cases = draw(random_turn, 8, depth=2) + draw(random_turn, 6, depth=3, widest=2)
    solution.tree_value.agrees_on(cases)


@part("tree_value", corner=True)
def test_lone_leaf(solution):
    """A tree that is a single leaf has the value of that leaf."""
    solution.tree_value.agrees_on(LONE_LEAVES)


@part("tree_value", corner="extreme values")
def test_values_of_any_size(solution):
    """A tree's value may be 0, very large or very negative."""
    solution.tree_value.agrees_on(ZERO_TREES + HUGE_TREES)


@part("tree_value", corner="decimals")
def test_decimal_values(solution, draw):
    """A leaf need not be a whole number."""
    solution.tree_value.agrees_on(decimal_trees(draw))


@part("best_branch")
def test_textbook_branch(solution):
    """In the worked tree MAX takes branch 0, and MIN branch 1."""
    assert solution.best_branch(TEXTBOOK_TREE) == 0
    assert solution.best_branch(TEXTBOOK_TREE, False) == 1


@part("best_branch")
def test_best_branches(solution, draw):
    """The best branch is the one that is best after the opponent's reply."""
    cases = draw(random_turn, 16, depth=2) + draw(random_turn, 6, depth=3, widest=2)
    solution.best_branch.agrees_on(cases)


@part("best_branch", corner="extreme values")
def test_branches_of_any_size(solution):
    """The best branch's value may be 0, very large or very negative."""
    solution.best_branch.agrees_on(ZERO_TREES + HUGE_TREES)


@part("best_branch", corner="decimals")
def test_close_branches(solution, draw):
    """A branch may be the best by a small fraction."""
    solution.best_branch.agrees_on(decimal_trees(draw))


@part("best_branch", corner=True)
def test_lone_child(solution):
    """The only branch is the best one."""
    solution.best_branch.agrees_on(LONE_CHILDREN)


@part("best_branch", convention=True)
def test_integer_branch(solution):
    """The branch's index is an integer, not a float."""
    solution.best_branch.satisfies([(TEXTBOOK_TREE, True), (TEXTBOOK_TREE, False)], holds_integers)


@part("outcome")
def test_lines(solution, reference, draw):
    """On a board with empty cells, a line wins. With no line, the game is not over."""
    solution.outcome.agrees_on(boards([*WON, "." * 9]) + positions(draw, reference, 2, [3, 6, 8]))


@part("outcome")
def test_full_boards(solution):
    """A full board is a draw only if it has no line."""
    solution.outcome.agrees_on(boards(FULL))


@part("next_boards")
def test_legal_moves(solution, reference, draw):
    """The player whose turn it is may mark any empty cell."""
    cases = positions(draw, reference, 2, [8, 7, 6, 3]) + boards(["." * 9])
    solution.next_boards.agrees_on(cases, view=sorted)


@part("next_boards", corner=True)
def test_no_moves(solution):
    """A finished game has no moves."""
    solution.next_boards.agrees_on(boards(WON[::3] + FULL[-1:]))


@part("board_value")
def test_perfect_play(solution, reference, draw):
    """A board's value is the outcome of perfect play by both sides."""
    solution.board_value.agrees_on(positions(draw, reference, 5, [7, 6, 5]))


@part("board_value")
def test_worked_boards(solution):
    """The handout's board is a draw, and O loses it by taking a corner."""
    assert solution.board_value("X...O...X") == 0
    assert solution.board_value("X.O.O...X") == 1


@part("board_value")
def test_finished_boards(solution):
    """The value of a game that is over, or has one move left, is its outcome."""
    solution.board_value.agrees_on(boards(WON[::3] + FULL[-1:] + LAST_MOVE))


@part("best_move")
def test_best_moves(solution, reference, draw):
    """A best move keeps the board's value, whichever player makes it."""
    decisions = []
    for marks in (7, 6, 5, 4):
        decisions += draw(decision, 3, reference=reference, marks=marks)
    plays_well(solution, decisions)


@part("best_move")
def test_worked_move(solution):
    """On the handout's board, O takes an edge."""
    plays_well(solution, [("X...O...X", {1: 0, 2: 1, 3: 0, 5: 0, 6: 1, 7: 0}, 0)])


@part("best_move", corner=True)
def test_lost_games(solution, reference):
    """A player who cannot avoid losing still makes a move."""
    plays_well(solution, decisions_on(reference, LOST))
