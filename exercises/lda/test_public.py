import numpy as np

from exercises.shared.learning import either_sign, is_steady, off_the_boundary, whole
from grader.testing import close_to, part

X = np.array([[0.0, 0], [2, 2], [1, 0], [1, 2], [2, 0], [4, 2], [3, 0], [3, 2]])
Y = np.repeat([0, 1], 4)
THREE_CLASSES = (
    np.array([[0.0, 0], [2, 0], [3, 3], [5, 3], [3, 0], [5, 0]]),
    np.repeat([0, 1, 2], 2),
)


def direction(rows):
    """Unit length and a fixed sign, since any multiple is right."""
    turned = either_sign(rows)
    return turned / np.maximum(np.linalg.norm(turned, axis=-1, keepdims=True), 1e-300)


def classes(rng, sizes=(2, 3)):
    y = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    return whole(rng, len(y), 2), y


def spread_out(rng, reference, sizes):
    """Classes whose S_W is far from singular."""
    while True:
        X, y = classes(rng, sizes)
        if np.linalg.eigvalsh(reference.within_scatter(X, y)).min() > 1:
            return X, y


def ridged(rng, reference, ridge, k=None, singular=False):
    """Arguments for `fisher_direction` or, given k, for `fisher_directions`."""
    find = reference.fisher_directions if k else reference.fisher_direction
    while True:
        X, y = spread_out(rng, reference, (2, 2, 2) if k else (2, 3))
        if singular:
            X[:, 1] = 2 * X[:, 0]
        rest = (y, k, ridge) if k else (y, ridge)
        if is_steady(rng, lambda X, rest=rest: direction(find(X, *rest)), X):
            return X, *rest


def new_rows(rng, reference):
    """Three classes, and new rows that do not all go to the same one."""
    while True:
        X, y, _, _ = ridged(rng, reference, 0.0, k=2)
        unseen = whole(rng, 3, 2)
        clear = off_the_boundary(lambda rows, X=X, y=y: reference.classify(X, y, rows, 0.0), unseen)
        if clear.all() and len(set(reference.classify(X, y, unseen, 0.0))) > 1:
            return X, y, unseen, 0.0


def along_the_axes(rng, reference, count):
    """The directions are the axes for any ridge. Their scale decides the class of each new row."""
    a, b = rng.integers(2, 4), rng.integers(4, 6)
    X = np.array([[-a - 3, 0], [3 - a, 0], [a - 3, 0], [a + 3, 0], [0, b - 1], [0, b + 1]], float)
    y = np.repeat([0, 1, 2], 2)
    rows = rng.permutation([[across, up] for across in range(-9, 10) for up in range(6)]) + 0.0
    clear = off_the_boundary(lambda rows: reference.classify(X, y, rows, 20.0), rows)
    changed = np.not_equal(*(reference.classify(X, y, rows, ridge) for ridge in (0.0, 20.0)))
    return X, y, rows[clear & changed][:count], 20.0


def has_direction(find, any_order=False):
    def check(answer, *arguments):
        rows, expected = direction(answer), direction(find(*arguments))
        if any_order and rows.shape == expected.shape:
            rows = rows[np.argsort(np.abs(rows @ expected.T).argmax(axis=1), kind="stable")]
        assert rows == close_to(expected, abs=1e-3), (
            "your answer, with each direction scaled to length 1"
        )

    return check


@part("within_scatter")
def test_within(solution, draw):
    """S_W adds up the scatter of each class around its own mean."""
    cases = [(X, Y), *draw(classes, 3, sizes=(2, 2)), *draw(classes, 2, sizes=(2, 3, 2))]
    solution.within_scatter.agrees_on(cases, abs=1e-4)


@part("within_scatter", corner=True)
def test_single_row(solution, draw):
    """A class of one row adds nothing to S_W."""
    solution.within_scatter.agrees_on(draw(classes, 3, sizes=(2, 1)), abs=1e-4)


@part("between_scatter")
def test_between(solution, draw):
    """S_B is the scatter of the class means around the mean of all rows, weighted by size."""
    cases = [THREE_CLASSES, *draw(classes, 4, sizes=(2, 3, 2))]
    solution.between_scatter.agrees_on(cases, abs=1e-4)


@part("between_scatter", convention=True)
def test_between_two(solution, draw):
    """S_B has the same formula for two classes as for many."""
    solution.between_scatter.agrees_on([(X, Y), *draw(classes, 3)], abs=1e-4)


@part("fisher_direction")
def test_two_classes(solution, reference, draw):
    """With no ridge, the direction is a multiple of S_W⁻¹·(m_1 - m_0)."""
    cases = [(X, Y, 0.0), *draw(ridged, 4, reference=reference, ridge=0.0)]
    solution.fisher_direction.satisfies(cases, has_direction(reference.fisher_direction))


@part("fisher_direction", corner="ridge")
def test_ridge(solution, reference, draw):
    """The ridge is added to the diagonal of S_W, whether or not S_W is singular."""
    cases = draw(ridged, 3, reference=reference, ridge=5.0)
    cases += draw(ridged, 1, reference=reference, ridge=2.0, singular=True)
    solution.fisher_direction.satisfies(cases, has_direction(reference.fisher_direction))


@part("fisher_directions")
def test_many_classes(solution, reference, draw):
    """With no ridge, the rows are the k best directions."""
    cases = draw(ridged, 6, reference=reference, ridge=0.0, k=2)
    cases += draw(ridged, 3, reference=reference, ridge=0.0, k=1)
    check = has_direction(reference.fisher_directions, any_order=True)
    solution.fisher_directions.satisfies(cases, check)


@part("fisher_directions", convention=True)
def test_best_first(solution, reference, draw):
    """The best direction comes first."""
    cases = draw(ridged, 6, reference=reference, ridge=0.0, k=2)
    solution.fisher_directions.satisfies(cases, has_direction(reference.fisher_directions))


@part("fisher_directions", corner="ridge")
def test_ridge_for_many(solution, reference, draw):
    """The directions use the ridge, whether or not S_W is singular."""
    cases = draw(ridged, 3, reference=reference, ridge=5.0, k=2)
    cases += draw(ridged, 1, reference=reference, ridge=2.0, k=1, singular=True)
    check = has_direction(reference.fisher_directions, any_order=True)
    solution.fisher_directions.satisfies(cases, check)


@part("classify")
def test_nearest_mean(solution, reference, draw):
    """A new row goes to the class whose mean is nearest along the rescaled directions."""
    wide = np.array([[-5.0, 0], [1, 0], [-1, 0], [5, 0], [0, 3], [0, 5]]), np.repeat([0, 1, 2], 2)
    cases = [(*wide, np.array([row], float), 0.0) for row in [(7, 3), (-7, 3), (3, 1), (-3, 1)]]
    solution.classify.agrees_on(cases + draw(new_rows, 20, reference=reference))


@part("classify")
def test_worked_classes(solution):
    """Each row of the worked example goes to its own class."""
    assert solution.classify(X, Y, X, 0.0) == Y


@part("classify", corner="ridge")
def test_ridge_in_distances(solution, reference, draw):
    """The ridge is also used when the directions are rescaled."""
    solution.classify.agrees_on(draw(along_the_axes, 6, reference=reference, count=2))
