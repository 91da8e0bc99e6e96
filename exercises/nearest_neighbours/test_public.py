from collections import Counter

import numpy as np

from exercises.shared.integers import holds_integers
from grader.testing import as_array, part

FRUIT = [[100.0, 1.0], [100.0, 3.0], [300.0, 1.0], [300.0, 3.0]]
KINDS = [0, 1, 0, 1]


def training_set(rng, rows=3, columns=2, labels=(0, 1)):
    """No column has a repeated value, and each is on a scale of its own."""
    values = [rng.choice(range(-rows, 3 * rows), rows, replace=False) for _ in range(columns)]
    X = np.transpose(values) * 10.0 ** (np.arange(columns) % 3)
    return X, rng.permutation(np.resize(labels, rows))


def with_constant_column(rng, rows=3, columns=2):
    X, y = training_set(rng, rows, columns)
    X[:, rng.integers(columns)] = rng.integers(2, 9)
    return X, y


def a_point(rng, X):
    """Off the grid of the rows, and never midway between two of them."""
    return rng.permuted(X, axis=0)[0] + np.resize([0.3, 3.0, 30.0], X.shape[1])


def is_clear_of_ties(model, x):
    step = 1e-6 * np.pi ** np.arange(len(x))
    return model.neighbours(x + step) == model.neighbours(x - step)


def a_query(rng, reference, k=2, **options):
    """Its neighbours are not in the rows' order, and depend on standardising."""
    while True:
        X, y = training_set(rng, **options)
        x = a_point(rng, X)
        nearest = neighbours(reference, X, y, k, x)
        raw = np.argsort(np.square(X - x).sum(axis=1))[:k].tolist()
        is_telling = sorted(nearest) not in (nearest, sorted(raw))
        if is_telling and is_clear_of_ties(fitted(reference, X, y, k), x):
            return X, y, k, x


def queries(rng, reference, k=3, extra=0, tie=False, **options):
    """Two points with different predictions, then `extra` more. One vote goes against the nearest.

    With `tie`, the two votes are tied instead, and so go to the nearest. The earliest row among
    the neighbours has that label too, so a wrong order is charged only in `neighbours`.
    """
    while True:
        X, y = training_set(rng, **options)
        model, found = fitted(reference, X, y, k), {}
        for _ in range(12):
            nearest = model.neighbours(x := a_point(rng, X))
            (winner, most), *rest = Counter(y[nearest].tolist()).most_common()
            if tie and y[min(nearest)] != winner:
                continue
            if tie == bool(rest and rest[0][1] == most) and is_clear_of_ties(model, x):
                found[tuple(x)] = winner, tie or winner != y[nearest[0]]
        for x, (winner, is_telling) in found.items():
            others = [other for other in found if found[other][0] != winner]
            if is_telling and others and len(found) >= 2 + extra:
                points = list(dict.fromkeys([x, others[0], *found]))
                return X, y, k, np.array(points[: 2 + extra])


def marked(rng, reference, wrong, **options):
    """Test points whose first few true labels are not the predicted ones."""
    X, y, k, points = queries(rng, reference, **options)
    truth = np.array(fitted(reference, X, y, k).predict(points))
    truth[:wrong] = [rng.choice(y[y != label]) for label in truth[:wrong]]
    return X, y, k, points, truth


def on_a_line(rng, side=1):
    """The rows lie in pairs at equal distances from the point 0."""
    offsets = rng.choice(range(1, 5 * side + 1), side, replace=False) * 1.0
    X = rng.permutation(np.concatenate([offsets, -offsets]))[:, None]
    return X, np.zeros(len(X), dtype=int), len(X), np.zeros(1)


def fitted(module, X, y, k=1):
    model = module.Classifier(k)
    model.fit(np.array(X), np.array(y))
    return model


def attributes(model, X):
    """A model that divides by n - 1 is converted, since the divisor has a test of its own."""
    found = {name: getattr(model, name) for name in ("mean", "scale", "points", "labels")}
    points, n = as_array(found["points"], np.shape(X)), len(X)
    if abs(np.square(points).sum(axis=0).max() - (n - 1)) < 1e-3:
        factor = np.where(points.any(axis=0), np.sqrt(n / (n - 1)), 1)
        found["scale"] = as_array(found["scale"], factor.shape) / factor
        found["points"] = points * factor
    return found


def learnt(module, X, y):
    return attributes(fitted(module, X, y), X)


def scale(module, X, y):
    return fitted(module, X, y).scale


def refitted(module, X, y, new_X, new_y):
    model = fitted(module, X, y)
    model.fit(np.array(new_X), np.array(new_y))
    return attributes(model, new_X)


def neighbours(module, X, y, k, x):
    return fitted(module, X, y, k).neighbours(x)


