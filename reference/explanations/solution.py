"""Explaining a black box."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Model = Callable[[Array], Array]


def error(model: Model, X: Array, y: Array) -> float:
    return float(np.mean((model(X) - y) ** 2))


def shuffled(X: Array, feature: int, order: list[int]) -> Array:
    copy = X.copy()
    copy[:, feature] = X[order, feature]
    return copy


def permutation_importance(model: Model, X: Array, y: Array, orders: list[list[int]]) -> Array:
    damaged = [
        np.mean([error(model, shuffled(X, feature, order), y) for order in orders])
        for feature in range(X.shape[1])
    ]
    return np.array(damaged) - error(model, X, y)


def proximity(samples: Array, x: Array, width: float) -> Array:
    return np.asarray(np.exp(-np.sum((samples - x) ** 2, axis=1) / (2 * width**2)))


def surrogate(samples: Array, x: Array, outputs: Array, weights: Array) -> tuple[Array, float]:
    A = np.column_stack([samples - x, np.ones(len(samples))])
    weighted = A.T * weights
    *slopes, value = np.linalg.solve(weighted @ A, weighted @ outputs)
    return np.array(slopes), float(value)


def fidelity(outputs: Array, fitted: Array, weights: Array) -> float:
    mean = np.average(outputs, weights=weights)
    return float(1 - (weights @ (outputs - fitted) ** 2) / (weights @ (outputs - mean) ** 2))


def explain(model: Model, x: Array, noise: Array, width: float) -> tuple[Array, float]:
    samples = x + width * noise
    outputs, weights = model(samples), proximity(samples, x, width)
    slopes, value = surrogate(samples, x, outputs, weights)
    return slopes, fidelity(outputs, value + (samples - x) @ slopes, weights)
