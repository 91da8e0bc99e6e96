import numpy as np

from exercises.lda.test_public import along_the_axes, direction, has_direction
from exercises.shared.datasets import blobs
from exercises.shared.learning import beside_the_boundary
from grader.testing import close_to, part
from reference.lda import solution as lda


def classes(rng, count, d, size=6, scale=1.0):
    """Classes of unequal size that share one stretched, tilted shape."""
    rows, y = blobs(rng, (size + 3 * rng.permutation(count)).tolist(), d, apart=1)
    rotation = np.linalg.qr(rng.normal(size=(d, d)))[0]
    return rows * np.geomspace(1.5, 0.4, d) @ rotation * scale, y


def two_classes(draw):
    return draw(classes, 3, count=2, d=2)


def many_classes(draw):
    cases = draw(classes, 2, count=3, d=2) + draw(classes, 1, count=4, d=3, size=60, scale=100)
    return cases + draw(classes, 2, count=3, d=9, size=2, scale=0.01)


def is_scatter(find):
    """The tolerance follows the size of the matrix, which may be tiny or huge."""

    def check(answer, X, y):
        expected = find(X, y)
        assert answer == close_to(expected, abs=1e-5 * abs(expected).max())

    return check


def problem(rng, count, d, ridge, singular=False, scale=1.0):
    """The eigenvalues are well apart. With three classes or more, `eig` does not sort them."""
    while True:
        X, y = classes(rng, count, d, scale=scale)
        if singular:
            X[:, -1] = 2 * X[:, 0]
        ratio = np.linalg.solve(lda.ridged_scatter(X, y, ridge), lda.between_scatter(X, y))
        values = np.linalg.eig(ratio)[0].real
        best = np.sort(values)[::-1][: count - 1]
        is_shuffled = count == 2 or (values[: count - 1] != best).any()
        if is_shuffled and best[-1] > 0.05 and (best[1:] < 0.8 * best[:-1]).all():
            return X, y, ridge


def without_ridge(draw, count):
    cases = draw(problem, 3, count=count, d=4, ridge=0.0)
    return cases + draw(problem, 1, count=count, d=3, ridge=0.0, scale=0.1)


def with_ridge(draw, count):
    cases = draw(problem, 3, count=count, d=4, ridge=8.0)
    return cases + draw(problem, 2, count=count, d=5, ridge=0.5, singular=True)


def with_each_k(cases):
    return [(X, y, k, ridge) for X, y, ridge in cases for k in (1, 2, 3)]


def new_rows(rng, count, d, ridge):
    """New rows lie just either side of the boundaries between classes."""
    while True:
        X, y, _ = problem(rng, count, d, ridge)
        rows = rng.normal(X.mean(axis=0), 2 * X.std(axis=0), (20, d))
        unseen = beside_the_boundary(lambda rows, X=X, y=y: lda.classify(X, y, rows, ridge), rows)
        if len(unseen) >= 20:
            return X, y, rng.permutation(unseen), ridge


@part("within_scatter")
def test_within(solution, reference, draw):
    """S_W adds up the scatter of each class around its own mean."""
    cases = two_classes(draw) + many_classes(draw)
    solution.within_scatter.satisfies(cases, is_scatter(reference.within_scatter))


@part("within_scatter", corner=True)
def test_single_row(solution, reference, draw):
    """A class of one row adds nothing to S_W."""
    cases = draw(classes, 3, count=3, d=3, size=1)
    solution.within_scatter.satisfies(cases, is_scatter(reference.within_scatter))


@part("between_scatter")
def test_between(solution, reference, draw):
    """S_B is the scatter of the class means around the mean of all rows, weighted by size."""
    solution.between_scatter.satisfies(many_classes(draw), is_scatter(reference.between_scatter))


@part("between_scatter", convention=True)
def test_between_two(solution, reference, draw):
    """S_B has the same formula for two classes as for many."""
    solution.between_scatter.satisfies(two_classes(draw), is_scatter(reference.between_scatter))


@part("fisher_direction")
def test_two_classes(solution, draw):
    """With no ridge, the direction is a multiple of S_W⁻¹·(m_1 - m_0)."""
    solution.fisher_direction.agrees_on(without_ridge(draw, 2), view=direction, abs=1e-3)


@part("fisher_direction", corner="ridge")
def test_ridge(solution, draw):
    """The ridge is added to the diagonal of S_W, whether or not S_W is singular."""
    solution.fisher_direction.agrees_on(with_ridge(draw, 2), view=direction, abs=1e-3)


@part("fisher_directions")
def test_many_classes(solution, reference, draw):
    """With no ridge, the rows are the k best directions."""
    cases = with_each_k(without_ridge(draw, 4))
    check = has_direction(reference.fisher_directions, any_order=True)
    solution.fisher_directions.satisfies(cases, check)


@part("fisher_directions", convention=True)
def test_best_first(solution, draw):
    """The best direction comes first."""
    cases = [(X, y, 3, ridge) for X, y, ridge in without_ridge(draw, 4)]
    solution.fisher_directions.agrees_on(cases, view=direction, abs=1e-3)


@part("fisher_directions", corner="ridge")
def test_ridge_for_many(solution, reference, draw):
    """The directions use the ridge, whether or not S_W is singular."""
    cases = with_each_k(with_ridge(draw, 4))
    check = has_direction(reference.fisher_directions, any_order=True)
    solution.fisher_directions.satisfies(cases, check)


@part("classify")
def test_nearest_mean(solution, draw):
    """A new row goes to the class whose mean is nearest along the rescaled directions."""
    cases = draw(new_rows, 1, count=2, d=3, ridge=0.0) + draw(new_rows, 3, count=4, d=4, ridge=0.0)
    solution.classify.agrees_on(cases)


@part("classify", corner="ridge")
def test_ridge_in_distances(solution, reference, draw):
    """The ridge is also used when the directions are rescaled."""
    solution.classify.agrees_on(draw(along_the_axes, 3, reference=reference, count=20))
