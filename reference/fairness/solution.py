"""Measuring and repairing bias."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Labels = NDArray[np.int64]


def members(groups: list[str]) -> dict[str, NDArray[np.bool_]]:
    return {name: np.array(groups) == name for name in sorted(set(groups))}


def gap(rates: Iterable[float]) -> float:
    return float(np.ptp(list(rates)))


def rates(y: Labels, decisions: Labels) -> tuple[float, float, float]:
    return float(decisions.mean()), float(decisions[y == 1].mean()), float(decisions[y == 0].mean())


def group_rates(
    y: Labels, decisions: Labels, groups: list[str]
) -> dict[str, tuple[float, float, float]]:
    return {name: rates(y[mask], decisions[mask]) for name, mask in members(groups).items()}


def parity_gap(decisions: Labels, groups: list[str]) -> float:
    return gap(decisions[mask].mean() for mask in members(groups).values())


def odds_gap(y: Labels, decisions: Labels, groups: list[str]) -> float:
    _, true_positive, false_positive = zip(*group_rates(y, decisions, groups).values(), strict=True)
    return max(gap(true_positive), gap(false_positive))


def threshold(deserving: Array, target: float) -> float:
    return float(np.sort(deserving)[-math.ceil(target * len(deserving))])


def opportunity_thresholds(
    scores: Array, y: Labels, groups: list[str], target: float
) -> dict[str, float]:
    return {
        name: threshold(scores[mask & (y == 1)], target) for name, mask in members(groups).items()
    }


def fair_decisions(
    scores: Array,
    y: Labels,
    groups: list[str],
    target: float,
    new_scores: Array,
    new_groups: list[str],
) -> list[int]:
    thresholds = opportunity_thresholds(scores, y, groups, target)
    return [int(new_scores[person] >= thresholds[name]) for person, name in enumerate(new_groups)]
