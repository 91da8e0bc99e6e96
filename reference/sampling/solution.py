"""Prior and rejection sampling."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Network = dict[str, tuple[list[str], dict[tuple[bool, ...], float]]]
Sample = dict[str, bool]


def prior_sample(network: Network, draws: Sequence[float]) -> Sample:
    sample: Sample = {}
    for index, (variable, (parents, table)) in enumerate(network.items()):
        sample[variable] = draws[index] < table[tuple([sample[parent] for parent in parents])]
    return sample


def consistent(samples: list[Sample], evidence: Sample) -> list[Sample]:
    return [
        sample
        for sample in samples
        if all(sample[variable] == value for variable, value in evidence.items())
    ]


def frequency(samples: list[Sample], variable: str) -> float | None:
    if not samples:
        return None
    return sum(sample[variable] for sample in samples) / len(samples)


def rejection_sampling(
    network: Network, query: str, evidence: Sample, draws: NDArray[np.float64]
) -> tuple[float | None, float]:
    kept = consistent([prior_sample(network, row) for row in draws.tolist()], evidence)
    if not kept:
        return None, 0.0
    return frequency(kept, query), len(kept) / len(draws)
