"""Markov chains and hidden Markov models."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def n_step(initial: Array, transition: Array, n: int) -> Array:
    steps: Array = np.linalg.matrix_power(transition, n)
    return initial @ steps


def stationary(transition: Array) -> Array:
    # π·(I − A) = 0 and π·ones = ones, added together, have one solution.
    states = len(transition)
    system = np.eye(states) - transition + np.ones_like(transition)
    return np.linalg.solve(system.T, np.ones(states)).astype(float)


def forward(initial: Array, transition: Array, emission: Array, observations: list[int]) -> Array:
    beliefs = []
    predicted = initial
    for symbol in observations:
        weights = predicted * emission[:, symbol]
        belief = weights / weights.sum()
        beliefs.append(belief)
        predicted = belief @ transition
    return np.array(beliefs)


def viterbi(
    initial: Array, transition: Array, emission: Array, observations: list[int]
) -> list[int]:
    with np.errstate(divide="ignore"):
        log_initial, log_move, log_emit = np.log(initial), np.log(transition), np.log(emission)
    best = log_initial + log_emit[:, observations[0]]
    pointers = []
    for symbol in observations[1:]:
        arriving = best[:, None] + log_move
        pointers.append(arriving.argmax(axis=0))
        best = arriving.max(axis=0) + log_emit[:, symbol]
    return trace_back(int(best.argmax()), pointers)


def trace_back(last: int, pointers: list[NDArray[np.intp]]) -> list[int]:
    path = [last]
    for came_from in reversed(pointers):
        path.append(int(came_from[path[-1]]))
    return path[::-1]
