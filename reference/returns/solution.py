"""Discounted returns."""

from collections.abc import Sequence


def discounted_return(rewards: Sequence[float], gamma: float) -> float:
    return sum(gamma**t * reward for t, reward in enumerate(rewards))


def returns_to_go(rewards: Sequence[float], gamma: float) -> list[float]:
    returns = []
    later = 0.0
    for reward in reversed(rewards):
        later = reward + gamma * later
        returns.append(later)
    return returns[::-1]


def best_sequence(sequences: Sequence[Sequence[float]], gamma: float) -> int:
    values = [discounted_return(rewards, gamma) for rewards in sequences]
    return values.index(max(values))
