from itertools import pairwise

import numpy as np

from grader.testing import as_array, close_to, part

TINY = [(np.array([[0.5]]), np.zeros(1)), (np.array([[1.0, -1.0]]), np.zeros(2))]
ONE, CLASS_0 = np.array([[1.0]]), np.array([0])
FAINT = 1e-20
XOR = np.array([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]]), np.array([0, 1, 1, 0])
XOR_START = [
    (np.array([[0.9, -0.7, 0.4], [0.8, -1.1, -0.6]]), np.array([-0.2, 0.9, 0.1])),
    (np.array([[0.3, -0.2], [-0.4, 0.5], [0.1, 0.2]]), np.zeros(2)),
]


def network(rng, sizes):
    return [
        (
            rng.normal(0, inputs**-0.5, (inputs, outputs)).round(2),
            rng.normal(0, 0.5, outputs).round(2),
        )
        for inputs, outputs in pairwise(sizes)
    ]


def batch(rng, depth, widest=3):
    sizes = rng.integers(2, widest + 1, size=depth + 1)
    x = rng.normal(size=(rng.integers(2, 5), sizes[0])).round(2)
    return network(rng, sizes), x, rng.integers(sizes[-1], size=len(x))


def batches(draw, count, **options):
    return [case for depth in (1, 2, 3) for case in draw(batch, count, depth=depth, **options)]


def faint(rng, depth):
    """The last weights are so small that no nudge to an earlier layer changes the loss."""
    (*earlier, (weights, bias)), x, labels = batch(rng, depth)
    return [*earlier, (weights * FAINT, bias)], x, labels


def first_layer(gradients):
    return gradients[0]


def scored(rng, scale=2):
    logits = rng.normal(0, scale, size=rng.integers(2, 5, size=2)).round(2)
    return logits, rng.integers(logits.shape[1], size=len(logits))


def lesson(rng, depth=2):
    return *batch(rng, depth), round(rng.uniform(0.05, 0.4), 2), int(rng.integers(2, 6))


@part("forward")
def test_tiny_logits(solution):
    """The worked example's logits."""
    assert solution.forward(TINY, ONE) == close_to([[0.4621, -0.4621]], abs=1e-4)


@part("forward")
def test_random_logits(solution, draw):
    """Random networks of one, two and three layers."""
    solution.forward.agrees_on([case[:2] for case in batches(draw, 2)], abs=1e-5)


@part("cross_entropy")
def test_tiny_loss(solution):
    """The worked example's loss."""
    loss = solution.cross_entropy(np.array([[0.4621, -0.4621]]), CLASS_0)
    assert loss == close_to(0.3342, abs=1e-4)


@part("cross_entropy")
def test_random_losses(solution, draw):
    """Random logits, and logits in the thousands."""
    huge = np.array([[1000.0, 3000.0], [-2000.0, -2001.0]]), np.array([0, 1])
    solution.cross_entropy.agrees_on([*draw(scored, 5), huge], abs=1e-5)


@part("gradients")
def test_tiny_gradients(solution):
    """The worked example's gradients."""
    expected = [([[-0.4469]], [-0.4469]), ([[-0.1313, 0.1313]], [-0.2841, 0.2841])]
    assert solution.gradients(TINY, ONE, CLASS_0) == close_to(expected, abs=1e-4)


@part("gradients")
def test_random_gradients(solution, draw):
    """Random networks of one, two and three layers."""
    solution.gradients.agrees_on(batches(draw, 2), abs=1e-5)


@part("gradients")
def test_faint_gradients(solution, draw):
    """The first layer's slopes are right even when they are near 1e-20."""
    solution.gradients.agrees_on(draw(faint, 3, depth=2), view=first_layer, abs=1e-5 * FAINT)


@part("train")
def test_a_few_steps(solution, draw):
    """No steps, and a few steps on random networks."""
    solution.train.agrees_on([(TINY, ONE, CLASS_0, 0.5, 0), *draw(lesson, 3)], abs=1e-4)


@part("train")
def test_xor(solution):
    """After 200 steps the network knows XOR."""
    learned = solution.train(XOR_START, *XOR, 0.5, 200)
    logits = as_array(solution.forward(learned, XOR[0]), (4, 2))
    assert logits.argmax(axis=1).tolist() == [0, 1, 1, 0], "the larger logit must give XOR"
