from dataclasses import dataclass

import numpy as np

from exercises.shared.datasets import cloud, scatter
from grader.testing import close_to, part

SAMPLES = np.array([[0.0], [1], [2]])
OUTPUTS = np.array([0.0, 1, 4])
WEIGHTS = np.array([0.5, 1, 0.5])
ONE = np.array([1.0])


@dataclass
class BlackBox:
    """A linear term, a square of the first feature, and its product with the last."""

    linear: list[float]
    square: float = 0.0
    product: float = 0.0

    def predict(self, rows):
        rows = np.asarray(rows, dtype=float)
        first, last = rows[..., 0], rows[..., -1]
        return rows @ self.linear + first * (self.square * first + self.product * last)


def coefficients(rng, d):
    return scatter(rng, d).tolist(), *rng.uniform(0.3, 1, 2).round(1).tolist()


def audit(rng, reference, n=4, d=2, shuffles=2):
    """A model's coefficients, the other arguments, and the answer."""
    box, X = coefficients(rng, d), scatter(rng, n, d)
    y = (BlackBox(*box).predict(X) + scatter(rng, n)).round(2)
    orders = [rng.permutation(n).tolist() for _ in range(shuffles)]
    return box, X, y, orders, reference.permutation_importance(BlackBox(*box).predict, X, y, orders)


def neighbourhood(rng, n=4, d=2):
    return scatter(rng, n, d), scatter(rng, d), int(rng.integers(15, 40)) / 10


def some_weights(rng, n):
    return rng.integers(10, 101, size=n) / 100


def weighted_table(rng, n=5, d=2):
    return cloud(rng, n, d), scatter(rng, d), scatter(rng, n), some_weights(rng, n)


def fits(rng, n=4):
    return *cloud(rng, n, 2).T, some_weights(rng, n)


def query(rng, reference, n=8, d=2):
    """A model's coefficients, the other arguments, and the answer."""
    while True:
        noise = rng.normal(size=(n, d)).round(2)
        close = noise[np.linalg.norm(noise, axis=1) < 1 + np.sqrt(d)]
        if len(close) > d + 1 and np.linalg.cond(np.column_stack([close, np.ones(len(close))])) < 5:
            break
    box, x, width = coefficients(rng, d), scatter(rng, d), int(rng.integers(3, 9)) / 10
    return box, x, noise, width, reference.explain(BlackBox(*box).predict, x, noise, width)


def answers_for_black_boxes(function, cases):
    for box, *arguments, expected in cases:
        assert function(BlackBox(*box).predict, *arguments) == close_to(
            expected, rel=1e-3, abs=1e-3
        )


@part("permutation_importance")
def test_worked_importance(solution):
    """The worked example: 32/3 for the feature that the model uses, and 0 for the other."""
    X, y = np.array([[0.0, 5], [1, 6], [2, 7]]), np.array([0.0, 2, 4])
    assert solution.permutation_importance(BlackBox([2, 0]).predict, X, y, [[2, 1, 0]]) == [
        32 / 3,
        0,
    ]


@part("permutation_importance")
def test_random_importance(solution, reference, draw):
    """Imperfect models, with two shuffles each."""
    answers_for_black_boxes(solution.permutation_importance, draw(audit, 5, reference=reference))


@part("proximity")
def test_proximities(solution, draw):
    """Weight 1 at x and 0.6065 one width away, then random samples."""
    assert solution.proximity(SAMPLES, ONE, 1.0) == [0.6065306597, 1, 0.6065306597]
    solution.proximity.agrees_on(draw(neighbourhood, 4))


@part("surrogate")
def test_surrogates(solution, draw):
    """The worked example's s = 2 and b = 1.5, then random samples."""
    assert solution.surrogate(SAMPLES, ONE, OUTPUTS, WEIGHTS) == ([2], 1.5)
    solution.surrogate.agrees_on(draw(weighted_table, 4), rel=1e-3, abs=1e-3)


@part("fidelity")
def test_fidelities(solution, draw):
    """The worked example's 8/9, a perfect match, and random fits."""
    assert solution.fidelity(OUTPUTS, np.array([-0.5, 1.5, 3.5]), WEIGHTS) == 8 / 9
    assert solution.fidelity(OUTPUTS, OUTPUTS, WEIGHTS) == 1
    solution.fidelity.agrees_on(draw(fits, 4), rel=1e-4, abs=1e-4)


@part("explain")
def test_explanations(solution, reference, draw):
    """A linear model is explained perfectly. Curved ones are not."""
    noise = np.array([[1.0, 0], [0, 1], [-1, 0], [0, -1]])
    linear = (([3, -2],), np.array([1.0, 2]), noise, 0.5, ([3, -2], 1))
    answers_for_black_boxes(solution.explain, [linear, *draw(query, 4, reference=reference)])
