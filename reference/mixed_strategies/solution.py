"""Mixed strategies."""

from collections.abc import Sequence
from itertools import combinations, product

import numpy as np

Matrix = Sequence[Sequence[float]]
Equilibrium = tuple[list[float], list[float]]


def expected_payoffs(
    A: Matrix, B: Matrix, x: Sequence[float], y: Sequence[float]
) -> tuple[float, float]:
    chances = np.outer(x, y)
    return float(np.sum(chances * A)), float(np.sum(chances * B))


def best_responses(A: Matrix, B: Matrix, player: int, opponent: Sequence[float]) -> set[int]:
    values = np.dot(opponent, B) if player == 1 else np.dot(A, opponent)
    return set(np.flatnonzero(values.max() - values < 1e-6).tolist())


def mixed_2x2(A: Matrix, B: Matrix) -> tuple[float, float] | None:
    x, y = levelling_mixes(A, B, range(2), range(2))
    return (x[0], y[0]) if x and y else None


def levelling_mix(M: Matrix, own: Sequence[int], theirs: Sequence[int]) -> list[float] | None:
    """The mix of the rows `own` under which the columns `theirs` of M all pay the same."""
    first, *others = theirs
    equations = [[1.0 for _ in own]] + [[M[i][j] - M[i][first] for i in own] for j in others]
    try:
        chances = np.linalg.solve(equations, [1] + [0] * len(others)).tolist()
    except np.linalg.LinAlgError:
        return None
    mix = dict(zip(own, chances, strict=True))
    return [mix.get(i, 0) for i in range(len(M))] if min(chances) > 0 else None


def levelling_mixes(
    A: Matrix, B: Matrix, rows: Sequence[int], columns: Sequence[int]
) -> tuple[list[float] | None, list[float] | None]:
    return levelling_mix(B, rows, columns), levelling_mix(np.transpose(A).tolist(), columns, rows)


def supports(A: Matrix) -> list[tuple[Sequence[int], Sequence[int]]]:
    rows, columns = range(len(A)), range(len(A[0]))
    return [
        pair
        for size, _ in enumerate(rows, 1)
        for pair in product(combinations(rows, size), combinations(columns, size))
    ]


def support_enumeration(A: Matrix, B: Matrix) -> list[Equilibrium]:
    equilibria = []
    for rows, columns in supports(A):
        x, y = levelling_mixes(A, B, rows, columns)
        if (
            x
            and y
            and best_responses(A, B, 0, y) <= set(rows)
            and best_responses(A, B, 1, x) <= set(columns)
        ):
            equilibria.append((x, y))
    return equilibria
