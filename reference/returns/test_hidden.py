from exercises.returns.test_public import RELATIVE, episode, futures, uneven_futures, with_winner
from grader.testing import part


def long_episode(rng):
    """Long enough to pass a fixed horizon, and short enough for a recursive solution."""
    return (rng.integers(1, 100, size=110) / 10).tolist(), int(rng.integers(970, 995)) / 1000


def episodes(draw):
    return draw(episode, 3, steps=8) + draw(long_episode, 1)


def with_gamma(rng, gamma):
    return rng.uniform(1, 9, size=4).round(2).tolist(), gamma


def distant_reward(rng):
    return [0.0] * 10 + [round(rng.uniform(1, 9), 2)], 0.01


def extremes(draw):
    return draw(with_gamma, 1, gamma=0.0) + draw(with_gamma, 1, gamma=1.0) + draw(distant_reward, 1)


def costly_futures(rng):
    cost = int(rng.integers(2, 9)) * 10**10
    return with_winner(1, [-cost, -cost], [-2 * cost, -cost], 0.9)


def idle_future(rng):
    """Doing nothing beats two sequences of costs."""
    return with_winner(1, [], [-int(rng.integers(1, 10))], 0.9)


def close_futures(rng):
    reward = int(rng.integers(1, 4))
    return with_winner(1, [0] * 5 + [reward + 1], [0] * 5 + [reward], 0.1)


@part("discounted_return")
def test_fresh_returns(solution, draw):
    """Each step of waiting multiplies a reward by γ, to the end of a long episode."""
    solution.discounted_return.agrees_on(episodes(draw), abs=1e-4)


@part("discounted_return", corner="no rewards")
def test_no_rewards(solution):
    """With no rewards the return is 0."""
    assert solution.discounted_return([], 0.5) == 0


@part("discounted_return", corner="extreme discounts")
def test_extreme_discounts(solution, draw):
    """The return is exact for an extreme γ: 0, 1, or a very small number."""
    solution.discounted_return.agrees_on(extremes(draw), **RELATIVE)


@part("returns_to_go")
def test_every_step(solution, draw):
    """Each entry is the return from its own step to the end."""
    solution.returns_to_go.agrees_on(episodes(draw), abs=1e-4)


@part("returns_to_go", corner="no rewards")
def test_no_entries(solution):
    """With no rewards the list is empty."""
    solution.returns_to_go.agrees_on([([], 0.5)])


@part("returns_to_go", corner="extreme discounts")
def test_extreme_entries(solution, draw):
    """The entries are exact for an extreme γ: 0, 1, or a very small number."""
    solution.returns_to_go.agrees_on(extremes(draw), **RELATIVE)


@part("best_sequence")
def test_highest_return(solution, reference, draw):
    """The highest return is chosen, at any position in the list."""
    cases = []
    for winner in range(4):
        cases += draw(futures, 2, reference=reference, winner=winner, count=4)
    solution.best_sequence.agrees_on(cases)


@part("best_sequence", corner=True)
def test_number_and_lengths(solution, draw):
    """The list may have any shape: sequences of different lengths, or only one sequence."""
    (cases,) = draw(uneven_futures, 1)
    solution.best_sequence.agrees_on([*cases, ([[3, 2]], 0.5)])


@part("best_sequence", corner=True)
def test_tie(solution):
    """When two sequences have the same return, either index is right."""
    best = solution.best_sequence([[0, 2], [1, 8], [4, 2]], 0.5)
    assert best in (1, 2), "the index of one of the best sequences"


@part("best_sequence", corner=True)
def test_only_costs(solution, draw):
    """When no return is above 0, the highest is still chosen, even if its sequence is empty."""
    solution.best_sequence.agrees_on(draw(costly_futures, 1) + draw(idle_future, 1))


@part("best_sequence", corner=True)
def test_narrow_win(solution, draw):
    """A return that is higher by only 0.00001 is still chosen."""
    solution.best_sequence.agrees_on(draw(close_futures, 1))
