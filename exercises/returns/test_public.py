from grader.testing import part


def episode(rng, longest=6):
    rewards = rng.integers(-50, 51, size=rng.integers(1, longest + 1)) / 10
    return rewards.tolist(), round(rng.uniform(0.3, 0.99), 2)


def futures(rng, reference, sign=0):
    """Sequences with a clear winner. `sign` = -1 makes every reward a cost."""
    while True:
        gamma = round(rng.uniform(0.3, 0.9), 2)
        sequences = [episode(rng)[0] for _ in range(rng.integers(2, 6))]
        if sign:
            sequences = [[sign * abs(reward) for reward in rewards] for rewards in sequences]
        values = sorted(reference.discounted_return(rewards, gamma) for rewards in sequences)
        if values[-1] - values[-2] > 0.01:
            return sequences, gamma


def idle_future(rng):
    """Doing nothing beats two sequences of costs."""
    sequences = [[-int(cost)] for cost in rng.integers(1, 10, size=2)]
    sequences.insert(rng.integers(3), [])
    return sequences, 0.9


def close_futures(rng):
    """The returns are tiny as well as close, so that float32 can still tell them apart."""
    first, last = rng.permutation([1, 2]).tolist()
    return [[0, 0, 0, 0, 0, reward] for reward in (first, 4, last)], 0.1


EDGES = [([], 0.9), ([3.0], 0.5), ([2.0, 5.0], 0.0), ([2.0, -5.0, 1.0], 1.0)]


@part("discounted_return")
def test_early_and_late_rewards(solution):
    """The worked example: 1.99 for early rewards, 1.950399 for late ones."""
    assert solution.discounted_return([1, 1, 0, 0], 0.99) == 1.99
    assert solution.discounted_return([0, 0, 1, 1], 0.99) == 1.950399


@part("discounted_return")
def test_random_returns(solution, draw):
    """Random episodes, no rewards at all, γ = 0 and γ = 1."""
    solution.discounted_return.agrees_on(draw(episode, 6) + EDGES, abs=1e-5)


@part("returns_to_go")
def test_late_rewards_step_by_step(solution):
    """The worked example's late rewards, from every step."""
    assert solution.returns_to_go([0, 0, 1, 1], 0.99) == [1.950399, 1.9701, 1.99, 1]


@part("returns_to_go")
def test_random_returns_to_go(solution, draw):
    """Random episodes, no rewards at all, γ = 0 and γ = 1."""
    solution.returns_to_go.agrees_on(draw(episode, 6) + EDGES, abs=1e-5)


@part("best_sequence")
def test_early_beats_late(solution):
    """Early rewards beat late ones, wherever they stand in the list."""
    assert solution.best_sequence([[1, 1, 0, 0], [0, 0, 1, 1]], 0.99) == 0
    assert solution.best_sequence([[0, 0, 1, 1], [1, 1, 0, 0]], 0.99) == 1


@part("best_sequence")
def test_random_futures(solution, reference, draw):
    """Random futures of different lengths: some all costs, one empty, some very close."""
    cases = draw(futures, 8, reference=reference) + draw(futures, 4, reference=reference, sign=-1)
    solution.best_sequence.agrees_on(cases + draw(idle_future, 1) + draw(close_futures, 1))
