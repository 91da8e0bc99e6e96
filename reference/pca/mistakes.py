import numpy as np

from grader.testing import mistake
from reference.pca import solution
from reference.pca.solution import Array


@mistake("covariance")
def divided_by_n_minus_one(X: Array) -> Array:
    """You divide by n - 1, as `np.cov` does. What does the course divide by?"""
    return solution.covariance(X) * len(X) / (len(X) - 1)


@mistake("covariance")
def subtracted_one_mean_from_every_feature(X: Array) -> Array:
    """You subtract the mean of the whole table. Each feature has a mean of its own."""
    centred: Array = X - X.mean()
    return centred.T @ centred / len(X)


@mistake("principal_axes")
def kept_the_smallest_eigenvalues(X: Array, k: int) -> tuple[Array, Array]:
    """Your first axis has the smallest variance. How does `eigh` order its results?"""
    variances, axes = solution.principal_axes(X, X.shape[1])
    return variances[::-1][:k], axes[::-1][:k]


@mistake("principal_axes")
def sliced_to_nothing_for_every_axis(X: Array, k: int) -> tuple[Array, Array]:
    """With k = d you return no axes. A slice that stops at -1 stops at the last item."""
    return solution.principal_axes(X, k if k < X.shape[1] else 0)


@mistake("project")
def projected_without_centring(X: Array, mean: Array, axes: Array) -> Array:
    """Your positions are measured from the origin. Where should position 0 be?"""
    return X @ axes.T


@mistake("project")
def kept_d_coordinates(X: Array, mean: Array, axes: Array) -> Array:
    """Your projected points still have d entries. Each should have one for every axis."""
    return solution.project(X, mean, axes) @ axes


@mistake("project")
def centred_the_rows_on_their_own_mean(X: Array, mean: Array, axes: Array) -> Array:
    """You measure from the mean of these rows. New rows must use the `mean` that is given."""
    return solution.project(X, X.mean(axis=0), axes)


@mistake("reconstruct")
def did_not_add_the_mean_back(positions: Array, mean: Array, axes: Array) -> Array:
    """Your reconstructed points lie around the origin. What did projection subtract first?"""
    return positions @ axes


@mistake("explained_variance")
def divided_by_the_variance_of_the_kept_axes(X: Array, k: int) -> Array:
    """Your shares always sum to 1. The axes that were left out have variance too."""
    variances = solution.principal_axes(X, k)[0]
    return variances / float(np.sum(variances))


@mistake("compress")
def never_kept_all_the_axes(X: Array, share: float) -> tuple[int, Array]:
    """You keep at most d − 1 axes. A large share can need all d of them."""
    most = float(solution.explained_variance(X, X.shape[1] - 1).sum())
    return solution.compress(X, min(share, most - 1e-9))
