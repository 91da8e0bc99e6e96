import numpy as np

from exercises.shared.networks import random_distribution
from grader.testing import close_to, part

# Do and Batzoglou, Nature Biotechnology 26 (2008).
HEADS = np.array([5, 9, 8, 4, 7])
FIRST_COIN = np.array([0.449, 0.805, 0.733, 0.352, 0.647])
SHARES = np.column_stack([FIRST_COIN, 1 - FIRST_COIN]).round(3)

POINTS = np.array([0.0, 2.0, 10.0, 14.0])
MIXTURE = np.array([0.5, 0.5]), np.array([1.0, 12.0]), np.array([1.0, 4.0])
OUTLIER = np.array([1.0, 200.0]), *MIXTURE
LOOSELY = {"rel": 1e-4, "abs": 1e-4}


def shares(rng, n, k):
    return np.array([random_distribution(rng, k) for _ in range(n)])


def trials(rng, n):
    tosses = int(rng.integers(4, 21))
    return rng.integers(tosses + 1, size=n), tosses


def coins(rng, n, k):
    return *trials(rng, n), shares(rng, 1, k)[0], rng.integers(15, 86, size=k) / 100


def shared_trials(rng, n, k):
    return *trials(rng, n), shares(rng, n, k)


def points(rng, n):
    return rng.uniform(-4, 4, size=n).round(1)


def gaussians(rng, n, k):
    return points(rng, n), shares(rng, 1, k)[0], points(rng, k), rng.uniform(1.5, 5, k).round(1)


def shared_points(rng, n, k):
    return points(rng, n), shares(rng, n, k)


def clusters(rng, n, k):
    """Points around k centres, and a rough start with one component near each."""
    centres = rng.permutation(4.0 * np.arange(k) - 4 + rng.uniform(-0.5, 0.5, k))
    labels = rng.permutation(np.arange(n) % (k + 1) % k)
    x = rng.normal(centres[labels], rng.uniform(0.6, 1.2, k)[labels]).round(2)
    weights = (shares(rng, 1, k)[0] + 1 / k) / 2
    return x, weights, (centres + rng.uniform(-1, 1, k)).round(1), rng.uniform(3, 6, k).round(1)


def short_fit(rng, n, k):
    return *clusters(rng, n, k), int(rng.integers(2, 4))


@part("coin_e_step")
def test_worked_responsibilities(solution):
    """The first coin's responsibilities are 0.45, 0.80, 0.73, 0.35 and 0.65."""
    answer = solution.coin_e_step(HEADS, 10, np.array([0.5, 0.5]), np.array([0.6, 0.5]))
    assert answer == close_to(SHARES, abs=1e-3)


@part("coin_e_step")
def test_random_coins(solution, draw):
    """Three coins with unequal weights."""
    solution.coin_e_step.agrees_on(draw(coins, 4, n=4, k=3), **LOOSELY)


@part("coin_m_step")
def test_worked_biases(solution):
    """The new biases are 0.71 and 0.58, and the new weights 0.60 and 0.40."""
    answer = solution.coin_m_step(HEADS, 10, SHARES)
    assert answer == close_to([[0.597, 0.403], [0.713, 0.581]], abs=1e-3)


@part("coin_m_step")
def test_random_trials(solution, draw):
    """Random responsibilities for three coins."""
    solution.coin_m_step.agrees_on(draw(shared_trials, 4, n=4, k=3))


@part("gaussian_e_step")
def test_random_responsibilities(solution, draw):
    """Random mixtures."""
    solution.gaussian_e_step.agrees_on(draw(gaussians, 5, n=3, k=2), **LOOSELY)


@part("gaussian_e_step")
def test_outlier_responsibilities(solution):
    """A point so far out that every density is 0 in floating point."""
    solution.gaussian_e_step.agrees_on([OUTLIER], **LOOSELY)


@part("gaussian_m_step")
def test_worked_mixture(solution):
    """The worked example has means 1 and 12, and variances 1 and 4."""
    assert solution.gaussian_m_step(POINTS, np.eye(2)[[0, 0, 1, 1]]) == MIXTURE


@part("gaussian_m_step")
def test_random_mixtures(solution, draw):
    """Random responsibilities, and a component that has only one point."""
    cases = [*draw(shared_points, 4, n=4, k=2), (POINTS, np.eye(2)[[0, 1, 1, 1]])]
    solution.gaussian_m_step.agrees_on(cases, **LOOSELY)


@part("log_likelihood")
def test_random_likelihoods(solution, draw):
    """Random mixtures, and a far outlier."""
    solution.log_likelihood.agrees_on([*draw(gaussians, 5, n=3, k=2), OUTLIER])


@part("fit")
def test_short_fits(solution, draw):
    """Two or three iterations on random clusters, and none."""
    solution.fit.agrees_on([*draw(short_fit, 4, n=9, k=2), (POINTS + 1, *MIXTURE, 0)], **LOOSELY)
