"""Linear discriminant analysis."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Labels = NDArray[np.int64]


def class_means(X: Array, y: Labels) -> Array:
    return np.array([X[y == label].mean(axis=0) for label in np.unique(y)])


def within_scatter(X: Array, y: Labels) -> Array:
    centred: Array = X - class_means(X, y)[y]
    return centred.T @ centred


def between_scatter(X: Array, y: Labels) -> Array:
    offsets: Array = class_means(X, y)[y] - X.mean(axis=0)
    return offsets.T @ offsets


def ridged_scatter(X: Array, y: Labels, ridge: float) -> Array:
    return within_scatter(X, y) + ridge * np.eye(X.shape[1])


def fisher_direction(X: Array, y: Labels, ridge: float) -> Array:
    first, second = class_means(X, y)
    return np.asarray(np.linalg.solve(ridged_scatter(X, y, ridge), second - first), dtype=float)


def fisher_directions(X: Array, y: Labels, k: int, ridge: float) -> Array:
    ratio = np.linalg.solve(ridged_scatter(X, y, ridge), between_scatter(X, y))
    values, vectors = np.linalg.eig(ratio)
    return np.asarray(vectors.real.T[np.argsort(-values.real)[:k]], dtype=float)


def rescaled(directions: Array, scatter: Array) -> Array:
    return np.array([w / np.sqrt(w @ scatter @ w) for w in directions])


def classify(X: Array, y: Labels, unseen: Array, ridge: float) -> Labels:
    W = rescaled(fisher_directions(X, y, int(y.max()), ridge), ridged_scatter(X, y, ridge))
    distances = [np.linalg.norm((unseen - mean) @ W.T, axis=1) for mean in class_means(X, y)]
    return np.asarray(np.argmin(distances, axis=0))
