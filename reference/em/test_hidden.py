import numpy as np

from exercises.em.test_public import (
    LOOSELY,
    clusters,
    coins,
    gaussians,
    points,
    shared_points,
    shared_trials,
    short_fit,
)
from grader.testing import as_array, close_to, part


def with_outlier(rng):
    """The variances differ, so that one component clearly owns the far point."""
    x, weights, means, _ = gaussians(rng, n=5, k=3)
    x[rng.integers(5)] = rng.choice([-1, 1]) * rng.integers(100, 130)
    return x, weights, means, rng.permutation([2.0, 3.0, 5.0])


def lone_point(rng):
    return points(rng, 6), np.eye(3)[rng.permutation([0, 1, 1, 2, 2, 2])]


@part("coin_e_step")
def test_fresh_coins(solution, draw):
    """Fresh trials of two and four coins."""
    cases = draw(coins, 3, n=8, k=2) + draw(coins, 3, n=8, k=4)
    solution.coin_e_step.agrees_on(cases, **LOOSELY)


@part("coin_m_step")
def test_fresh_trials(solution, draw):
    """Fresh responsibilities for four coins."""
    solution.coin_m_step.agrees_on(draw(shared_trials, 5, n=9, k=4))


@part("gaussian_e_step")
def test_fresh_responsibilities(solution, draw):
    """Fresh mixtures."""
    solution.gaussian_e_step.agrees_on(draw(gaussians, 5, n=8, k=3), **LOOSELY)


@part("gaussian_e_step")
def test_fresh_outliers(solution, draw):
    """Fresh mixtures with a far outlier."""
    solution.gaussian_e_step.agrees_on(draw(with_outlier, 3), **LOOSELY)


@part("gaussian_m_step")
def test_fresh_mixtures(solution, draw):
    """Fresh responsibilities, some giving a component only one point."""
    cases = draw(shared_points, 5, n=10, k=3) + draw(lone_point, 2)
    solution.gaussian_m_step.agrees_on(cases, **LOOSELY)


@part("log_likelihood")
def test_fresh_likelihoods(solution, draw):
    """Fresh mixtures, some with a far outlier."""
    solution.log_likelihood.agrees_on(draw(gaussians, 5, n=12, k=3) + draw(with_outlier, 2))


@part("fit")
def test_fresh_short_fits(solution, draw):
    """Two or three iterations on fresh clusters."""
    solution.fit.agrees_on(draw(short_fit, 5, n=24, k=3), **LOOSELY)


@part("fit")
def test_held_out_points(solution, reference, draw):
    """25 iterations on 400 points explain 200 unseen points as well as they should."""
    for x, *start in draw(clusters, 2, n=600, k=3):
        seen, unseen = x[:400], x[400:]
        mixture = as_array(solution.fit(seen, *start, 25), (3, 3))
        assert (mixture[[0, 2]] > 0).all(), "weights and variances are above 0"
        assert mixture[0].sum() == close_to(1, abs=1e-4), "the weights sum to 1"
        expected = reference.log_likelihood(unseen, *reference.fit(seen, *start, 25))
        assert reference.log_likelihood(unseen, *mixture) == close_to(expected, rel=1e-4)
