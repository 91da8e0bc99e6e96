"""Games in normal form."""

from collections.abc import Sequence
from itertools import product

Matrix = Sequence[Sequence[float]]
Cell = tuple[int, int]


def cells(A: Matrix) -> list[Cell]:
    return list(product(range(len(A)), range(len(A[0]))))


def transposed(A: Matrix) -> Matrix:
    return list(zip(*A, strict=True))


def beats(one: Sequence[float], other: Sequence[float], weak: bool) -> bool:
    gains = [a - b for a, b in zip(one, other, strict=True)]
    return min(gains) >= 0 and max(gains) > 0 if weak else min(gains) > 0


def game_classes(A: Matrix, B: Matrix) -> set[str]:
    holds = {
        "zero-sum": all(A[i][j] + B[i][j] == 0 for i, j in cells(A)),
        "common-payoff": all(A[i][j] == B[i][j] for i, j in cells(A)),
        "symmetric": len(A) == len(A[0]) and all(A[i][j] == B[j][i] for i, j in cells(A)),
    }
    return {name for name in holds if holds[name]}


def dominated(A: Matrix, B: Matrix, player: int, weak: bool = False) -> set[int]:
    actions = transposed(B) if player == 1 else A
    return {a for a, own in enumerate(actions) if any(beats(x, own, weak) for x in actions)}


def pure_nash(A: Matrix, B: Matrix) -> set[Cell]:
    return {
        (i, j) for i, j in cells(A) if A[i][j] == max(row[j] for row in A) and B[i][j] == max(B[i])
    }


def pareto_optimal(A: Matrix, B: Matrix) -> set[Cell]:
    pays = {(i, j): (A[i][j], B[i][j]) for i, j in cells(A)}
    return {cell for cell in pays if not any(beats(x, pays[cell], True) for x in pays.values())}


def best_welfare(A: Matrix, B: Matrix) -> set[Cell]:
    best = max(A[i][j] + B[i][j] for i, j in cells(A))
    return {(i, j) for i, j in cells(A) if A[i][j] + B[i][j] == best}


def eliminate(A: Matrix, B: Matrix) -> tuple[list[int], list[int]]:
    rows, columns = list(range(len(A))), list(range(len(A[0])))
    while True:
        a, b = ([[M[i][j] for j in columns] for i in rows] for M in (A, B))
        bad_rows, bad_columns = dominated(a, b, 0), dominated(a, b, 1)
        if not bad_rows and not bad_columns:
            return rows, columns
        rows = [i for place, i in enumerate(rows) if place not in bad_rows]
        columns = [j for place, j in enumerate(columns) if place not in bad_columns]
