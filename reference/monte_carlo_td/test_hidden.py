from exercises.monte_carlo_td.test_public import (
    experience,
    one_step,
    same_states,
    test_no_episodes,  # noqa: F401
    test_one_step_episodes,  # noqa: F401
    test_zero_gamma,  # noqa: F401
    with_a_missed_state,
    with_rate,
)
from exercises.shared.mdps import random_gamma, random_walk
from grader.testing import part


def walks(rng):
    return [random_walk(rng, 5) for _ in range(300)], random_gamma(rng)


def walks_with_rate(rng):
    episodes, gamma = walks(rng)
    return episodes, 0.1, gamma


def long_episode(rng):
    """Its only reward comes after 150 steps."""
    return [[(f"s{t}", 0) for t in range(150)] + [("end", int(rng.integers(500, 999)))]], 0.99


@part("every_visit")
def test_returns(solution, draw):
    """A state that is visited once has the discounted return that followed it as its value."""
    cases = draw(experience, 6, episodes=1, longest=8, repeats=False) + draw(long_episode, 1)
    solution.every_visit.agrees_on(cases, abs=1e-5)


@part("every_visit")
def test_repeated_visits(solution, draw):
    """Every visit within an episode counts once in a state's mean."""
    solution.every_visit.agrees_on(draw(experience, 6, episodes=1, longest=12), abs=1e-5)


@part("every_visit")
def test_pooled_visits(solution, draw):
    """The visits of all the episodes are combined into one mean."""
    cases = draw(experience, 5, episodes=3, longest=9) + draw(walks, 1)
    solution.every_visit.agrees_on(cases, abs=1e-4)


@part("first_visit")
def test_earliest_visit(solution, draw):
    """Of a state's visits in one episode, only the earliest counts."""
    solution.first_visit.agrees_on(draw(experience, 6, episodes=1, longest=12), abs=1e-5)


@part("first_visit")
def test_mean_over_episodes(solution, draw):
    """Each episode adds one return to a state's mean."""
    cases = draw(same_states, 6, episodes=4, states="abcd")
    cases += draw(same_states, 1, episodes=300, states="abc")
    solution.first_visit.agrees_on(cases, abs=1e-4)


@part("first_visit", corner=True)
def test_missed_states(solution, draw):
    """An episode that never visits a state does not count in that state's mean."""
    cases = draw(with_a_missed_state, 3, episodes=4, states="abcd")
    solution.first_visit.agrees_on(cases, abs=1e-4)


@part("td_update")
def test_steps(solution, draw):
    """The value moves a fraction α of the way to the target."""
    cases = [(1234.5, -0.125, -987.0, 0.015, 0.999), (0.5, 0.0123, 0.0, 0.25, 1.0)]
    solution.td_update.agrees_on(cases + draw(one_step, 10), abs=1e-5)


@part("td_zero")
def test_one_episode(solution, draw):
    """The steps of an episode update their states in order, including the last step."""
    solution.td_zero.agrees_on(draw(with_rate, 10, episodes=1, longest=12), abs=1e-5)


@part("td_zero")
def test_several_episodes(solution, draw):
    """Values are kept for the next episode, but an episode's last step has no next state."""
    cases = draw(with_rate, 5, episodes=3, longest=9) + draw(walks_with_rate, 1)
    solution.td_zero.agrees_on(cases, abs=1e-4)
