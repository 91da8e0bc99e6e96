"""Logistic regression."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Labels = NDArray[np.int64]


def sigmoid(z: Array) -> Array:
    return np.exp(-np.logaddexp(0, -z))


def logistic_loss(weights: Array, bias: float, X: Array, y: Labels) -> float:
    z = X @ weights + bias
    return float(np.mean(np.logaddexp(0, z) - y * z))


def gradient(weights: Array, bias: float, X: Array, y: Labels) -> tuple[Array, float]:
    residuals = sigmoid(X @ weights + bias) - y
    return residuals @ X / len(y), float(residuals.mean())


def fit(X: Array, y: Labels, rate: float, steps: int) -> tuple[Array, float]:
    weights, bias = np.zeros(X.shape[1]), 0.0
    for _ in range(steps):
        by_weights, by_bias = gradient(weights, bias, X, y)
        weights, bias = weights - rate * by_weights, bias - rate * by_bias
    return weights, bias


def standardise(rows: Array, training: Array) -> Array:
    return np.asarray((rows - training.mean(axis=0)) / training.std(axis=0))


def classify(X: Array, y: Labels, unseen: Array, rate: float, steps: int) -> Labels:
    weights, bias = fit(standardise(X, X), y, rate, steps)
    return (standardise(unseen, X) @ weights + bias > 0).astype(np.int64)
