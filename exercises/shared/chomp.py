"""Chomp. A state lists the lengths of the bar's rows, and its first square is poisoned."""


def bites(state: str) -> list[str]:
    """A bite takes a square, and all that lie to its right and below it."""
    return [
        state[:row] + "".join(min(length, str(column)) for length in state[row:])
        for row, width in enumerate(state)
        for column in range(int(width))
        if row or column
    ]


def chomp(root: str) -> tuple[dict[str, list[str]], dict[str, float]]:
    """Every state's moves, and the rewards: whoever leaves only the poison has won."""
    moves = {root: bites(root)}
    waiting = [root]
    while waiting:
        for state in moves[waiting.pop()]:
            if state not in moves:
                moves[state] = bites(state)
                waiting.append(state)
    return moves, {state: 1 for state in moves if not moves[state]}
