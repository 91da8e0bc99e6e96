"""Regret matching. The handout is README.md.

A matrix is a list of rows and need not be square. In the zero-sum game A, the row player gets
A[i][j] and the column player -A[i][j]. A mix has one probability for each action, numbered from 0.
"""

from collections.abc import Sequence

Matrix = Sequence[Sequence[float]]


def regrets(payoffs: Matrix, mine: Sequence[float], theirs: Sequence[float]) -> list[float]:
    """For each of my actions: its expected payoff against `theirs`, less that of my mix `mine`.

    `payoffs[a][b]` is what I get when I play a and the opponent plays b.
    """
    raise NotImplementedError


def next_mix(totals: Sequence[float]) -> list[float]:
    """The mix in proportion to the positive totals of regret. It is uniform if none is positive."""
    raise NotImplementedError


def total_regrets(A: Matrix, rounds: Sequence[tuple[int, int]]) -> tuple[list[float], list[float]]:
    """(row player's, column player's) totals after `rounds`, each the (row, column) played.

    Totals may be negative. With no rounds they are all 0.
    """
    raise NotImplementedError


def exploitability(A: Matrix, x: Sequence[float], y: Sequence[float]) -> float:
    """The handout's measure, for a mix x of the rows and a mix y of the columns."""
    raise NotImplementedError


def self_play(A: Matrix, iterations: int) -> tuple[list[float], list[float]]:
    """(average x, average y) over `iterations` >= 1 of the handout's self-play.

    The average is of the mixes that were played, from the first, uniform one. Both players update
    at the same time, with expected payoffs: nothing is drawn at random.
    """
    raise NotImplementedError
