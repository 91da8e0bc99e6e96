"""Multi-armed bandits."""

import math
from collections.abc import Callable
from itertools import accumulate

Pull = Callable[[int], float]  # pull(arm) plays an arm, numbered from 0, and gives its reward


def ucb_scores(totals: list[float], counts: list[int], c: float) -> list[float]:
    return [
        total / count + c * math.sqrt(math.log(sum(counts)) / count) if count else math.inf
        for total, count in zip(totals, counts, strict=True)
    ]


def regret(true_means: list[float], pulled: list[int]) -> list[float]:
    return list(accumulate(max(true_means) - true_means[arm] for arm in pulled))


def greedy_arm(totals: list[float], counts: list[int]) -> int:
    return max(range(len(totals)), key=lambda arm: totals[arm] / counts[arm])


def run_epsilon_greedy(
    pull: Pull, arms: int, epsilon: float, draws: list[tuple[float, float]]
) -> list[int]:
    pulled = list(range(arms))
    totals, counts = [pull(arm) for arm in pulled], [1] * arms
    for coin, pick in draws:
        arm = int(pick * arms) if coin < epsilon else greedy_arm(totals, counts)
        totals[arm] += pull(arm)
        counts[arm] += 1
        pulled.append(arm)
    return pulled


def run_ucb(pull: Pull, arms: int, rounds: int, c: float) -> list[int]:
    # Untried arms all score infinity, so the opening pulls each in turn.
    pulled = list(range(arms))
    totals, counts = [pull(arm) for arm in pulled], [1] * arms
    for _ in range(rounds - arms):
        scores = ucb_scores(totals, counts, c)
        arm = scores.index(max(scores))
        totals[arm] += pull(arm)
        counts[arm] += 1
        pulled.append(arm)
    return pulled
