"""Likelihood weighting."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Network = dict[str, tuple[list[str], dict[tuple[bool, ...], float]]]
Sample = dict[str, bool]


def chance_of_true(network: Network, variable: str, sample: Sample) -> float:
    parents, table = network[variable]
    return table[tuple([sample[parent] for parent in parents])]


def sample_weight(network: Network, sample: Sample, evidence: Sample) -> float:
    weight = 1.0
    for variable, value in evidence.items():
        chance = chance_of_true(network, variable, sample)
        weight *= chance if value else 1 - chance
    return weight


def weighted_sample(
    network: Network, evidence: Sample, draws: Sequence[float]
) -> tuple[Sample, float]:
    sample = dict(evidence)
    for index, variable in enumerate(network):
        if variable not in evidence:
            sample[variable] = draws[index] < chance_of_true(network, variable, sample)
    return sample, sample_weight(network, sample, evidence)


def weighted_frequency(weighted: list[tuple[Sample, float]], variable: str) -> float | None:
    total = sum(weight for _, weight in weighted)
    if total == 0:
        return None
    return sum(weight for sample, weight in weighted if sample[variable]) / total


def likelihood_weighting(
    network: Network, query: str, evidence: Sample, draws: NDArray[np.float64]
) -> tuple[float | None, float]:
    weighted = [weighted_sample(network, evidence, row) for row in draws.tolist()]
    mean_weight = sum(weight for _, weight in weighted) / len(weighted)
    if not mean_weight:
        return None, 0.0
    return weighted_frequency(weighted, query), mean_weight
