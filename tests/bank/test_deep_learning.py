"""Deep learning and safety references against finite differences, SciPy and brute force."""

import math
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import ndimage, signal, special
from scipy.optimize import approx_fprime
from sklearn.metrics import log_loss

from exercises.adversarial import test_public as images
from exercises.backprop import test_public as networks
from exercises.convolution import test_public as filters
from exercises.language_model import test_public as texts
from exercises.word2vec import test_public as words
from reference.adversarial import solution as adversarial
from reference.backprop import solution as backprop
from reference.convolution import solution as convolution
from reference.language_model import solution as language_model
from reference.watermark import solution as watermark
from reference.word2vec import solution as word2vec


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def assert_gradients(gradients, loss, arrays, *rest):
    """Each gradient is the slope of `loss(*arrays, *rest)` in the array at its position."""
    assert len(gradients) == len(arrays)
    for index, array in enumerate(arrays):

        def nudged(flat, index=index, shape=array.shape):
            return loss(*arrays[:index], flat.reshape(shape), *arrays[index + 1 :], *rest)

        expected = approx_fprime(array.ravel(), nudged).reshape(array.shape)
        assert_allclose(gradients[index], expected, atol=1e-4, strict=True)


def test_backpropagation_matches_finite_differences(rng):
    def loss(*arguments):
        *arrays, x, labels = arguments
        layers = list(zip(arrays[::2], arrays[1::2], strict=True))
        return backprop.cross_entropy(backprop.forward(layers, x), labels)

    for sizes in (4, 3), (3, 5, 2), (2, 4, 5, 3):
        layers, x, labels = networks.batch(rng, sizes, examples=4)
        gradients = backprop.gradients(layers, x, labels)
        assert_gradients(sum(gradients, ()), loss, sum(layers, ()), x, labels)
        logits = backprop.forward(layers, x)
        expected = log_loss(labels, special.softmax(logits, axis=1), labels=range(logits.shape[1]))
        assert backprop.cross_entropy(logits, labels) == pytest.approx(expected)


@pytest.mark.parametrize(("stride", "padding"), [(1, 0), (1, 1), (2, 0), (2, 1), (3, 2)])
def test_convolution_matches_scipy_and_finite_differences(rng, stride, padding):
    image, kernel = rng.normal(size=(7, 6)), rng.normal(size=(3, 2))
    upstream = rng.normal(size=convolution.convolve(image, kernel, stride, padding).shape)
    case = image, kernel, stride, padding, upstream

    def correlate(image, kernel):
        return signal.correlate2d(np.pad(image, padding), kernel, "valid")[::stride, ::stride]

    found = convolution.convolve(*case[:-1])
    assert_allclose(found, correlate(image, kernel), atol=1e-12, strict=True)
    assert len(found) == convolution.output_size(len(image), len(kernel), stride, padding)
    gradients = convolution.convolve_backward(*case)
    assert_gradients(gradients, lambda *a: np.sum(correlate(*a) * upstream), (image, kernel))


@pytest.mark.parametrize("stride", [1, 2, 3])
def test_pooling_matches_scipy_and_finite_differences(rng, stride):
    image, *_, upstream = case = filters.pooling_back(rng, convolution, ((8, 7), 3, stride))

    def pool(image):
        return ndimage.maximum_filter(image, 3)[1:-1:stride, 1:-1:stride]

    assert_allclose(convolution.max_pool(image, 3, stride), pool(image), strict=True)
    gradient = convolution.max_pool_backward(*case)
    assert_gradients([gradient], lambda x: np.sum(pool(x) * upstream), [image])


def test_a_kernel_step_follows_the_mean_squared_error(rng):
    pictures, targets, kernel, *_ = filters.lesson(rng, convolution, 1, 2, (1, 2), (2, 2))

    def loss(kernel):
        maps = [signal.correlate2d(picture, kernel, "valid") for picture in pictures]
        return np.mean((np.array([convolution.max_pool(m, 2, 2) for m in maps]) - targets) ** 2)

    stepped = convolution.learn_kernel(pictures, targets, kernel, 1.0, 1)
    assert_gradients([kernel - stepped], loss, [kernel])


