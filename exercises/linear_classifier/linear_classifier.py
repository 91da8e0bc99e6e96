"""Logistic regression. The handout is README.md.

Arguments are NumPy arrays: X is n×d, `weights` has d entries, and each label in y is 0 or 1.
You may return a list wherever an array is asked for.
"""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Labels = NDArray[np.int64]


def sigmoid(z: Array) -> Array:
    """σ of each entry of a one-dimensional array. Entries may be as large as ±1000."""
    raise NotImplementedError


def logistic_loss(weights: Array, bias: float, X: Array, y: Labels) -> float:
    """The mean loss, with natural logarithms. Scores may reach ±1000; do not clip anything."""
    raise NotImplementedError


def gradient(weights: Array, bias: float, X: Array, y: Labels) -> tuple[Array, float]:
    """(∂L/∂w, ∂L/∂b) of the mean loss."""
    raise NotImplementedError


def fit(X: Array, y: Labels, rate: float, steps: int) -> tuple[Array, float]:
    """(weights, bias) after exactly `steps` steps of gradient descent from zero.

    Each step uses all the rows, as they are given: do not standardise here. `steps` may be 0.
    """
    raise NotImplementedError


def classify(X: Array, y: Labels, unseen: Array, rate: float, steps: int) -> Labels:
    """0 or 1 for each row of `unseen`, from a fit to X and y on standardised features.

    The standard deviation divides by n, as `np.std` does. No column of X is constant, and no
    score is exactly 0.
    """
    raise NotImplementedError
