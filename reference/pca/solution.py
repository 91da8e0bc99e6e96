"""Principal component analysis."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def covariance(X: Array) -> Array:
    centred: Array = X - X.mean(axis=0)
    return centred.T @ centred / len(X)


def eigenpairs(X: Array) -> tuple[Array, Array]:
    """All d eigenvalues of the covariance, largest first, and their eigenvectors as rows."""
    values, vectors = np.linalg.eigh(covariance(X))
    return values[::-1], vectors.T[::-1]


def principal_axes(X: Array, k: int) -> tuple[Array, Array]:
    variances, axes = eigenpairs(X)
    return variances[:k], axes[:k]


def project(X: Array, mean: Array, axes: Array) -> Array:
    return (X - mean) @ axes.T


def reconstruct(positions: Array, mean: Array, axes: Array) -> Array:
    return mean + positions @ axes


def explained_variance(X: Array, k: int) -> Array:
    variances, _ = eigenpairs(X)
    return variances[:k] / float(variances.sum())


def compress(X: Array, share: float) -> tuple[int, Array]:
    k = int(np.searchsorted(explained_variance(X, X.shape[1]).cumsum(), share)) + 1
    mean, (_, axes) = X.mean(axis=0), eigenpairs(X)
    return k, reconstruct(project(X, mean, axes[:k]), mean, axes[:k])
