from exercises.monte_carlo_td.test_public import experience, one_step, with_rate
from exercises.shared.mdps import random_gamma, random_walk
from grader.testing import part


def walks(rng):
    return [random_walk(rng, 7) for _ in range(300)], random_gamma(rng)


@part("every_visit")
def test_fresh_every_visit(solution, draw):
    """Fresh episodes, and 300 random walks."""
    solution.every_visit.agrees_on(draw(experience, 5, longest=12) + draw(walks, 1), abs=1e-4)


@part("first_visit")
def test_fresh_first_visit(solution, draw):
    """Fresh episodes, and 300 random walks."""
    solution.first_visit.agrees_on(draw(experience, 5, longest=12) + draw(walks, 1), abs=1e-4)


@part("td_update")
def test_fresh_steps(solution, draw):
    """Fresh steps."""
    solution.td_update.agrees_on(draw(one_step, 10), abs=1e-5)


@part("td_zero")
def test_fresh_td(solution, draw):
    """Fresh episodes, and 300 random walks."""
    solution.td_zero.agrees_on(
        draw(with_rate, 5, longest=12)
        + [(episodes, 0.1, gamma) for episodes, gamma in draw(walks, 1)],
        abs=1e-4,
    )
