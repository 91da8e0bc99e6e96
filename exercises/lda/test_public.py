import numpy as np

from exercises.shared.datasets import blobs
from exercises.shared.learning import either_sign, is_steady, off_the_boundary
from grader.testing import close_to, part

X = np.array([[0.0, 0], [2, 2], [1, 0], [1, 2], [2, 0], [4, 2], [3, 0], [3, 2]])
Y = np.repeat([0, 1], 4)


def direction(rows):
    """Unit length and a fixed sign, since any multiple is right."""
    turned = either_sign(rows)
    return turned / np.maximum(np.linalg.norm(turned, axis=-1, keepdims=True), 1e-300)


def classes(rng, count=2, d=2, size=2, apart=2.0):
    """Classes of unequal size that share one stretched, tilted shape."""
    rows, y = blobs(rng, (size + rng.permutation(count)).tolist(), d, apart)
    rotation = np.linalg.qr(rng.normal(size=(d, d)))[0]
    return (rows * np.geomspace(1.5, 0.4, d) @ rotation).round(2), y


def ridged(rng, reference, k=None, singular=False, **options):
    """Arguments for `fisher_direction` or, given k, for `fisher_directions`."""
    while True:
        X, y = classes(rng, **options)
        if singular:
            X[:, -1] = X[:, 0]
        rest = (y, *([k] if k else []), int(rng.integers(5, 20)) / 10 if singular else 0.0)
        find = reference.fisher_directions if k else reference.fisher_direction
        if is_steady(rng, lambda X, find=find, rest=rest: direction(find(X, *rest)), X):
            return X, *rest


def split(rng, reference, count=3, d=2, size=4, new=4, apart=1.0, ridge=0.1):
    """Training rows, unseen rows and the ridge, then the unseen rows' classes."""
    rows, labels = classes(rng, count, d, size + new, apart)
    held = np.zeros(len(rows), dtype=bool)
    for label in range(count):
        held[np.flatnonzero(labels == label)[:new]] = True
    X, y, unseen = rows[~held], labels[~held], rows[held]
    clear = off_the_boundary(lambda rows: reference.classify(X, y, rows, ridge), unseen)
    return X, y, unseen[clear], ridge, labels[held][clear]


@part("within_scatter")
def test_within(solution, draw):
    """The worked example, then two and three classes of unequal size."""
    assert solution.within_scatter(X, Y) == [[4, 4], [4, 8]]
    solution.within_scatter.agrees_on(draw(classes, 2) + draw(classes, 2, count=3), abs=1e-3)


@part("between_scatter")
def test_between(solution, draw):
    """The worked example, then two and three classes of unequal size."""
    assert solution.between_scatter(X, Y) == [[8, 0], [0, 0]]
    solution.between_scatter.agrees_on(draw(classes, 2) + draw(classes, 2, count=3), abs=1e-3)


@part("fisher_direction")
def test_worked_direction(solution):
    """The worked example's direction is a multiple of (1, -1/2)."""
    answer = direction(solution.fisher_direction(X, Y, 0.0))
    assert answer == close_to(direction([1, -0.5]), abs=1e-3), "Both are shown at unit length."


@part("fisher_direction")
def test_two_classes(solution, reference, draw):
    """Random classes, some with a repeated feature. Directions are compared at unit length."""
    cases = draw(ridged, 3, reference=reference, size=3)
    cases += draw(ridged, 2, reference=reference, singular=True, d=3)
    solution.fisher_direction.agrees_on(cases, view=direction, abs=1e-3)


@part("fisher_directions")
def test_many_classes(solution, reference, draw):
    """Three classes, some with a repeated feature. Directions are compared at unit length."""
    cases = draw(ridged, 4, reference=reference, k=2, count=3)
    cases += draw(ridged, 2, reference=reference, k=1, count=3, singular=True, d=3)
    solution.fisher_directions.agrees_on(cases, view=direction, abs=1e-3)


@part("classify")
def test_new_rows(solution, reference, draw):
    """The worked example's own rows, then new rows of three overlapping classes."""
    assert solution.classify(X, Y, X, 0.0) == Y
    solution.classify.agrees_on([case[:-1] for case in draw(split, 12, reference=reference)])
