"""Hierarchical clustering."""

from collections.abc import Callable
from functools import cache
from itertools import combinations
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Merge = tuple[set[int], set[int], float]
SUMMARIES: dict[str, Callable[[list[float]], float]] = {
    "single": min,
    "complete": max,
    "average": fmean,
}


def linkage(D: Array, a: set[int], b: set[int], method: str) -> float:
    return float(SUMMARIES[method]([D[i, j] for i in a for j in b]))


def agglomerate(D: Array, method: str) -> list[Merge]:
    @cache
    def height(pair: tuple[frozenset[int], frozenset[int]]) -> float:
        a, b = pair
        return linkage(D, set(a), set(b), method)

    clusters = [frozenset([point]) for point in range(len(D))]
    merges = []
    while len(clusters) > 1:
        a, b = min(combinations(clusters, 2), key=height)
        merges.append((set(a), set(b), height((a, b))))
        clusters = [other for other in clusters if other not in (a, b)] + [a | b]
    return merges


def flat_cut(merges: list[Merge], k: int) -> list[int]:
    n = len(merges) + 1
    labels = list(range(n))
    for a, b, _ in merges[: n - k]:
        for point in b:
            labels[point] = labels[min(a)]
    return labels


def crossing(W: Array, side: set[int]) -> float:
    return float(sum(W[i, j] for i in side for j in range(len(W)) if j not in side))


def sparsity(W: Array, side: set[int]) -> float:
    return crossing(W, side) / min(len(side), len(W) - len(side))


def sides(n: int) -> list[set[int]]:
    return [set(side) for size in range(n) for side in combinations(range(n), size) if 0 in side]


def sparsest_cut(W: Array) -> set[int]:
    return min(sides(len(W)), key=lambda side: sparsity(W, side))


def cluster(X: Array, k: int, method: str) -> list[int]:
    return flat_cut(agglomerate(np.linalg.norm(X[:, None] - X, axis=2), method), k)
