"""Adversarial examples for a toy classifier."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def input_gradient(weights: Array, bias: float, image: Array, label: int) -> Array:
    p = 1 / (1 + math.exp(-(weights @ image + bias)))
    return (p - label) * weights


def clip(image: Array) -> Array:
    return np.clip(image, 0, 1)


def fgsm(weights: Array, bias: float, image: Array, label: int, epsilon: float) -> Array:
    return clip(image + epsilon * np.sign(input_gradient(weights, bias, image, label)))


def black_box(confidence: Callable[[Array], float], image: Array, epsilon: float) -> Array:
    for step in epsilon * np.eye(len(image)):
        image = min(clip(image + step), clip(image - step), key=confidence)
    return image


def compress(image: Array, levels: int) -> Array:
    return np.round(image * (levels - 1)) / (levels - 1)


def classify(weights: Array, bias: float, images: Array) -> NDArray[np.bool_]:
    return images @ weights + bias > 0


def vote_share(weights: Array, bias: float, image: Array, noise: Array) -> float:
    return float(classify(weights, bias, clip(image + noise)).mean())


def robust_accuracy(
    weights: Array,
    bias: float,
    images: Array,
    labels: list[int],
    epsilon: float,
    levels: int | None,
) -> float:
    seen = np.array([fgsm(weights, bias, x, labels[i], epsilon) for i, x in enumerate(images)])
    if levels is not None:
        seen = compress(seen, levels)
    return float(np.mean(classify(weights, bias, seen) == labels))
