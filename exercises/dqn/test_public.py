import numpy as np

from exercises.shared.exploration import off_the_edge, random_rate, steady
from exercises.shared.mdps import random_gamma
from exercises.shared.puck import Puck, random_draws, random_network
from grader.testing import close_to, part

TINY = {
    "W1": np.array([[1.0]]),
    "b1": np.array([0.0]),
    "W2": np.array([[1.0, -1.0]]),
    "b2": np.array([0.2, 0.5]),
}
LOOP = ([0.0], 0, 1.0, [0.0], False)


def transitions(rng, count, inputs=2, actions=2):
    def state():
        return rng.uniform(-1, 1, size=inputs).round(2).tolist()

    return [
        (
            state(),
            int(rng.integers(actions)),
            round(rng.uniform(-2, 2), 1),
            state(),
            bool(rng.random() < 0.4),
        )
        for _ in range(count)
    ]


def network_and_batch(rng, largest):
    inputs, hidden, actions, count = rng.integers([1, 2, 2, 2], largest + 1).tolist()
    return random_network(rng, inputs, hidden, actions), transitions(rng, count, inputs, actions)


def forward(rng, largest=3):
    network, batch = network_and_batch(rng, largest)
    return network, np.array([state for state, *_ in batch])


def arrival(rng, largest=3):
    capacity = int(rng.integers(1, largest + 1))
    *buffer, new = transitions(rng, min(rng.integers(2 * capacity), capacity) + 1, inputs=1)
    return buffer, new, capacity


def replay(rng, largest=4):
    return transitions(rng, rng.integers(1, largest + 1), inputs=1), off_the_edge(rng, 4).tolist()


def lookahead(rng, largest=3):
    return *network_and_batch(rng, largest), random_gamma(rng)


def descent(rng, largest=3):
    network, batch = network_and_batch(rng, largest)
    return network, batch, rng.uniform(-2, 2, size=len(batch)).round(2), random_rate(rng)


def run(rng, reference, hidden=2, steps=10, batch=2, capacity=4, sync=3, stride=0.6):
    """A puck's goal and stride, the other arguments of `train`, and the trained network."""
    while True:
        puck = Puck(int(rng.integers(4)), stride)
        network = random_network(rng, 2, hidden, 4, scale=hidden**-0.5)
        rest = ([0.1, -0.15], random_draws(rng, steps, batch), 0.7, 0.8, 0.15, capacity, sync)

        def outputs(biases, puck=puck, network=network, rest=rest):
            return reference.train(puck.step, network | {"b2": biases}, *rest)["W2"]

        if steady(outputs, network["b2"], rng):
            return puck.goal, stride, network, *rest, reference.train(puck.step, network, *rest)


def check_training(solution, runs):
    for goal, stride, *arguments, trained in runs:
        assert solution.train(Puck(goal, stride).step, *arguments) == close_to(trained, abs=1e-4)


@part("q_values")
def test_forward_pass(solution, draw):
    """The worked example gives [0.2, 0.5]. Then random networks."""
    solution.q_values.agrees_on(draw(forward, 5), abs=1e-5)
    assert solution.q_values(TINY, np.array([[0.0]])) == [[0.2, 0.5]]


@part("replay")
def test_remembering(solution, draw):
    """Buffers that are empty, filling and full."""
    solution.remember.agrees_on([*draw(arrival, 12), ([], LOOP, 2)])


@part("replay")
def test_sampling(solution, draw):
    """Batches from given picks."""
    solution.sample.agrees_on(draw(replay, 6))


@part("td_targets")
def test_targets(solution, draw):
    """The worked example gives 1.45. Then random batches, where some episodes end."""
    solution.td_targets.agrees_on(draw(lookahead, 8), abs=1e-5)
    assert solution.td_targets(TINY, [LOOP], 0.9) == [1.45]


@part("gradient_step")
def test_worked_step(solution):
    """The worked example moves b2 to [0.325, 0.5] and b1 to [0.125]."""
    moved = TINY | {"b1": [0.125], "b2": [0.325, 0.5]}
    assert solution.gradient_step(TINY, [LOOP], np.array([1.45]), 0.1) == moved


@part("gradient_step")
def test_random_steps(solution, draw):
    """Random networks and batches."""
    solution.gradient_step.agrees_on(draw(descent, 5), abs=1e-5)


@part("train")
def test_short_runs(solution, reference, draw):
    """Ten steps with a small network, a small buffer and three refreshes."""
    check_training(solution, draw(run, 5, reference=reference))


@part("train")
def test_coin_equal_to_epsilon(solution):
    """A coin that equals ε does not explore, so only the best action's bias moves."""
    network = {
        "W1": np.zeros((2, 1)),
        "b1": np.zeros(1),
        "W2": np.zeros((1, 4)),
        "b2": np.array([0.5, 0.0, 0.1, 0.2]),
    }
    trained = solution.train(
        Puck(0, 2.0).step, network, [0.0, 0.0], [(0.5, 0.9, [0.0])], 0.5, 0.9, 0.1, 4, 3
    )
    assert trained["b2"] == [0.55, 0.0, 0.1, 0.2]
