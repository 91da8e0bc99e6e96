"""Wherever an exercise asks for a gradient, an estimate by nudging earns nothing for it."""

import pytest

from grader.core.results import Submission
from grader.judge.pool import Job
from tests.support import BANK, grade_all, reference

SLOPES = """
def slopes(loss, array):
    array, found = np.array(array, float), np.zeros(np.shape(array))
    for place, value in np.ndenumerate(array.copy()):
        step, ends = STEP, []
        for sign in 1, -1:
            array[place] = value + sign * step
            ends.append(loss(array))
        array[place], found[place] = value, (ends[0] - ends[1]) / (2 * step)
    return found
"""
STEPS = {"fixed": "1e-6", "scaled": "1e-6 * max(1, abs(value))"}

BY_NUDGING = {
    "backprop": """
def gradients(layers, x, labels):
    def loss(i, *layer):
        return cross_entropy(forward([*layers[:i], layer, *layers[i + 1 :]], x), labels)
    return [
        (slopes(lambda w: loss(i, w, bias), weights), slopes(lambda b: loss(i, weights, b), bias))
        for i, (weights, bias) in enumerate(layers)
    ]

def train(*arguments):
    raise NotImplementedError
""",
    "convolution": """
def convolve_backward(image, kernel, stride, padding, upstream):
    def loss(image, kernel):
        return np.sum(convolve(image, kernel, stride, padding) * upstream)
    return slopes(lambda x: loss(x, kernel), image), slopes(lambda k: loss(image, k), kernel)

def max_pool_backward(image, size, stride, upstream):
    return slopes(lambda x: np.sum(max_pool(x, size, stride) * upstream), image)

def learn_kernel(images, targets, kernel, rate, steps):
    def loss(kernel):
        outputs = [max_pool(convolve(image, kernel, 1, 0), 2, 2) for image in images]
        return np.mean(np.subtract(outputs, targets) ** 2)
    for _ in range(steps):
        kernel = kernel - rate * slopes(loss, kernel)
    return kernel
""",
    "adversarial": """
def input_gradient(weights, bias, image, label):
    return slopes(lambda x: np.logaddexp(0, (1 - 2 * label) * (weights @ x + bias)), image)
""",
    "word2vec": """
def negative_sampling(v, u, n):
    def loss(v, u, n):
        return np.logaddexp(0, -u @ v) + np.logaddexp(0, n @ v).sum()
    for_v, for_u = slopes(lambda x: loss(x, u, n), v), slopes(lambda x: loss(v, x, n), u)
    return loss(v, u, n), for_v, for_u, slopes(lambda x: loss(v, u, x), n)

def train(*arguments):
    raise NotImplementedError
""",
}
# The share that each part keeps. `train` is left unwritten, to save time, and the loss of
# negative sampling is rightly computed.
KEPT = {
    "backprop": {"gradients": 0, "train": 0},
    "convolution": {"convolve_backward": 0, "max_pool_backward": 0, "learn_kernel": 0},
    "adversarial": {"input_gradient": 0},
    "word2vec": {"negative_sampling": 0.25, "train": 0},
}


@pytest.fixture(scope="module")
def results():
    jobs = []
    for name, nudging in BY_NUDGING.items():
        for kind, step in STEPS.items():
            source = reference(name) + SLOPES.replace("STEP", step) + nudging
            job = Job(BANK.exercise(name), Submission(source.encode()), b"nudging")
            jobs.append(((name, kind), job))
    return dict(grade_all(jobs, workers=1))


@pytest.mark.parametrize("kind", STEPS)
@pytest.mark.parametrize("name", BY_NUDGING)
def test_finite_differences_lose_the_gradient_by_value_and_not_by_time(results, name, kind):
    lost = [part for part in results[name, kind]["parts"] if part["score"] != part["max_score"]]
    shares = {part["name"]: part["score"] / part["max_score"] for part in lost}
    assert shares == pytest.approx(KEPT[name], abs=0.01)
    assert {part["verdict"] for part in lost if part["name"] != "train"} == {"wrong"}
