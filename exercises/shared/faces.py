"""Cartoon faces, generated so that no photograph is needed."""

import numpy as np

from exercises.shared.datasets import Array, Labels


def portraits(rng: np.random.Generator, people: int, each: int, side: int) -> tuple[Array, Labels]:
    """Flattened side×side pictures and who is in each: every person once, then again, and so on."""
    down, across = np.mgrid[-1 : 1 : side * 1j, -1 : 1 : side * 1j]

    def spot(x: float, y: float, width: float, height: float) -> Array:
        return np.asarray(
            np.exp(-((((across - x) / width) ** 2 + ((down - y) / height) ** 2) ** 2))
        )

    def face(head: float, gap: float, eyes: float, mouth: float, lips: float, hair: float) -> Array:
        dark = spot(0, 0.35 + 0.25 * mouth, 0.2 + 0.25 * lips, 0.1) + hair * spot(0, -0.8, 0.7, 0.3)
        for x in (-0.2 - 0.2 * gap, 0.2 + 0.2 * gap):
            dark += spot(x, -0.3 + 0.25 * eyes, 0.15, 0.13)
        return spot(0, 0, 0.65 + 0.25 * head, 0.95) * (1 - 0.8 * dark)

    names = np.tile(np.arange(people), each)
    traits = rng.random((people, 6))[names] + rng.normal(0, 0.04, (len(names), 6))
    pictures = np.array([face(*row).ravel() for row in traits])
    return (pictures + rng.normal(0, 0.03, pictures.shape)).round(2), names
