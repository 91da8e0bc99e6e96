"""Agents that learn by acting, against definitions, planning and finite differences."""

import numpy as np
import pytest

from exercises.dqn.test_public import descent
from exercises.monte_carlo_td.test_public import experience
from exercises.shared.exploration import World, cliff, coins_and_picks
from exercises.shared.mdps import random_walk
from exercises.shared.puck import Puck, random_draws, random_network
from exercises.shared.slot_machines import Machine, random_payouts
from reference.bandits import solution as bandits
from reference.dqn import solution as dqn
from reference.monte_carlo_td import solution as monte_carlo_td
from reference.q_learning import solution as q_learning


@pytest.fixture(params=range(3))
def rng(request):
    return np.random.default_rng(request.param)


def test_monte_carlo_follows_its_definition(rng):
    episodes, gamma = experience(rng, episodes=3, longest=15)
    every, first = {}, {}
    for episode in episodes:
        states, rewards = zip(*episode, strict=True)
        for t, state in enumerate(states):
            value = np.polynomial.polynomial.polyval(gamma, rewards[t:])
            every.setdefault(state, []).append(value)
            if states.index(state) == t:
                first.setdefault(state, []).append(value)
    for method, samples in [
        (monte_carlo_td.every_visit, every),
        (monte_carlo_td.first_visit, first),
    ]:
        assert method(episodes, gamma) == pytest.approx({s: np.mean(samples[s]) for s in samples})


def test_td_approaches_the_gamblers_ruin_chances(rng):
    values = monte_carlo_td.td_zero([random_walk(rng, 5) for _ in range(2000)], 0.01, 1.0)
    assert values == pytest.approx({f"s{place}": place / 6 for place in range(1, 6)}, abs=0.08)


def test_q_learning_finds_the_values_of_value_iteration(rng):
    moves = cliff(rng, 3, 2)
    after, reward, done = np.moveaxis(np.array(moves), 2, 0)
    planned = np.zeros((6, 4))
    for _ in range(200):
        planned = reward + 0.9 * (1 - done) * planned.max(axis=1)[after.astype(int)]
    episodes = [coins_and_picks(rng, 30) for _ in range(700)]
    learned = q_learning.q_learning(
        World(moves).step, [[0.0] * 4] * 6, 0, episodes, 1.0, 1.0, 0.8, 0.9
    )
    playable = [0, 3, 4, 5]
    assert np.array(learned)[playable] == pytest.approx(planned[playable], abs=1e-4)


def test_the_dqn_step_follows_the_numerical_gradient(rng):
    network, batch, targets, rate = descent(rng, sizes=(2, 4, 3), count=5)
    states, actions, *_ = zip(*batch, strict=True)

    def loss(name, index, nudge):
        weights = network[name].copy()
        weights[index] += nudge
        q = dqn.q_values(network | {name: weights}, np.array(states))
        return np.mean((q[range(len(batch)), actions] - targets) ** 2) / 2

    stepped = dqn.gradient_step(network, batch, targets, rate)
    for name in network:
        for index in np.ndindex(network[name].shape):
            slope = (loss(name, index, 1e-6) - loss(name, index, -1e-6)) / 2e-6
            assert (network[name] - stepped[name])[index] == pytest.approx(rate * slope, abs=1e-7)


@pytest.mark.parametrize("goal", [0, 3])
def test_the_trained_network_steers_to_the_goal_from_new_places(goal):
    rng, puck = np.random.default_rng(goal), Puck(goal, 0.4)
    network = random_network(rng, 2, 16, 4, scale=0.25)
    network = dqn.train(
        puck.step, network, [0.1, -0.15], random_draws(rng, 800, 16), 0.7, 0.8, 0.15, 300, 20
    )
    for state in rng.uniform(-0.5, 0.5, size=(10, 2)).tolist():
        for _ in range(20):
            state, reward, done = puck.step(
                state, dqn.q_values(network, np.array([state])).argmax()
            )
            if done:
                break
        assert reward == 1


def test_every_ucb_pull_has_the_highest_bound(rng):
    payouts = random_payouts(rng, 4, 200)
    pulled = bandits.run_ucb(Machine(payouts.tolist()).pull, 4, 200, 2**0.5)
    assert pulled[:4] == [0, 1, 2, 3]
    for t in range(4, 200):
        counts = np.bincount(pulled[:t])
        means = payouts.cumsum(axis=1)[range(4), counts - 1] / counts
        assert pulled[t] == np.argmax(means + np.sqrt(2 * np.log(t) / counts))


def test_epsilon_greedy_regret_is_the_price_of_exploring(rng):
    means, draws = rng.uniform(size=5), coins_and_picks(rng, 300)
    pulled = bandits.run_epsilon_greedy(means.item, 5, 0.3, draws)
    explored = [*range(5), *(int(5 * pick) for coin, pick in draws if coin < 0.3)]
    assert bandits.regret(means.tolist(), pulled)[-1] == pytest.approx(
        sum(means.max() - means[explored])
    )
