import numpy as np

from exercises.shared.learning import beside_the_boundary
from grader.testing import part
from reference.linear_classifier import solution as logistic


def scores(rng, n):
    return (rng.uniform(-6, 6, n),)


def huge_scores(rng):
    return (rng.permutation([*rng.uniform(750, 1000, 2), *-rng.uniform(750, 1000, 2), 20, -20]),)


def labelled(rng, n, d):
    """Two rows in three are of class 1, so that the bias matters."""
    y = rng.permutation(np.resize([0, 1, 1], n))
    return rng.normal(size=(n, d)) + y[:, None] * rng.choice([1, -1], d), y


def model_and_data(rng, n, d, reach=4):
    """The largest score is within 1 of ±`reach`."""
    (X, y), weights = labelled(rng, n, d), rng.normal(size=d)
    bias = rng.uniform(0.3, 1) * rng.choice([1, -1])
    return weights * reach / abs(X @ weights).max(), float(bias), X, y


def models(draw):
    cases = draw(model_and_data, 4, n=12, d=5) + draw(model_and_data, 2, n=3, d=3)
    return cases + draw(model_and_data, 1, n=300, d=1)


def huge_feature(rng):
    """Its weight is 0, and any small step of that weight moves the scores a long way."""
    y = rng.permutation([0, 0, 1, 1, 1, 1])
    X = np.column_stack([rng.uniform(1, 2, 6) * 1e9, rng.normal(size=6)])
    return np.array([0, 0.1]), -1.0, X, y


def descent(rng, n, d, steps, rate):
    X, y = labelled(rng, n, d)
    return X * rng.uniform(0.5, 2, d), y, rate * rng.uniform(1, 2), steps


def with_n_minus_one(X, y, unseen, rate, steps):
    mean, spread = X.mean(axis=0), X.std(axis=0, ddof=1)
    weights, bias = logistic.fit((X - mean) / spread, y, rate, steps)
    return (unseen - mean) / spread @ weights + bias > 0


def mixed_units(rng, n, steps, divisor_matters=False):
    """Features of very different sizes, and new rows of both classes beside the boundary."""
    while True:
        X, y = labelled(rng, n, 3)
        X = (X + rng.uniform(2, 4, 3)) * rng.permutation([0.01, 1, 100])
        rate = rng.uniform(0.6, 0.9)
        rows = rng.normal(X.mean(axis=0), 2 * X.std(axis=0), (40, 3))

        def classify(rows, X=X, y=y, rate=rate):
            return logistic.classify(X, y, rows, rate, steps)

        unseen = beside_the_boundary(classify, rows)
        differs = classify(unseen) != with_n_minus_one(X, y, unseen, rate, steps)
        if not divisor_matters:
            unseen = unseen[~differs]
        if len(unseen) >= 30 and (differs.any() or not divisor_matters):
            return X, y, rng.permutation(unseen), rate, steps


@part("sigmoid")
def test_scores(solution, draw):
    """σ is 1/2 at a score of 0, and rises with the score."""
    solution.sigmoid.agrees_on([*draw(scores, 2, n=1), *draw(scores, 1, n=300), (np.zeros(2),)])


@part("sigmoid", corner="huge scores")
def test_huge_scores(solution, draw):
    """A score of ±1000 gives 0 or 1, without overflow."""
    solution.sigmoid.agrees_on(draw(huge_scores, 3))


@part("logistic_loss")
def test_losses(solution, draw):
    """The loss is the mean of each sample's loss."""
    solution.logistic_loss.agrees_on(models(draw))


@part("logistic_loss", corner="huge scores")
def test_confident_mistakes(solution, draw):
    """A large score with the wrong sign has a large but finite loss."""
    cases = draw(model_and_data, 1, n=12, d=2, reach=990)
    cases = [
        (sign * w, b, X, labels)
        for w, b, X, y in cases
        for sign in (1, -1)
        for labels in (y, 1 - y)
    ]
    solution.logistic_loss.agrees_on(cases, abs=1e-4)


@part("gradient")
def test_gradients(solution, draw):
    """The gradient is the exact derivative of the mean loss, for features of any size."""
    solution.gradient.agrees_on(models(draw) + draw(huge_feature, 2), abs=1e-5)


@part("fit")
def test_first_step(solution, draw):
    """The first step starts from zero, and subtracts `rate` times the gradient."""
    cases = draw(descent, 5, n=12, d=3, steps=1, rate=0.3)
    solution.fit.agrees_on(cases + draw(descent, 1, n=150, d=1, steps=1, rate=1), abs=1e-5)


@part("fit")
def test_steps(solution, draw):
    """Each step starts where the last one ended, and every step is taken."""
    cases = draw(descent, 4, n=12, d=3, steps=4, rate=0.2)
    solution.fit.agrees_on(cases + draw(descent, 1, n=6, d=2, steps=220, rate=0.005), abs=1e-5)


@part("fit", corner=True)
def test_no_steps(solution, draw):
    """With no steps, the weights and the bias stay 0."""
    solution.fit.agrees_on(draw(descent, 2, n=6, d=3, steps=0, rate=0.3))


@part("classify")
def test_new_rows(solution, draw):
    """New rows are standardised like the training rows, and classified by their score."""
    cases = draw(mixed_units, 3, n=60, steps=3) + draw(mixed_units, 2, n=60, steps=25)
    solution.classify.agrees_on(cases)


@part("classify", convention=True)
def test_divisor(solution, draw):
    """The standard deviation divides by n, not by n - 1."""
    solution.classify.agrees_on(draw(mixed_units, 3, n=3, steps=2, divisor_matters=True))
