import numpy as np

from exercises.nearest_neighbours.test_public import (
    a_point,
    a_query,
    fitted,
    is_clear_of_ties,
    learnt,
    marked,
    neighbours,
    neighbours_by_row,
    on_a_line,
    predictions,
    queries,
    refitted,
    scale,
    score,
    test_integer_indices,  # noqa: F401
    training_set,
    with_constant_column,
)
from grader.testing import part

LARGER = {"rows": 12, "columns": 3, "labels": (3, 4, 11)}


def two_sets(rng):
    return *training_set(rng, 4, 3), *training_set(rng, **LARGER)


def across_the_diagonal(rng, reference):
    """The nearest row in a straight line is not the nearest along the axes."""
    while True:
        X, y = training_set(rng, 8, 3)
        x = a_point(rng, X)
        along_axes = np.argsort(np.abs((X - x) / X.std(axis=0)).sum(axis=1))[:4].tolist()
        model = fitted(reference, X, y, 4)
        if set(model.neighbours(x)) != set(along_axes) and is_clear_of_ties(model, x):
            return X, y, 4, x


def after_a_long_lead(rng, reference):
    """The last point gets the wrong label if the earlier points' votes are still counted."""
    X, y, k, points = queries(rng, reference, rows=6)
    return X, y, k, np.repeat(points, [k + 1, 1], axis=0)


@part("Classifier.fit")
def test_standardising(solution, draw):
    """Each column is standardised with its own mean and standard deviation."""
    cases = draw(training_set, 3, **LARGER) + draw(training_set, 2, rows=3, columns=5)
    solution.agrees_in(learnt, cases, abs=1e-4)


@part("Classifier.fit", convention=True)
def test_divisor(solution, draw):
    """The standard deviation divides by n, not by n - 1."""
    solution.agrees_in(scale, draw(training_set, 3, **LARGER))


@part("Classifier.fit", corner=True)
def test_fitting_again(solution, draw):
    """A second fit replaces all that the first one learnt."""
    solution.agrees_in(refitted, draw(two_sets, 3), abs=1e-4)


@part("Classifier.fit", corner=True)
def test_constant_column(solution, draw):
    """A column whose values are all equal gets the scale 1."""
    solution.agrees_in(learnt, draw(with_constant_column, 3, rows=8, columns=3), abs=1e-4)


@part("Classifier.fit", convention=True)
def test_rows_unchanged(solution, draw):
    """The caller's array is left unchanged."""
    for X, y in draw(training_set, 2, **LARGER):
        before = X.copy()
        solution.Classifier(1).fit(X, y)
        assert X == before, "the caller's X, after your fit"  # noqa: SIM300


@part("Classifier.neighbours")
def test_nearest_rows(solution, reference, draw):
    """The neighbours are the k nearest rows, measured after standardising."""
    cases = draw(a_query, 4, reference=reference, k=5, **LARGER)
    cases += draw(across_the_diagonal, 3, reference=reference)
    solution.agrees_in(neighbours_by_row, cases)


@part("Classifier.neighbours", convention=True)
def test_nearest_first(solution, reference, draw):
    """The neighbours come nearest first."""
    solution.agrees_in(neighbours, draw(a_query, 4, reference=reference, k=5, **LARGER))


@part("Classifier.neighbours", convention=True)
def test_equal_distances(solution, draw):
    """If two rows are equally distant, the earlier one comes first."""
    solution.agrees_in(neighbours, draw(on_a_line, 3, side=20))


@part("Classifier.predict")
def test_majority(solution, reference, draw):
    """The most common label wins, even if the nearest neighbour has another label."""
    cases = draw(queries, 3, reference=reference, k=5, extra=3, **LARGER)
    cases += draw(queries, 2, reference=reference, rows=6)
    solution.agrees_in(predictions, cases + draw(after_a_long_lead, 1, reference=reference))


@part("Classifier.predict", convention=True)
def test_tied_vote(solution, reference, draw):
    """A tied vote goes to the label with the nearest neighbour."""
    pairs = draw(queries, 2, reference=reference, k=2, tie=True, rows=6)
    solution.agrees_in(
        predictions, pairs + draw(queries, 2, reference=reference, k=4, tie=True, rows=8)
    )


@part("Classifier.predict", corner=True)
def test_negative_labels(solution, reference, draw):
    """A label may be negative."""
    solution.agrees_in(predictions, draw(queries, 3, reference=reference, rows=6, labels=(-3, 4)))


@part("Classifier.score")
def test_share(solution, reference, draw):
    """The score is the fraction of the rows that are labelled correctly."""
    options = {"reference": reference, "extra": 5, **LARGER}
    solution.agrees_in(score, [draw(marked, 1, wrong=n, **options)[0] for n in (0, 2, 6)])
