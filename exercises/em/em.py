"""Expectation maximisation. The handout is README.md.

The n data points are a one-dimensional NumPy array. Weights, biases, means and variances are arrays
with one entry for each of the K components. Weights, biases and variances are above 0.
Responsibilities are n×K: each row sums to 1, and no column is all zeros.

Keep the components in the order given. Return arrays or lists, and do not round.
"""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Mixture = tuple[Array, Array, Array]  # weights, means, variances

MIN_VARIANCE = 0.001


def coin_e_step(heads: NDArray[np.int64], tosses: int, weights: Array, biases: Array) -> Array:
    """The responsibilities. Trial i gave `heads[i]` heads in `tosses` tosses, at most 30.

    A bias is the probability of heads, and is below 1.
    """
    raise NotImplementedError


def coin_m_step(
    heads: NDArray[np.int64], tosses: int, responsibilities: Array
) -> tuple[Array, Array]:
    """The new (weights, biases)."""
    raise NotImplementedError


def gaussian_e_step(x: Array, weights: Array, means: Array, variances: Array) -> Array:
    """The responsibilities. A point may be a hundred standard deviations from every mean."""
    raise NotImplementedError


def gaussian_m_step(x: Array, responsibilities: Array) -> Mixture:
    """The new (weights, means, variances). A variance below MIN_VARIANCE becomes MIN_VARIANCE."""
    raise NotImplementedError


def log_likelihood(x: Array, weights: Array, means: Array, variances: Array) -> float:
    """The natural log-likelihood of a Gaussian mixture: a sum over the points, not a mean.

    A point may be a hundred standard deviations from every mean.
    """
    raise NotImplementedError


def fit(x: Array, weights: Array, means: Array, variances: Array, iterations: int) -> Mixture:
    """(weights, means, variances) after exactly `iterations` rounds of an E step, then an M step.

    Start from the Gaussian mixture given. With 0 iterations, that is the answer.
    """
    raise NotImplementedError
