import numpy as np

from exercises.pca.test_public import around_the_mean, has_axes, has_variances, is_covariance
from exercises.shared.datasets import cloud
from grader.testing import close_to, part
from reference.pca import solution as pca


def data(rng, n, d, scale=1.0):
    return (cloud(rng, n, d) * scale,)


def data_and_k(rng, n, d, k, scale=1.0):
    return cloud(rng, n, d) * scale, k


def out_of_order(rng, k):
    """`np.linalg.eig` does not happen to list the eigenvalues in order."""
    while True:
        X = cloud(rng, 20, 5)
        if (np.diff(np.linalg.eigvals(pca.covariance(X))) > 0).any():
            return X, k


def all_shapes(draw):
    cases = draw(out_of_order, 2, k=4) + draw(data_and_k, 1, n=20, d=4, k=1, scale=1000)
    cases += draw(data_and_k, 2, n=150, d=5, k=3, scale=0.01)
    return cases + draw(data_and_k, 1, n=4, d=6, k=2)


def frame(rng, n, d, k, back):
    axes = np.linalg.qr(rng.normal(size=(d, k)))[0].T
    return 3 * rng.normal(size=(n, k if back else d)), 3 * rng.normal(size=d), axes


def frames(draw, back):
    shapes = [(6, 4, 2), (4, 4, 3), (2, 5, 1), (120, 14, 12)]
    return [case for n, d, k in shapes for case in draw(frame, 1, n=n, d=d, k=k, back=back)]


def data_and_share(rng, d, k, place=0.5):
    """The share takes k axes. `place` says where it lies between the totals of k - 1 and of k."""
    scores = rng.normal(size=(3 * d, d))
    scores = np.linalg.qr(scores - scores.mean(axis=0))[0] * np.geomspace(20, 5, d)
    X = scores @ np.linalg.qr(rng.normal(size=(d, d)))[0] + 3 * rng.normal(size=d)
    totals = np.cumsum([0, *pca.explained_variance(X, d)])
    return X, float(totals[k - 1] + place * (totals[k] - totals[k - 1]))


@part("covariance")
def test_covariances(solution, reference, draw):
    """Entry (i, j) says how features i and j vary together around their own means."""
    cases = draw(data, 2, n=150, d=4, scale=1000) + draw(data, 2, n=3, d=5, scale=0.01)
    solution.covariance.satisfies(cases + draw(data, 1, n=4, d=4), is_covariance(reference))


@part("covariance", convention=True)
def test_divisor(solution, draw):
    """The sum is divided by n, not by n - 1."""
    solution.covariance.agrees_on(draw(data, 2, n=6, d=3), abs=1e-3)


@part("principal_axes")
def test_variances(solution, reference, draw):
    """The variances are the k largest eigenvalues, largest first."""
    solution.principal_axes.satisfies(all_shapes(draw), has_variances(reference))


@part("principal_axes")
def test_axes(solution, reference, draw):
    """Each row is the unit axis of its eigenvalue, with either sign."""
    solution.principal_axes.satisfies(all_shapes(draw), has_axes(reference))


@part("principal_axes", corner=True)
def test_every_axis(solution, reference, draw):
    """With k = d, every eigenvalue and every axis is returned."""
    cases = draw(out_of_order, 2, k=5)
    solution.principal_axes.satisfies(cases, has_variances(reference))
    solution.principal_axes.satisfies(cases, has_axes(reference))


@part("project")
def test_positions(solution, draw):
    """A row's position along each axis is measured from the mean."""
    solution.project.agrees_on(around_the_mean(frames(draw, back=False)), abs=1e-5)


@part("project", convention=True)
def test_given_mean(solution, draw):
    """The mean that is given is used, even if it is not the mean of the rows."""
    cases = [draw(frame, 1, n=n, d=4, k=2, back=False)[0] for n in (2, 3, 6)]
    solution.project.agrees_on(cases, abs=1e-5)


@part("reconstruct")
def test_rebuilt_points(solution, draw):
    """A reconstructed point is the mean, moved along each axis by its position."""
    solution.reconstruct.agrees_on(frames(draw, back=True), abs=1e-5)


@part("explained_variance")
def test_shares(solution, draw):
    """Each share is of the total variance along all d axes."""
    solution.explained_variance.agrees_on(all_shapes(draw) + draw(out_of_order, 1, k=5), abs=1e-5)


@part("compress")
def test_fewest_axes(solution, draw):
    """k is the smallest number of axes that together explain the share."""
    shapes = [(5, 1, 0.6), (5, 2, 0.02), (5, 3, 0.98), (5, 4, 0.5), (16, 13, 0.5)]
    cases = [c for d, k, place in shapes for c in draw(data_and_share, 1, d=d, k=k, place=place)]
    solution.compress.agrees_on(cases, view=lambda answer: answer[0])


@part("compress")
def test_rebuilt_rows(solution, draw):
    """The rows are reconstructed from the first k axes."""

    def check(answer, X, _share):
        # The student's own k, so that a slip in k is charged in the other test alone.
        k, rebuilt = answer
        assert k in range(1, X.shape[1]), "your k"
        mean, (_, axes) = X.mean(axis=0), pca.principal_axes(X, int(k))
        assert rebuilt == close_to(
            pca.reconstruct(pca.project(X, mean, axes), mean, axes), abs=1e-3
        )

    cases = draw(data_and_share, 3, d=5, k=2) + draw(data_and_share, 3, d=8, k=6)
    solution.compress.satisfies(cases, check)


@part("compress", corner=True)
def test_all_axes(solution, draw):
    """All d axes are kept when fewer do not explain the share."""
    solution.compress.agrees_on(draw(data_and_share, 3, d=5, k=5, place=0.9), abs=1e-3)
