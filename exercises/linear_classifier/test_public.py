import numpy as np

from exercises.shared.datasets import blobs, scatter
from exercises.shared.learning import off_the_boundary
from grader.testing import close_to, part

X = np.array([[-1.0], [1.0], [3.0]])
Y = np.array([0, 1, 1])


def scores(rng):
    return (scatter(rng, rng.integers(1, 6)),)


def labelled(rng, n, d):
    return scatter(rng, n, d), rng.permutation([0, 1, *rng.integers(2, size=n - 2)])


def model_and_data(rng, n=4, d=2, boldness=1):
    return scatter(rng, d) * boldness, float(scatter(rng, 1)[0]), *labelled(rng, n, d)


def descent(rng, n=5, d=2, longest=6):
    rate = int(rng.integers(5, 40)) / 100
    return *labelled(rng, n, d), rate, int(rng.integers(2, longest))


def mixed_units(rng, reference, n=8, d=2, new=10, apart=2.0, steps=20):
    """Features of very different sizes. The unseen rows lean to one class; their labels go last."""
    while True:
        rows, labels = blobs(rng, [n + 2 * new, n + new], d, apart)
        rows = ((rows + scatter(rng, d)) * rng.permutation(np.resize([1, 100], d))).round(2)
        if 0.3 < labels[:n].mean() < 0.7:
            break
    X, y, rest, truth = rows[:n], labels[:n], rows[n:], labels[n:]
    clear = off_the_boundary(lambda rows: reference.classify(X, y, rows, 0.5, steps), rest)
    return X, y, rest[clear][:new], 0.5, steps, truth[clear][:new]


@part("sigmoid")
def test_scores(solution, draw):
    """σ(0) = 1/2, random scores, and scores of ±1000."""
    assert solution.sigmoid(np.array([0.0])) == [0.5]
    solution.sigmoid.agrees_on([*draw(scores, 4), (np.array([-1000.0, 1000.0]),)])


@part("logistic_loss")
def test_worked_losses(solution):
    """The worked example: 0.6931 at the start and 0.3781 after one step."""
    assert solution.logistic_loss(np.zeros(1), 0.0, X, Y) == np.log(2)
    assert solution.logistic_loss(np.array([0.5]), 0.1, X, Y) == close_to(0.3781, abs=1e-4)


@part("logistic_loss")
def test_random_losses(solution, draw):
    """Random models, and models that are confidently wrong."""
    confident = [(np.array([-size]), 0.0, X, Y) for size in (20.0, 300.0)]
    solution.logistic_loss.agrees_on(draw(model_and_data, 5) + confident, abs=1e-5)


@part("gradient")
def test_gradients(solution, draw):
    """The worked example's -5/6 and -1/6, then random models."""
    assert solution.gradient(np.zeros(1), 0.0, X, Y) == ([-5 / 6], -1 / 6)
    solution.gradient.agrees_on(draw(model_and_data, 5), abs=1e-5)


@part("fit")
def test_descents(solution, draw):
    """The worked example's step, no steps at all, then random descents."""
    assert solution.fit(X, Y, 0.6, 1) == ([0.5], 0.1)
    solution.fit.agrees_on([(X, Y, 0.6, 0), *draw(descent, 5)], abs=1e-4)


@part("classify")
def test_mixed_units(solution, reference, draw):
    """Features of very different sizes, and new rows that are all of one class."""
    one_sided = (X, Y, np.array([[2.0], [3.0], [4.0], [9.0]]), 0.5, 20)
    cases = [case[:-1] for case in draw(mixed_units, 6, reference=reference)]
    solution.classify.agrees_on([one_sided, *cases])
