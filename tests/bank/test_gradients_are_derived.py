"""Wherever an exercise asks for a gradient, an estimate by nudging earns nothing for it."""

import pytest

from grader.core.results import Submission
from grader.judge.pool import Job
from tests.support import BANK, grade_all, reference

SLOPES = """
def slopes(loss, array, upstream=1):
    array, found = np.array(array, float), np.zeros(np.shape(array))
    largest = np.abs(array).max()
    for place, value in np.ndenumerate(array.copy()):
        step, ends = STEP, []
        for sign in 1, BACK:
            array[place] = value + sign * step
            ends.append(loss(array))
        change = np.sum((ends[0] - ends[1]) * upstream)
        array[place], found[place] = value, change / ((1 - BACK) * step)
    return found
"""
# Each is (the step, where the other end lies): -1 for a central difference, 0 for a forward one.
STEPS = {
    "fixed": ("1e-6", -1),
    "one": ("1", 0),
    "scaled": ("1e-6 * max(1, abs(value))", -1),
    "scaled by the largest": ("1e-6 * max(1, largest)", -1),
    "forward and coarse": ("1e-4 * max(1, largest)", 0),
}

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


# Subtracting the feature maps first loses less to rounding than subtracting the losses.
BY_FEATURE_MAPS = """
def convolve_backward(image, kernel, stride, padding, upstream):
    return (
        slopes(lambda x: convolve(x, kernel, stride, padding), image, upstream),
        slopes(lambda k: convolve(image, k, stride, padding), kernel, upstream),
    )
"""
EXACT = {
    "Fourier transform": """
def convolve_backward(image, kernel, stride, padding, upstream):
    padded = np.pad(image, padding)
    spread = np.zeros(padded.shape)
    spread[: len(upstream) * stride : stride, : upstream.shape[1] * stride : stride] = upstream
    waves = np.fft.rfft2(spread)
    d_padded = np.fft.irfft2(waves * np.fft.rfft2(kernel, padded.shape), padded.shape)
    d_kernel = np.fft.irfft2(waves.conj() * np.fft.rfft2(padded), padded.shape)
    d_image = d_padded[padding : padding + len(image), padding : padding + image.shape[1]]
    return d_image, d_kernel[: len(kernel), : kernel.shape[1]]
""",
    "float32": """
def convolve_backward(image, kernel, stride, padding, upstream, backward=convolve_backward):
    return backward(np.float32(image), np.float32(kernel), stride, padding, np.float32(upstream))
""",
}


def slopes_by(kind):
    step, back = STEPS[kind]
    return SLOPES.replace("STEP", step).replace("BACK", str(back))


def backward_scores(code):
    """The scores of `convolve_backward` on several seeds."""
    submission = Submission((reference("convolution") + code).encode())
    jobs = [(n, Job(BANK.exercise("convolution"), submission, b"seed %d" % n)) for n in range(3)]
    parts = (part for _, result in grade_all(jobs, workers=1) for part in result["parts"])
    return {part["score"] for part in parts if part["name"] == "convolve_backward"}


@pytest.fixture(scope="module")
def results():
    jobs = []
    for name, nudging in BY_NUDGING.items():
        for kind in STEPS:
            source = reference(name) + slopes_by(kind) + nudging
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


@pytest.mark.parametrize("kind", STEPS)
def test_differences_of_feature_maps_earn_nothing(kind):
    assert backward_scores(slopes_by(kind) + BY_FEATURE_MAPS) == {0}


@pytest.mark.parametrize("method", EXACT)
def test_an_exact_backward_pass_survives_the_huge_numbers(method):
    assert backward_scores(EXACT[method]) == {2.5}
