import numpy as np

from exercises.shared.learning import whole
from grader.testing import close_to, part

X = np.array([[-1.0], [1.0], [3.0]])
Y = np.array([0, 1, 1])


def column(*values):
    return np.array(values, dtype=float)[:, None]


# No new row is so near the boundary that dividing by n - 1 would change its class.
LABELLINGS = [
    (column(10, 20, 30, 40), np.array([0, 0, 1, 1]), column(5, 15, 24, 26), 0.5, 5),
    (column(100, 200, 300), np.array([1, 0, 0]), column(50, 190, 250, 400), 0.5, 20),
    (column(7, 8, 9), np.array([0, 1, 1]), column(7.9, 9, 12), 0.5, 20),
    (column(7, 8, 9), np.array([1, 1, 0]), column(9, 10), 0.5, 20),
    (
        np.array([[0.0, 10], [1, 90], [0, 50]]),
        np.array([0, 1, 0]),
        np.array([[1.0, 40], [0, 95]]),
        1.0,
        5,
    ),
    (X, Y, column(-9, -5, 0.7), 0.5, 1),
]


def labelled(rng, n, d):
    return whole(rng, n, d), rng.permutation(np.resize([0, 1, 1], n))


def model_and_data(rng):
    """Its scores are small."""
    return whole(rng, 2) / 10, float(rng.choice([-0.5, 0.5, 1])), *labelled(rng, 3, 2)


def descent(rng, steps):
    return *labelled(rng, 3, 2), int(rng.integers(1, 4)) / 10, steps


@part("sigmoid")
def test_scores(solution):
    """σ is 1/2 at a score of 0, and rises with the score."""
    cases = [[0.0, 1], [-1.0], [2.0, -3], [0.5, 4, -2]]
    solution.sigmoid.agrees_on([(np.array(z),) for z in cases])


@part("sigmoid", corner="huge scores")
def test_huge_scores(solution):
    """A score of ±1000 gives 0 or 1, without overflow."""
    cases = [[1000.0], [-1000.0, 1000], [1000.0, 0, -1000]]
    solution.sigmoid.agrees_on([(np.array(z),) for z in cases])


@part("logistic_loss")
def test_worked_losses(solution):
    """The worked example's loss is 0.6931 at the start, and 0.3781 after one step."""
    assert solution.logistic_loss(np.zeros(1), 0.0, X, Y) == np.log(2)
    assert solution.logistic_loss(np.array([0.5]), 0.1, X, Y) == close_to(0.3781, abs=1e-4)


@part("logistic_loss")
def test_losses(solution, draw):
    """The loss is the mean of each sample's loss."""
    solution.logistic_loss.agrees_on(draw(model_and_data, 5), abs=1e-5)


@part("logistic_loss", corner="huge scores")
def test_confident_mistakes(solution):
    """A large score with the wrong sign has a large but finite loss."""
    cases = [(np.array([size]), 0.0, column(1), np.array([0])) for size in (40.0, 1000.0)]
    cases += [(np.array([size]), 0.0, X, Y) for size in (-20.0, -300.0)]
    solution.logistic_loss.agrees_on(cases)


@part("gradient")
def test_worked_gradient(solution):
    """The worked example's gradient is -5/6 for the weight, and -1/6 for the bias."""
    assert solution.gradient(np.zeros(1), 0.0, X, Y) == ([-5 / 6], -1 / 6)


@part("gradient")
def test_gradients(solution, draw):
    """The gradient is the exact derivative of the mean loss, for features of any size."""
    cases = [*draw(model_and_data, 5), (np.zeros(1), 1.0, X * 1e9, Y)]
    solution.gradient.agrees_on(cases, abs=1e-5)


@part("fit")
def test_worked_step(solution):
    """One step on the worked example gives w = 0.5 and b = 0.1."""
    assert solution.fit(X, Y, 0.6, 1) == ([0.5], 0.1)


@part("fit")
def test_steps(solution, draw):
    """Each step starts where the last one ended, and every step is taken."""
    solution.fit.agrees_on([*draw(descent, 4, steps=2), (X, Y, 0.1, 120)], abs=1e-5)


@part("fit", corner=True)
def test_no_steps(solution, draw):
    """With no steps, the weights and the bias stay 0."""
    solution.fit.agrees_on(draw(descent, 3, steps=0))


@part("classify")
def test_new_rows(solution):
    """New rows are standardised like the training rows, and classified by their score."""
    solution.classify.agrees_on(LABELLINGS)


@part("classify", convention=True)
def test_divisor(solution):
    """The standard deviation divides by n, not by n - 1."""
    cases = [(X, Y, column(0.2)), (X, 1 - Y, column(0.1)), (10 * X, Y, column(1, 2, 9))]
    solution.classify.agrees_on([(*case, 0.5, 1) for case in cases])
