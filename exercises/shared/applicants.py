"""Generated applicants for a loan, scored by a model that is biased against some groups."""

import numpy as np

from exercises.shared.datasets import Array, Labels


def applicants(
    rng: np.random.Generator, sizes: dict[str, int], bias: float = 0.2
) -> tuple[Array, Labels, list[str]]:
    """Shuffled scores, outcomes and groups. Each group scores `bias` lower than the one before."""
    groups = np.repeat(list(sizes), list(sizes.values()))
    y = np.concatenate(
        [[0, 1, *(rng.random(n - 2) < rng.uniform(0.4, 0.7))] for n in sizes.values()]
    )
    handicap = bias * np.repeat(np.arange(len(sizes)), list(sizes.values()))
    scores = (0.45 + 0.3 * y - handicap + rng.normal(0, 0.13, len(y))).round(2)
    order = rng.permutation(len(y))
    return scores[order], y[order], groups[order].tolist()
