import numpy as np


def tree_value(tree, maximising=True):
    if not isinstance(tree, list):
        return tree
    return sorted(tree_value(child, not maximising) for child in tree)[-1 if maximising else 0]


def best_branch(tree, maximising=True):
    values = np.array([tree_value(child, not maximising) for child in tree])
    return np.flatnonzero(values == tree_value(tree, maximising))[-1]


def outcome(board):
    grid = np.array(["O.X".index(mark) - 1 for mark in board]).reshape(3, 3)
    lines = [*grid.sum(0), *grid.sum(1), grid.trace(), grid[::-1].trace()]
    for side in (1, -1):
        if 3 * side in lines:
            return side
    return 0 if grid.all() else None


def x_to_move(board):
    return board.count(".") % 2 == 1


def next_boards(board):
    if outcome(board) is not None:
        return []
    mark = "X" if x_to_move(board) else "O"
    return [board[:k] + mark + board[k + 1 :] for k in range(8, -1, -1) if board[k] == "."]


def unfolded(board):
    return [unfolded(after) for after in next_boards(board)] or outcome(board)


def board_value(board):
    return tree_value(unfolded(board), x_to_move(board))


def best_move(board):
    empty = [k for k in range(8, -1, -1) if board[k] == "."]
    return empty[best_branch(unfolded(board), x_to_move(board))]
