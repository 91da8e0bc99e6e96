from exercises.returns.test_public import close_futures, episode, futures, idle_future
from grader.testing import part


def extreme_episode(rng):
    return episode(rng)[0], float(rng.integers(2))


@part("discounted_return")
def test_fresh_returns(solution, draw):
    """Fresh episodes of up to 30 steps."""
    cases = draw(episode, 8, longest=30) + draw(extreme_episode, 3)
    solution.discounted_return.agrees_on(cases, abs=1e-4)


@part("returns_to_go")
def test_fresh_returns_to_go(solution, draw):
    """Fresh episodes of up to 30 steps."""
    cases = draw(episode, 6, longest=30) + draw(extreme_episode, 3)
    solution.returns_to_go.agrees_on(cases, abs=1e-4)


@part("best_sequence")
def test_fresh_futures(solution, reference, draw):
    """Fresh futures: some all costs, one empty, some very close."""
    cases = draw(futures, 16, reference=reference) + draw(futures, 6, reference=reference, sign=-1)
    solution.best_sequence.agrees_on(cases + draw(idle_future, 1) + draw(close_futures, 1))
