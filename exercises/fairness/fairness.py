"""Measuring and repairing bias. The handout is README.md.

Arguments have one entry for each person. `y` and `decisions` are NumPy arrays of 0 and 1, `scores`
is a NumPy array of numbers of any sign, and `groups` is a list of names. There are two or more
groups, and each has someone with y = 0 and someone with y = 1.
"""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Labels = NDArray[np.int64]


def group_rates(
    y: Labels, decisions: Labels, groups: list[str]
) -> dict[str, tuple[float, float, float]]:
    """{group: (selection rate, true positive rate, false positive rate)}."""
    raise NotImplementedError


def parity_gap(decisions: Labels, groups: list[str]) -> float:
    """The largest selection rate of any group, minus the smallest."""
    raise NotImplementedError


def odds_gap(y: Labels, decisions: Labels, groups: list[str]) -> float:
    """The gap in true positive rates or the gap in false positive rates, whichever is larger."""
    raise NotImplementedError


def opportunity_thresholds(
    scores: Array, y: Labels, groups: list[str], target: float
) -> dict[str, float]:
    """{group: the highest threshold at which its true positive rate is at least `target`}.

    A score equal to the threshold is accepted, so each threshold is one of the scores. Scores may
    repeat, and 0 < target ≤ 1.
    """
    raise NotImplementedError


def fair_decisions(
    scores: Array,
    y: Labels,
    groups: list[str],
    target: float,
    new_scores: Array,
    new_groups: list[str],
) -> list[int]:
    """0 or 1 for each new person, by the thresholds that the first four arguments give.

    Every new person's group occurs in `groups`.
    """
    raise NotImplementedError
