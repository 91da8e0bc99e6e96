from dataclasses import dataclass, field

import numpy as np

from grader.testing import as_array, close_to, part

WEIGHTS, BIAS, IMAGE = np.array([2.0, -3.0, 1.0]), -1.5, np.array([1.0, 0.0, 0.5])


@dataclass
class Classifier:
    """Knows the true class of one image, and counts the questions that it is asked."""

    weights: list[float]
    bias: float
    questions: int = field(default=0, init=False)

    def confidence(self, image):
        self.questions += 1
        score = as_array(image, (len(self.weights),)) @ self.weights + self.bias
        return float(0.5 + 0.5 * np.tanh(score / 2))


def pixels(rng, shape):
    """Odd thousandths: never halfway between two levels, even after a step of whole hundredths."""
    return (rng.integers(100, size=shape) * 10 + 3) / 1000


def labelled(rng, size=4):
    weights, image = rng.normal(size=size).round(2), pixels(rng, size)
    weights[rng.integers(size)] = 0
    return (
        weights,
        round(float(rng.uniform(-3, 3) - weights @ image), 2),
        image,
        int(rng.integers(2)),
    )


def perturbation(rng, size=4):
    return *labelled(rng, size), round(rng.uniform(0.05, 0.4), 2)


def fragile(rng, reference, size=5):
    """An image whose answer flips only when most of the possible harm is done."""
    weights = (rng.uniform(0.3, 1, size) * rng.choice([-1, 1], size)).round(2)
    image, epsilon = pixels(rng, size), round(rng.uniform(0.08, 0.2), 2)
    worst = np.array(reference.fgsm(weights, -float(weights @ image), image, 1, epsilon))
    bias = round(-float(weights @ (0.85 * worst + 0.15 * image)), 3)
    return weights.tolist(), bias, image, epsilon


def check_black_box(solution, weights, bias, image, epsilon):
    classifier = Classifier(weights, bias)
    found = as_array(solution.black_box(classifier.confidence, image, epsilon), image.shape)
    in_budget = classifier.questions <= 2 * len(image) + 2
    assert in_budget, "ask at most 2 × pixels + 2 questions"
    close = bool(np.abs(found - image).max() <= epsilon + 1e-6)
    assert close, "no pixel may move by more than epsilon"
    in_range = bool(found.min() >= -1e-6 and found.max() <= 1 + 1e-6)
    assert in_range, "pixels must stay between 0 and 1"
    flipped = classifier.confidence(found) < 0.5
    assert flipped, "the confidence in the true class must fall below 0.5"


def compression(rng, size=5):
    return pixels(rng, size), int(rng.choice([2, 3, 5, 6]))


def ballot(rng, size=3, copies=5):
    while True:
        weights, _, image, _ = labelled(rng, size)
        bias = round(float(rng.normal(0, 0.2) - weights @ image), 2)
        noise = rng.normal(0, 0.5, size=(copies, size)).round(2)
        if np.abs((image + noise).clip(0, 1) @ weights + bias).min() > 1e-3:
            return weights, bias, image, noise


def audit(rng, reference, levels, size=4, rows=8):
    """Noisy copies of two patterns, with no perturbed score near 0."""
    pattern = rng.permutation(np.arange(size) % 2)
    weights = ((2 * pattern - 1) * rng.uniform(2, 8, size) / size).round(2)
    bias, epsilon = round(-weights.sum().item() / 2, 2), round(rng.uniform(0.1, 0.2), 2)
    images, labels = [], []
    while len(images) < rows:
        label = int(rng.integers(2))
        image = 0.5 + (2 * label - 1) * (2 * pattern - 1) * rng.uniform(-0.05, 0.4)
        image = (image + rng.normal(0, 0.1, size)).clip(0, 0.99).round(2) + 0.003
        seen = reference.fgsm(weights, bias, image, label, epsilon)
        if abs(weights @ (reference.compress(seen, levels) if levels else seen) + bias) > 1e-3:
            images.append(image.round(3))
            labels.append(label)
    return weights, bias, np.array(images), labels, epsilon, levels


@part("input_gradient")
def test_slopes(solution, draw):
    """The worked example's slope, and random images of both classes."""
    slope = solution.input_gradient(WEIGHTS, BIAS, IMAGE, 1)
    assert slope == close_to([-0.538, 0.807, -0.269], abs=1e-3)
    solution.input_gradient.agrees_on(draw(labelled, 6), abs=1e-5)


@part("fgsm")
def test_white_box(solution, draw):
    """The worked example, a step that needs clipping, and random images."""
    assert solution.fgsm(WEIGHTS, BIAS, IMAGE, 1, 0.2) == [0.8, 0.2, 0.3]
    solution.fgsm.agrees_on([(WEIGHTS, BIAS, IMAGE, 0, 0.2), *draw(perturbation, 6)])


@part("black_box")
def test_black_box(solution, reference, draw):
    """The answer flips, within the limits on change and on questions."""
    check_black_box(solution, [2.0, -3.0, 1.0], BIAS, IMAGE, 0.2)
    check_black_box(solution, [-1.0, 1.0, 1.0], 0.65, np.array([0.95, 0.05, 0.5]), 0.2)
    for case in draw(fragile, 5, reference=reference):
        check_black_box(solution, *case)


@part("defences")
def test_compression(solution, draw):
    """The worked example is restored. Then random images."""
    assert solution.compress(np.array([0.8, 0.2, 0.3]), 3) == [1, 0, 0.5]
    solution.compress.agrees_on(draw(compression, 5))


@part("defences")
def test_votes(solution, draw):
    """Random images and noise."""
    solution.vote_share.agrees_on(draw(ballot, 8))


@part("robust_accuracy")
def test_audits(solution, reference, draw):
    """The worked example fails undefended and survives compression. Then random sets of images."""
    cases = [(WEIGHTS, BIAS, np.array([IMAGE]), [1], 0.2, levels) for levels in (None, 3)]
    for levels in None, 2, 3:
        cases += draw(audit, 2, reference=reference, levels=levels)
    solution.robust_accuracy.agrees_on(cases)
