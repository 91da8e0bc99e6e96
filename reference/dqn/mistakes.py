import numpy as np

from grader.testing import mistake
from reference.dqn import solution
from reference.dqn.solution import Array, Draws, Network, State, Step, Transition


@mistake("q_values")
def squashed_the_output(network: Network, states: Array) -> Array:
    """Your outputs pass through tanh too, so no value could ever be above 1 or below -1."""
    return np.tanh(solution.q_values(network, states))


@mistake("remember")
def kept_the_oldest_transitions(
    buffer: list[Transition], transition: Transition, capacity: int
) -> list[Transition]:
    """Once your buffer is full, it never takes in anything new. Which transition should go?"""
    return [*buffer, transition][:capacity]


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
def stepped_uphill(
    network: Network, batch: list[Transition], targets: Array, rate: float
) -> Network:
    """Your step makes the loss larger. Check the sign of the error, and of the update."""
    return solution.gradient_step(network, batch, targets, -rate)


@mistake("train")
def did_not_freeze_the_target_network(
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
    """Your targets follow the learning network at every step. Do they come from a real copy?"""
    return solution.train(step, network, start, draws, epsilon, gamma, rate, capacity, 1)


@mistake("train")
def never_refreshed_the_target_network(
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
    """Your targets come from the untrained network throughout, so values cannot travel back."""
    return solution.train(step, network, start, draws, epsilon, gamma, rate, capacity, len(draws))


@mistake("train")
def learned_from_the_last_step_only(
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
    """You learn from the newest transition alone. The batch should come from the whole buffer."""
    return solution.train(step, network, start, draws, epsilon, gamma, rate, 1, sync)


@mistake("train")
def explored_when_the_coin_equals_epsilon(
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
    """You explore when the coin equals ε. It must be strictly below."""
    return solution.train(step, network, start, draws, epsilon + 1e-9, gamma, rate, capacity, sync)
