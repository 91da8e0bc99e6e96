from collections import namedtuple
from typing import Any

import numpy as np

from grader.testing import mistake
from reference.dqn import solution
from reference.dqn.solution import Array, Network, Transition

# The arguments of `train`.
Training = namedtuple("Training", "step network start draws epsilon gamma rate capacity sync")


@mistake("q_values")
def applied_tanh_to_the_output(network: Network, states: Array) -> Array:
    """Your outputs pass through tanh too, so no value could ever be above 1 or below -1."""
    return np.tanh(solution.q_values(network, states))


@mistake("remember")
def kept_the_oldest_transitions(
    buffer: list[Transition], transition: Transition, capacity: int
) -> list[Transition]:
    """Once your buffer is full, it never adds a transition. Which one should be removed?"""
    return [*buffer, transition][:capacity]


@mistake("remember")
def kept_everything_at_capacity_one(
    buffer: list[Transition], transition: Transition, capacity: int
) -> list[Transition]:
    """With capacity 1 your buffer keeps its old transition. Note that `[-0:]` is the whole list."""
    return [*buffer[-(capacity - 1) :], transition]


@mistake("td_targets")
def looked_past_the_end_of_the_episode(
    frozen: Network, batch: list[Transition], gamma: float
) -> Array:
    """Your target includes a next state's value even when the episode has ended."""
    return solution.td_targets(
        frozen, [(s, a, r, after, False) for s, a, r, after, _ in batch], gamma
    )


@mistake("gradient_step")
def summed_the_loss_over_the_batch(
    network: Network, batch: list[Transition], targets: Array, rate: float
) -> Network:
    """Your step grows with the size of the batch. The loss is a mean."""
    return solution.gradient_step(network, batch, targets, rate * len(batch))


@mistake("gradient_step")
def stepped_in_the_wrong_direction(
    network: Network, batch: list[Transition], targets: Array, rate: float
) -> Network:
    """Your step makes the loss larger. Check the sign of the error, and of the update."""
    return solution.gradient_step(network, batch, targets, -rate)


@mistake("train")
def did_not_freeze_the_target_network(*arguments: Any) -> Network:
    """Your targets change with the learning network at every step. Is the frozen one a copy?"""
    return solution.train(*Training(*arguments)._replace(sync=1))


@mistake("train")
def never_refreshed_the_target_network(*arguments: Any) -> Network:
    """Your targets always come from the untrained network. When should its copy be refreshed?"""
    given = Training(*arguments)
    return solution.train(*given._replace(sync=len(given.draws)))


@mistake("train")
def learned_from_the_last_step_only(*arguments: Any) -> Network:
    """You learn from the newest transition alone. The batch should come from the whole buffer."""
    return solution.train(*Training(*arguments)._replace(capacity=1))


@mistake("train")
def explored_when_the_coin_equals_epsilon(*arguments: Any) -> Network:
    """You explore when the coin equals ε. It must be strictly below."""
    given = Training(*arguments)
    return solution.train(*given._replace(epsilon=given.epsilon + 1e-9))


def train_with_first_refresh(first: int, *arguments: Any) -> Network:
    """Like `train`, but the refreshes come after steps `first`, `first + sync` and so on."""
    network: Network
    step, network, start, draws, epsilon, gamma, rate, capacity, sync = arguments
    frozen, state = network, start
    buffer: list[Transition] = []
    for count, (coin, pick, picks) in enumerate(draws, start=1):
        (values,) = solution.q_values(network, np.array([state]))
        action = int(pick * len(values) if coin < epsilon else values.argmax())
        after, reward, done = step(state, action)
        buffer = solution.remember(buffer, (state, action, reward, after, done), capacity)
        state = start if done else after
        batch = solution.sample(buffer, picks)
        targets = solution.td_targets(frozen, batch, gamma)
        network = solution.gradient_step(network, batch, targets, rate)
        if count >= first and (count - first) % sync == 0:
            frozen = network
    return network


@mistake("train")
def counted_the_steps_from_zero(*arguments: Any) -> Network:
    """You refresh the frozen network after the very first step. Count the steps from 1."""
    return train_with_first_refresh(1, *arguments)
