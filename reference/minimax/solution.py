"""Minimax."""

from functools import cache

Tree = float | list["Tree"]


def tree_value(tree: Tree, maximising: bool = True) -> float:
    if not isinstance(tree, list):
        return tree
    values = [tree_value(child, not maximising) for child in tree]
    return max(values) if maximising else min(values)


def best_branch(tree: list[Tree], maximising: bool = True) -> int:
    values = [tree_value(child, not maximising) for child in tree]
    return values.index(max(values) if maximising else min(values))


def lines(board: str) -> list[str]:
    rows = [board[:3], board[3:6], board[6:]]
    return [*rows, board[::3], board[1::3], board[2::3], board[::4], board[2:7:2]]


def outcome(board: str) -> int | None:
    if "XXX" in lines(board):
        return 1
    if "OOO" in lines(board):
        return -1
    return None if "." in board else 0


def mover(board: str) -> str:
    return "X" if board.count("X") == board.count("O") else "O"


def moves(board: str) -> dict[int, str]:
    empty = [cell for cell, mark in enumerate(board) if mark == "."]
    return {cell: board[:cell] + mover(board) + board[cell + 1 :] for cell in empty}


def next_boards(board: str) -> list[str]:
    return list(moves(board).values()) if outcome(board) is None else []


@cache
def board_value(board: str) -> int:
    result = outcome(board)
    if result is not None:
        return result
    values = [board_value(after) for after in next_boards(board)]
    return max(values) if mover(board) == "X" else min(values)


def best_move(board: str) -> int:
    values = {cell: board_value(after) for cell, after in moves(board).items()}
    choose = max if mover(board) == "X" else min
    return choose(values, key=lambda cell: values[cell])
