"""Eigenfaces."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def centred(faces: Array) -> Array:
    return np.asarray(faces - faces.mean(axis=0))


def gram_matrix(faces: Array) -> Array:
    A = centred(faces)
    return A @ A.T


def mixtures(faces: Array, k: int) -> Array:
    _, vectors = np.linalg.eigh(gram_matrix(faces))
    return np.asarray(vectors.T[::-1][:k] @ centred(faces))


def eigenfaces(faces: Array, k: int) -> Array:
    return np.array([mixture / np.linalg.norm(mixture) for mixture in mixtures(faces, k)])


def encode(faces: Array, mean: Array, basis: Array) -> Array:
    return (faces - mean) @ basis.T


def reconstruct(codes: Array, mean: Array, basis: Array) -> Array:
    return mean + codes @ basis


def nearest(known: Array, names: list[str], new: Array) -> list[str]:
    return [names[row] for row in np.linalg.norm(new[:, None] - known, axis=2).argmin(axis=1)]


def recognise(faces: Array, names: list[str], unseen: Array, k: int) -> list[str]:
    mean, basis = faces.mean(axis=0), eigenfaces(faces, k)
    return nearest(encode(faces, mean, basis), names, encode(unseen, mean, basis))
