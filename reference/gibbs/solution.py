"""Gibbs sampling."""

from collections.abc import Sequence
from math import prod

import numpy as np
from numpy.typing import NDArray

Network = dict[str, tuple[list[str], dict[tuple[bool, ...], float]]]
State = dict[str, bool]


def factor(network: Network, variable: str, state: State) -> float:
    """The probability of the variable's value in `state`, given its parents' values."""
    parents, table = network[variable]
    chance = table[tuple([state[parent] for parent in parents])]
    return chance if state[variable] else 1 - chance


def score(network: Network, variable: str, state: State) -> float:
    children = [child for child, (parents, _) in network.items() if variable in parents]
    return prod([factor(network, name, state) for name in (variable, *children)])


def blanket_conditional(network: Network, variable: str, state: State) -> float:
    if_true = score(network, variable, state | {variable: True})
    if_false = score(network, variable, state | {variable: False})
    return if_true / (if_true + if_false)


def sweep(network: Network, state: State, evidence: State, draws: Sequence[float]) -> State:
    state = dict(state)
    for index, variable in enumerate(network):
        if variable not in evidence:
            state[variable] = draws[index] < blanket_conditional(network, variable, state)
    return state


def gibbs(
    network: Network,
    query: str,
    evidence: State,
    start: State,
    draws: NDArray[np.float64],
    burn_in: int,
) -> float:
    state = start
    values = []
    for row in draws.tolist():
        state = sweep(network, state, evidence, row)
        values.append(state[query])
    counted = values[burn_in:]
    return sum(counted) / len(counted)
