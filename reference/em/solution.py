"""Expectation maximisation."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Mixture = tuple[Array, Array, Array]  # weights, means, variances

MIN_VARIANCE = 0.001


def log_totals(log_terms: Array) -> Array:
    """The logarithm of each row's sum, without leaving log space."""
    totals: Array = np.logaddexp.reduce(log_terms, axis=1)
    return totals


def normalise(log_terms: Array) -> Array:
    return np.exp(log_terms - log_totals(log_terms)[:, None])


def coin_e_step(heads: NDArray[np.int64], tosses: int, weights: Array, biases: Array) -> Array:
    log_chances = np.outer(heads, np.log(biases)) + np.outer(tosses - heads, np.log(1 - biases))
    return normalise(np.log(weights) + log_chances)


def coin_m_step(
    heads: NDArray[np.int64], tosses: int, responsibilities: Array
) -> tuple[Array, Array]:
    sizes = responsibilities.sum(axis=0)
    return sizes / len(heads), heads @ responsibilities / (tosses * sizes)


def log_joint(x: Array, weights: Array, means: Array, variances: Array) -> Array:
    squares = (x[:, None] - means) ** 2
    terms: Array = np.log(weights) - np.log(2 * np.pi * variances) / 2 - squares / (2 * variances)
    return terms


def gaussian_e_step(x: Array, weights: Array, means: Array, variances: Array) -> Array:
    return normalise(log_joint(x, weights, means, variances))


def gaussian_m_step(x: Array, responsibilities: Array) -> Mixture:
    sizes = responsibilities.sum(axis=0)
    means = x @ responsibilities / sizes
    variances = (responsibilities * (x[:, None] - means) ** 2).sum(axis=0) / sizes
    return sizes / len(x), means, np.maximum(variances, MIN_VARIANCE)


def log_likelihood(x: Array, weights: Array, means: Array, variances: Array) -> float:
    return float(log_totals(log_joint(x, weights, means, variances)).sum())


def fit(x: Array, weights: Array, means: Array, variances: Array, iterations: int) -> Mixture:
    mixture = weights, means, variances
    for _ in range(iterations):
        mixture = gaussian_m_step(x, gaussian_e_step(x, *mixture))
    return mixture
