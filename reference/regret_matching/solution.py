"""Regret matching."""

from collections.abc import Sequence

import numpy as np

Matrix = Sequence[Sequence[float]]
Pair = tuple[list[float], list[float]]


def regrets(payoffs: Matrix, mine: Sequence[float], theirs: Sequence[float]) -> list[float]:
    values = np.dot(payoffs, theirs)
    return list(values - np.dot(mine, values))


def next_mix(totals: Sequence[float]) -> list[float]:
    positive = [max(total, 0) for total in totals]
    whole = sum(positive)
    if whole > 0:
        return [share / whole for share in positive]
    return [1 / len(totals)] * len(totals)


def added(totals: Sequence[float], more: Sequence[float]) -> list[float]:
    return [a + b for a, b in zip(totals, more, strict=True)]


def total_regrets(A: Matrix, rounds: Sequence[tuple[int, int]]) -> Pair:
    return (
        [sum(row[j] - A[i][j] for i, j in rounds) for row in A],
        [sum(A[i][j] - column[i] for i, j in rounds) for column in np.transpose(A).tolist()],
    )


def exploitability(A: Matrix, x: Sequence[float], y: Sequence[float]) -> float:
    return float(np.dot(A, y).max() - np.dot(x, A).min()) / 2


def mixes_played(A: Matrix, iterations: int) -> list[Pair]:
    B = (-np.transpose(A)).tolist()
    row_totals, column_totals = [0.0] * len(A), [0.0] * len(B)
    played = []
    for _ in range(iterations):
        x, y = next_mix(row_totals), next_mix(column_totals)
        row_totals = added(row_totals, regrets(A, x, y))
        column_totals = added(column_totals, regrets(B, y, x))
        played.append((x, y))
    return played


def self_play(A: Matrix, iterations: int) -> Pair:
    xs, ys = zip(*mixes_played(A, iterations), strict=True)
    return np.mean(xs, axis=0).tolist(), np.mean(ys, axis=0).tolist()
