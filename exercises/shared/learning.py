"""Judging a learner: forms in which answers compare, and inputs that are clear of ties."""

from collections.abc import Callable
from typing import Any

import numpy as np

from exercises.shared.datasets import Array
from grader.testing import as_array


def renumbered(labels: Any) -> list[int]:
    """Cluster labels numbered in order of first appearance, so that any numbering compares."""
    numbers: dict[Any, int] = {}
    return [numbers.setdefault(label, len(numbers)) for label in labels]


def either_sign(rows: Any) -> Array:
    """The rows, each with its sign chosen by one fixed rule, so that v and -v compare equal."""
    # np.linalg.eig may give real answers a complex type.
    vectors = np.real_if_close(np.asarray(rows, dtype=complex), 1e-6)
    # No short vector of round numbers is at right angles to this one.
    facing = np.sqrt(np.arange(vectors.shape[-1]) + np.pi)
    turned: Array = vectors * np.where((vectors @ facing).real < 0, -1, 1)[..., None]
    return turned


def accuracy(predictions: Any, labels: Any) -> float:
    return float(np.mean(as_array(predictions, (len(labels),)) == np.asarray(labels)))


def is_steady(rng: np.random.Generator, answer: Callable[[Array], Any], X: Array) -> bool:
    """Whether `answer(X)` is clear of ties and rounding: a tiny change of X barely changes it."""
    change = rng.normal(0, 1e-4, X.shape)
    return bool(np.abs(np.subtract(answer(X + change), answer(X - change))).max() < 5e-3)


def off_the_boundary(classify: Callable[[Array], Any], rows: Array) -> Any:
    """A mask of the rows whose class survives a small step either way along each feature."""
    steps = np.diag(rows.std(axis=0) / 200)
    moved = rows + np.vstack([steps, -steps])[:, None]
    classes = np.reshape(classify(moved.reshape(-1, rows.shape[1])), moved.shape[:2])
    return np.all(classes == classes[0], axis=0)


def line(*values: float) -> Array:
    """Points with one feature each."""
    return np.array(values, dtype=float)[:, None]


def whole(rng: np.random.Generator, *shape: int) -> Array:
    """Whole numbers from -5 to 5, for a case that a student can work by hand."""
    return rng.integers(-5, 6, size=shape).astype(float)


def beside_the_boundary(classify: Callable[[Array], Any], rows: Array) -> Array:
    """Points just either side of where the class changes, on the way from each row to the next.

    A classifier whose boundary is a little out of place gets some of them wrong.
    """
    paths = np.linspace(rows[:-1], rows[1:], 150, axis=1)
    classes = np.reshape(classify(paths.reshape(-1, rows.shape[1])), paths.shape[:2])
    first, second, third, fourth = (classes[:, start : start + 147] for start in range(4))
    path, step = np.nonzero((first == second) & (second != third) & (third == fourth))
    return np.vstack([paths[path, step], paths[path, step + 3]])
