"""Least-squares regression."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def fit_line(x: Array, y: Array) -> tuple[float, float]:
    dx, dy = x - x.mean(), y - y.mean()
    slope = float(dx @ dy / (dx @ dx))
    return slope, float(y.mean() - slope * x.mean())


def predict(line: tuple[float, float], x: Array) -> Array:
    slope, intercept = line
    return slope * x + intercept


def mean_squared_error(y: Array, predictions: Array) -> float:
    return float(np.mean((y - predictions) ** 2))


def fit_linear(X: Array, y: Array) -> tuple[Array, float]:
    A = np.column_stack([X, np.ones(len(X))])
    *weights, intercept = np.linalg.solve(A.T @ A, A.T @ y)
    return np.array(weights), float(intercept)


def features(t: Array) -> Array:
    angle = 2 * np.pi * t
    return np.column_stack([t, t**2, np.sin(angle), np.cos(angle)])


def forecast(years: Array, values: Array, future: Array) -> Array:
    origin = years.min()
    weights, intercept = fit_linear(features(years - origin), values)
    return features(future - origin) @ weights + intercept
