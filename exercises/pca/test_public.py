import numpy as np

from exercises.shared.datasets import cloud, scatter
from exercises.shared.learning import either_sign
from grader.testing import close_to, part

X = np.array([[2.0, 2], [2, 4], [3, 4], [5, 5], [3, 5]])
MEAN = np.array([3.0, 4])
AXES = np.array([[1, 1], [1, -1]]) / np.sqrt(2)
POSITIONS = np.array([[-3], [-1], [0], [3], [1]]) / np.sqrt(2)
REBUILT = [[1.5, 2.5], [2.5, 3.5], [3, 4], [4.5, 5.5], [3.5, 4.5]]


def up_to_sign(answer):
    variances, axes = answer
    return variances, either_sign(axes)


def data(rng, n=5, d=3):
    return (cloud(rng, n, d),)


def data_and_k(rng, n=6, d=3):
    return cloud(rng, n, d), int(rng.integers(1, d + 1))


def frame(rng, n=3, d=3, k=2, back=False):
    """Rows, a mean and axes. A reflection along (0.6, 0.8) keeps the axes' digits short."""
    normal = rng.permutation([0.6, 0.8] + [0] * (d - 2)) * rng.choice([1, -1], d)
    axes = rng.permutation(np.eye(d) - 2 * np.outer(normal, normal))[:k].round(2)
    return scatter(rng, n, k if back else d), scatter(rng, d), axes


def data_and_share(rng, reference, n=6, d=3):
    while True:
        X, share = cloud(rng, n, d), int(rng.integers(50, 100)) / 100
        if np.abs(np.cumsum(reference.explained_variance(X, d)) - share).min() > 1e-3:
            return X, share


@part("covariance")
def test_covariances(solution, draw):
    """The worked example, then random data."""
    assert solution.covariance(X) == [[1.2, 0.8], [0.8, 1.2]]
    solution.covariance.agrees_on(draw(data, 4), abs=1e-4)


@part("principal_axes")
def test_worked_axes(solution):
    """The worked example: variances 2 and 0.4, which would be 2.5 and 0.5 with n - 1."""
    variances, axes = up_to_sign(solution.principal_axes(X, 2))
    assert variances == [2.5 * 4 / 5, 0.5 * 4 / 5], "These are the variances."
    assert axes == either_sign(AXES), "These are the axes. Either sign of each would pass."


@part("principal_axes")
def test_random_axes(solution, draw):
    """Random data with three features. Either sign of an axis passes."""
    solution.principal_axes.agrees_on(draw(data_and_k, 5), view=up_to_sign, abs=1e-3)


@part("project")
def test_projections(solution, draw):
    """The worked example, from its mean and from the origin, then random axes."""
    assert solution.project(X, MEAN, AXES[:1]) == POSITIONS
    assert solution.project(X, np.zeros(2), AXES[:1]) == np.c_[[4, 6, 7, 10, 8]] / np.sqrt(2)
    solution.project.agrees_on(draw(frame, 3), abs=1e-5)


@part("project")
def test_reconstructions(solution, draw):
    """The worked example rebuilt from one axis, then random axes."""
    assert solution.reconstruct(POSITIONS, MEAN, AXES[:1]) == REBUILT
    solution.reconstruct.agrees_on(draw(frame, 3, back=True), abs=1e-5)


@part("explained_variance")
def test_shares(solution, draw):
    """The worked example's 5/6 and 1/6, then random data."""
    assert solution.explained_variance(X, 2) == [5 / 6, 1 / 6]
    assert solution.explained_variance(X, 1) == [5 / 6]
    solution.explained_variance.agrees_on(draw(data_and_k, 4), abs=1e-5)


@part("compress")
def test_compression(solution, reference, draw):
    """The worked example needs one axis for 80% and both for 90%. Then random data."""
    assert solution.compress(X, 0.8) == close_to((1, REBUILT), abs=1e-4)
    assert solution.compress(X, 0.9) == close_to((2, X), abs=1e-4)
    solution.compress.agrees_on(draw(data_and_share, 5, reference=reference), abs=1e-3)