def neighbours_by_row(module, X, y, k, x):
    """Sorted, since their order has a test of its own."""
    return sorted(neighbours(module, X, y, k, x))


def predictions(module, X, y, k, points):
    return fitted(module, X, y, k).predict(points)


def score(module, X, y, k, points, truth):
    return fitted(module, X, y, k).score(points, truth)


@part("Classifier.fit")
def test_standardising(solution, draw):
    """Each column is standardised with its own mean and standard deviation."""
    solution.agrees_in(learnt, [(FRUIT, KINDS), *draw(training_set, 5)], abs=1e-5)


@part("Classifier.fit", convention=True)
def test_divisor(solution, draw):
    """The standard deviation divides by n, not by n - 1."""
    solution.agrees_in(scale, [(FRUIT, KINDS), *draw(training_set, 3)])


@part("Classifier.fit", corner=True)
def test_fitting_again(solution, draw):
    """A second fit replaces all that the first one learnt."""
    solution.agrees_in(refitted, [(FRUIT, KINDS, X, y) for X, y in draw(training_set, 2)], abs=1e-5)


@part("Classifier.fit", corner=True)
def test_constant_column(solution, draw):
    """A column whose values are all equal gets the scale 1."""
    solution.agrees_in(learnt, draw(with_constant_column, 3), abs=1e-5)


@part("Classifier.fit", convention=True)
def test_rows_unchanged(solution):
    """The caller's array is left unchanged."""
    X = np.array(FRUIT)
    solution.Classifier(1).fit(X, np.array(KINDS))
    assert X == FRUIT, "the caller's X, after your fit"


@part("Classifier.neighbours")
def test_fruit_neighbours(solution):
    """The fruit (150, 3) is nearest to rows 1, 3 and 0."""
    nearest = fitted(solution, FRUIT, KINDS, 3).neighbours(np.array([150.0, 3.0]))
    assert sorted(nearest) == [0, 1, 3], "your neighbours, sorted by row"


@part("Classifier.neighbours")
def test_nearest_rows(solution, reference, draw):
    """The neighbours are the k nearest rows, measured after standardising."""
    solution.agrees_in(neighbours_by_row, draw(a_query, 10, reference=reference, rows=4))


@part("Classifier.neighbours", convention=True)
def test_nearest_first(solution, reference, draw):
    """The neighbours come nearest first."""
    solution.agrees_in(neighbours, draw(a_query, 5, reference=reference, k=3, rows=5))


@part("Classifier.neighbours", convention=True)
def test_equal_distances(solution, draw):
    """If two rows are equally distant, the earlier one comes first."""
    solution.agrees_in(neighbours, draw(on_a_line, 3, side=2) + draw(on_a_line, 1, side=12))


@part("Classifier.neighbours", convention=True)
def test_integer_indices(solution):
    """The indices are integers, not floats."""
    holds_integers(neighbours(solution, FRUIT, KINDS, 3, np.array([150.0, 3.0])))


@part("Classifier.predict")
def test_fruit_labels(solution):
    """The fruit (150, 3) gets the label 1, and (250, 1) the label 0."""
    model = fitted(solution, FRUIT, KINDS, 3)
    assert model.predict(np.array([[150.0, 3.0], [250.0, 1.0]])) == [1, 0]


@part("Classifier.predict")
def test_majority(solution, reference, draw):
    """The most common label wins, even if the nearest neighbour has another label."""
    for_labels = ((0, 1), (2, 5), (7, 3))
    drawn = (draw(queries, 2, reference=reference, rows=4, labels=each) for each in for_labels)
    solution.agrees_in(predictions, [case for cases in drawn for case in cases])


@part("Classifier.predict", convention=True)
def test_tied_vote(solution, reference, draw):
    """A tied vote goes to the label with the nearest neighbour."""
    solution.agrees_in(predictions, draw(queries, 3, reference=reference, k=2, tie=True, rows=4))


@part("Classifier.predict", corner=True)
def test_negative_labels(solution, reference, draw):
    """A label may be negative."""
    solution.agrees_in(predictions, draw(queries, 3, reference=reference, rows=4, labels=(-1, 1)))


@part("Classifier.score")
def test_fruit_score(solution):
    """With k = 1 and one true label changed, the four fruits score 0.75."""
    assert fitted(solution, FRUIT, KINDS).score(np.array(FRUIT), np.array([0, 1, 0, 0])) == 0.75


@part("Classifier.score")
def test_share(solution, reference, draw):
    """The score is the fraction of the rows that are labelled correctly."""
    drawn = (draw(marked, 1, reference=reference, wrong=n, extra=3, rows=4) for n in range(5))
    solution.agrees_in(score, [case for cases in drawn for case in cases])
