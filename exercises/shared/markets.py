"""Random preferences for matching markets."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

Item = TypeVar("Item")
Agent = TypeVar("Agent")


def shuffled(rng: np.random.Generator, items: Sequence[Item]) -> list[Item]:
    return [items[index] for index in rng.permutation(len(items))]


def letters(count: int) -> list[str]:
    """A to Z, then A1, B1 and so on."""
    return [f"{chr(ord('A') + index % 26)}{index // 26 or ''}" for index in range(count)]


def rankings(
    rng: np.random.Generator, agents: Sequence[Agent], items: Sequence[Item]
) -> dict[Agent, list[Item]]:
    return {agent: shuffled(rng, items) for agent in shuffled(rng, agents)}


def pairing(
    rng: np.random.Generator, agents: Sequence[Agent], items: Sequence[Item]
) -> dict[Agent, Item]:
    return dict(zip(agents, shuffled(rng, items), strict=True))