@pytest.mark.parametrize("n", [1, 2, 3])
def test_perplexity_matches_an_exact_product_of_counted_fractions(rng, n):
    train, test, *_ = texts.experiment(rng, n, tested=4, unknown=2, sentences=20)
    known = {word for sentence in train for word in sentence}

    def predictions(sentences):
        for sentence in sentences:
            context = ["<s>"] * (n - 1)
            for word in [*(w if w in known else "<unk>" for w in sentence), "</s>"]:
                yield context, word
                context = [*context, word][1:]

    seen, k = list(predictions(train)), Fraction(1, 2)
    contexts = [context for context, _ in seen]
    chances = [
        (seen.count(pair) + k) / (contexts.count(pair[0]) + k * (len(known) + 2))
        for pair in predictions(test)
    ]
    expected = math.prod(chances) ** (-1 / len(chances))
    assert language_model.evaluate(train, test, n, 0.5) == pytest.approx(expected)


def test_negative_sampling_matches_finite_differences(rng):
    def loss(centre, context, negatives):
        return -special.log_expit([context @ centre, *(-negatives @ centre)]).sum()

    for _ in range(5):
        case = words.sample(rng, 4)
        found, *gradients = word2vec.negative_sampling(*case)
        assert found == pytest.approx(loss(*case))
        assert_gradients(gradients, loss, case)
        inputs, outputs, examples, _ = words.repeated_row(rng, "context", dimensions=2)
        stepped = word2vec.train(inputs, outputs, examples, 1.0)
        moves = inputs - stepped[0], outputs - stepped[1]
        arrays = inputs, outputs
        assert_gradients(moves, lambda i, o, v, u, n: loss(i[v], o[u], o[n]), arrays, *examples[0])


def test_huffman_codes_are_as_short_as_krafts_inequality_allows(rng):
    lengths = np.array(list(product(range(1, 6), repeat=6)))
    possible = lengths[(0.5**lengths).sum(axis=1) <= 1]
    for _ in range(20):
        counts = dict(zip("abcdef", (rng.integers(1, 9, size=6) ** 2).tolist(), strict=True))
        codes = word2vec.huffman_codes(counts)
        words.check_codes(word2vec, codes, counts)
        total = sum(count * len(codes[word]) for word, count in counts.items())
        assert total == (possible @ list(counts.values())).min()


def test_perturbations_follow_the_loss_and_find_the_worst_corner(rng):
    def loss(image, weights, bias, label):
        return -special.log_expit((2 * label - 1) * (image @ weights + bias))

    corners = np.array(list(product([-1, 1], repeat=5)))
    for number in range(10):
        weights, bias, _, label, epsilon = images.perturbation(rng, number % 2, 5)
        image = rng.random(5)
        case = weights, bias, image, label, epsilon
        model = weights, bias, label
        assert_gradients([adversarial.input_gradient(*case[:-1])], loss, [image], *model)
        worst = loss((image + epsilon * corners).clip(0, 1), *model).max()
        assert loss(adversarial.fgsm(*case), *model) == pytest.approx(worst)
        found = adversarial.black_box(lambda x, m=model: np.exp(-loss(x, *m)), image, epsilon)
        assert loss(found, *model) == pytest.approx(worst)


def test_the_watermark_is_a_matrix_of_carriers_and_survives_noise(rng):
    pixels, bits = rng.integers(90, 160, 4001), rng.integers(2, size=12)
    key = rng.choice([-1, 1], 4001)
    carriers = np.eye(12, dtype=int)[np.arange(4001) % 12] * key[:, None]
    marked = watermark.embed(pixels.tolist(), bits.tolist(), key.tolist(), 6)
    assert marked == (pixels + 6 * carriers @ (2 * bits - 1)).tolist()
    noisy = rng.normal(marked, 12).astype(int).tolist()
    assert watermark.extract(noisy, key.tolist(), 12) == bits.tolist()
    unmarked = (pixels - pixels.mean()) @ carriers > 0
    assert watermark.extract(pixels.tolist(), key.tolist(), 12) == unmarked.tolist()
