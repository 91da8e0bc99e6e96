import numpy as np

from exercises.shared.learning import either_sign, whole
from grader.testing import close_to, part

X = np.array([[2.0, 2], [2, 4], [3, 4], [5, 5], [3, 5]])
MEAN = np.array([3.0, 4])
AXES = np.array([[1, 1], [1, -1]]) / np.sqrt(2)
POSITIONS = np.array([[-3], [-1], [0], [3], [1]]) / np.sqrt(2)
REBUILT = [[1.5, 2.5], [2.5, 3.5], [3, 4], [4.5, 5.5], [3.5, 4.5]]


def data(rng, n=4, d=2):
    """Whole numbers, whose spread differs clearly from each axis to the next."""
    while True:
        X = whole(rng, n, d)
        lengths = np.linalg.svd(X - X.mean(axis=0), compute_uv=False)
        if lengths[-1] > 0.5 and np.all(lengths[1:] < 0.8 * lengths[:-1]):
            return (X,)


def data_and_k(rng, k, d=3):
    return *data(rng, n=d + 1, d=d), k


def frame(rng, n=2, d=3, k=2, back=False):
    """Rows, a mean and axes. A turn by (0.6, 0.8) keeps the axes' digits short."""
    turn = np.eye(d)
    turn[:2, :2] = [[0.6, 0.8], [-0.8, 0.6]]
    return whole(rng, n, k if back else d), whole(rng, d), rng.permutation(turn, axis=1)[:k]


def around_the_mean(cases):
    """The same rows and axes, with the rows' own mean."""
    return [(X, X.mean(axis=0), axes) for X, _, axes in cases]


def data_and_share(rng, reference, k):
    """The share takes k of the three axes."""
    while True:
        [X], share = data(rng, d=3), int(rng.integers(10, 20)) / 20
        totals = np.cumsum([0, *reference.explained_variance(X, 3)])
        if totals[k - 1] + 0.01 < share < totals[k] - 0.01:
            return X, share


def assert_variances(found, expected, n):
    """Dividing by n - 1 passes here, since a test of its own charges for that."""
    tolerance = {"rel": 1e-5, "abs": 1e-6 * np.abs(expected).max()}
    if found != close_to(np.multiply(expected, n / (n - 1)), **tolerance):
        assert found == close_to(expected, **tolerance)


def is_covariance(reference):
    return lambda answer, X: assert_variances(answer, reference.covariance(X), len(X))


def has_variances(reference):
    def check(answer, X, k):
        variances, _ = answer
        assert_variances(variances, reference.principal_axes(X, k)[0], len(X))

    return check


def has_axes(reference):
    def check(answer, X, k):
        _, axes = answer
        expected = either_sign(reference.principal_axes(X, k)[1])
        assert either_sign(axes) == close_to(expected, abs=1e-4), (
            "your axes, each with the same sign as the expected axis"
        )

    return check


@part("covariance")
def test_covariances(solution, reference, draw):
    """Entry (i, j) says how features i and j vary together around their own means."""
    cases = [(X,), *draw(data, 3, n=3), *draw(data, 2, d=3)]
    solution.covariance.satisfies(cases, is_covariance(reference))


@part("covariance", convention=True)
def test_divisor(solution, draw):
    """The sum is divided by n, not by n - 1."""
    assert solution.covariance(X) == [[1.2, 0.8], [0.8, 1.2]]
    solution.covariance.agrees_on(draw(data, 3, n=3), abs=1e-5)


@part("principal_axes")
def test_variances(solution, reference, draw):
    """The variances are the k largest eigenvalues, largest first."""
    cases = [(X, 1), *draw(data_and_k, 4, k=2), *draw(data_and_k, 4, k=3, d=4)]
    solution.principal_axes.satisfies(cases, has_variances(reference))


@part("principal_axes")
def test_axes(solution, reference, draw):
    """Each row is the unit axis of its eigenvalue, with either sign."""
    cases = [(X, 1), *draw(data_and_k, 4, k=2)]
    solution.principal_axes.satisfies(cases, has_axes(reference))


@part("principal_axes", corner=True)
def test_every_axis(solution, reference, draw):
    """With k = d, every eigenvalue and every axis is returned."""
    cases = [(X, 2), *draw(data_and_k, 3, k=3)]
    solution.principal_axes.satisfies(cases, has_variances(reference))
    solution.principal_axes.satisfies(cases, has_axes(reference))


@part("project")
def test_worked_positions(solution):
    """The worked example's points lie at (-3, -1, 0, 3, 1)/√2 on the first axis."""
    assert solution.project(X, MEAN, AXES[:1]) == POSITIONS


@part("project")
def test_positions(solution, draw):
    """A row's position along each axis is measured from the mean."""
    solution.project.agrees_on(around_the_mean(draw(frame, 4)), abs=1e-5)


@part("project", convention=True)
def test_given_mean(solution, draw):
    """The mean that is given is used, even if it is not the mean of the rows."""
    solution.project.agrees_on(draw(frame, 4), abs=1e-5)


@part("reconstruct")
def test_worked_points(solution):
    """From one axis, the worked example's (2,2) is reconstructed as (1.5, 2.5)."""
    assert solution.reconstruct(POSITIONS, MEAN, AXES[:1]) == REBUILT


@part("reconstruct")
def test_rebuilt_points(solution, draw):
    """A reconstructed point is the mean, moved along each axis by its position."""
    solution.reconstruct.agrees_on(draw(frame, 4, back=True), abs=1e-5)


@part("explained_variance")
def test_worked_shares(solution):
    """The worked example's axes explain 5/6 and 1/6."""
    assert solution.explained_variance(X, 2) == [5 / 6, 1 / 6]
    assert solution.explained_variance(X, 1) == [5 / 6]


@part("explained_variance")
def test_shares(solution, draw):
    """Each share is of the total variance along all d axes."""
    solution.explained_variance.agrees_on(draw(data_and_k, 4, k=2), abs=1e-5)


@part("compress")
def test_worked_compression(solution):
    """The worked example needs one axis to explain 80% of the variance."""
    assert solution.compress(X, 0.8) == close_to((1, REBUILT), abs=1e-4)


@part("compress")
def test_compression(solution, reference, draw):
    """The rows are reconstructed from the fewest axes that together explain the share."""
    cases = draw(data_and_share, 2, reference=reference, k=1)
    solution.compress.agrees_on(cases + draw(data_and_share, 3, reference=reference, k=2), abs=1e-4)


@part("compress", corner=True)
def test_all_axes(solution, reference, draw):
    """All d axes are kept when fewer do not explain the share."""
    cases = [(X, 0.9), *draw(data_and_share, 3, reference=reference, k=3)]
    solution.compress.agrees_on(cases, abs=1e-4)
