"""Deep Q-networks."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
# Arrays "W1" (inputs × hidden), "b1" (hidden), "W2" (hidden × actions) and "b2" (actions).
Network = dict[str, Array]
State = list[float]
Transition = tuple[State, int, float, State, bool]  # (state, action, reward, next state, done)
# step(state, action) acts in the world and gives (next state, reward, done).
Step = Callable[[State, int], tuple[State, float, bool]]
Draws = list[tuple[float, float, list[float]]]  # one (coin, pick, picks) for each step, in [0, 1)


def hidden_layer(network: Network, states: Array) -> Array:
    return np.tanh(states @ network["W1"] + network["b1"])


def q_values(network: Network, states: Array) -> Array:
    return hidden_layer(network, states) @ network["W2"] + network["b2"]


def remember(buffer: list[Transition], transition: Transition, capacity: int) -> list[Transition]:
    return [*buffer, transition][-capacity:]


def sample(buffer: list[Transition], picks: list[float]) -> list[Transition]:
    return [buffer[int(pick * len(buffer))] for pick in picks]


def td_targets(frozen: Network, batch: list[Transition], gamma: float) -> Array:
    _, _, rewards, next_states, done = zip(*batch, strict=True)
    best = q_values(frozen, np.array(next_states)).max(axis=1)
    targets: Array = np.array(rewards) + gamma * np.where(done, 0.0, best)
    return targets


def gradient_step(
    network: Network, batch: list[Transition], targets: Array, rate: float
) -> Network:
    states = np.array([state for state, *_ in batch])
    taken = np.eye(len(network["b2"]))[[action for _, action, *_ in batch]]
    hidden = hidden_layer(network, states)
    d = taken * (q_values(network, states) - targets[:, None]) / len(batch)
    e = (d @ network["W2"].T) * (1 - hidden**2)
    gradients = {"W1": states.T @ e, "b1": e.sum(axis=0), "W2": hidden.T @ d, "b2": d.sum(axis=0)}
    return {name: network[name] - rate * gradients[name] for name in network}


def train(
    step: Step,
    network: Network,
    start: State,
    draws: Draws,
    epsilon: float,
    gamma: float,
    rate: float,
    capacity: int,
    sync: int,
) -> Network:
    frozen, state = network, start
    buffer: list[Transition] = []
    for count, (coin, pick, picks) in enumerate(draws, start=1):
        (values,) = q_values(network, np.array([state]))
        action = int(pick * len(values) if coin < epsilon else values.argmax())
        after, reward, done = step(state, action)
        buffer = remember(buffer, (state, action, reward, after, done), capacity)
        state = start if done else after
        batch = sample(buffer, picks)
        network = gradient_step(network, batch, td_targets(frozen, batch, gamma), rate)
        if count % sync == 0:
            frozen = network
    return network
