"""Generated data for the learning exercises."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Labels = NDArray[np.int64]


def scatter(rng: np.random.Generator, *shape: int) -> Array:
    """Numbers between -3 and 3 with two decimals, so that a failing call is short to paste."""
    return rng.integers(-300, 301, size=shape) / 100


def blobs(
    rng: np.random.Generator, sizes: list[int], features: int = 2, apart: float = 8.0
) -> tuple[Array, Labels]:
    """Shuffled points and their groups: unit Gaussians whose centres are at least `apart` apart."""
    centres: list[Array] = []
    while len(centres) < len(sizes):
        centre = rng.uniform(-0.5, 0.5, features) * apart * 2 * len(sizes) ** (1 / features)
        if all(np.linalg.norm(centre - other) >= apart for other in centres):
            centres.append(centre)
    groups = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    return (np.array(centres)[groups] + rng.normal(size=(len(groups), features))).round(2), groups


def disc(rng: np.random.Generator, count: int) -> tuple[Array, Labels]:
    """Points of a square, labelled +1 inside a disc that covers half of it and -1 outside."""
    X = scatter(rng, count, 2)
    return X, np.where(np.hypot(*X.T) < 2.4, 1, -1)


def rings(rng: np.random.Generator, count: int, strays: int) -> Array:
    """Two noisy rings, one inside the other, among a few stray points."""
    angles = rng.uniform(0, 2 * np.pi, count)
    radii = rng.choice([1.0, 2.5], count, p=[0.3, 0.7]) + rng.normal(0, 0.08, count)
    points = np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])
    return rng.permutation(np.vstack([points, rng.uniform(-4, 4, (strays, 2))])).round(2)


def cloud(rng: np.random.Generator, count: int, features: int) -> Array:
    """A tilted cloud off the origin, whose spread differs clearly from each axis to the next."""
    while True:
        rotation = np.linalg.qr(rng.normal(size=(features, features)))[0]
        spreads = np.geomspace(3, 0.6, features)
        X: Array = rng.normal(size=(count, features)) * spreads @ rotation + scatter(rng, features)
        lengths = np.linalg.svd(X - X.mean(axis=0), compute_uv=False)[: count - 1]
        if lengths[-1] > 0.5 and np.all(lengths[1:] < 0.93 * lengths[:-1]):
            return X.round(2)
