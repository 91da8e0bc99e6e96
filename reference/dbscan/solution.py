"""Density-based clustering."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def neighbours(X: Array, point: int, eps: float) -> set[int]:
    return set(np.flatnonzero(np.linalg.norm(X - X[point], axis=1) <= eps).tolist())


def is_core(X: Array, point: int, eps: float, m: int) -> bool:
    return len(neighbours(X, point, eps)) >= m


def core_points(X: Array, eps: float, m: int) -> set[int]:
    return {point for point in range(len(X)) if is_core(X, point, eps, m)}


def reachable(X: Array, start: int, eps: float, m: int) -> set[int]:
    found, frontier = {start}, [start]
    while frontier:
        point = frontier.pop()
        if is_core(X, point, eps, m):
            new = neighbours(X, point, eps) - found
            found |= new
            frontier.extend(new)
    return found


def dbscan(X: Array, eps: float, m: int) -> list[int]:
    clusters: list[set[int]] = []
    for point in sorted(core_points(X, eps, m)):
        if not any(point in cluster for cluster in clusters):
            clusters.append(reachable(X, point, eps, m))
    labels = {point: number for number, cluster in enumerate(clusters) for point in cluster}
    return [labels.get(point, -1) for point in range(len(X))]
