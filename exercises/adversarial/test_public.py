from dataclasses import dataclass, field

import numpy as np

from exercises.shared.case_grid import draw_grid
from grader.testing import as_array, close_to, part

WEIGHTS, BIAS, IMAGE = np.array([2.0, -3.0, 1.0]), -1.5, np.array([1.0, 0.0, 0.5])
# With a weight of this size, any finite-difference step in its pixel is far too large.
HUGE = 1e18


@dataclass
class Classifier:
    """Knows the true class of one image, and counts the queries."""

    weights: list[float]
    bias: float
    queries: int = field(default=0, init=False)

    def confidence(self, image):
        self.queries += 1
        score = as_array(image, (len(self.weights),)) @ self.weights + self.bias
        return float(0.5 + 0.5 * np.tanh(score / 2))


def mixed_weights(rng, size):
    """Whole numbers of both signs, and none is 0."""
    return rng.permutation((-1.0) ** np.arange(size)) * rng.integers(1, 4, size)


def greys(rng, shape):
    """A step of 0.2 or less keeps these between 0 and 1."""
    return rng.integers(3, 8, shape) / 10


def labelled(rng, label, size=2, score=1):
    """The image's score has the sign of `score`."""
    weights, image = mixed_weights(rng, size), greys(rng, size)
    bias = score * rng.integers(5, 20) / 10 - weights @ image
    return weights, round(float(bias), 1), image, label


def steep(rng, label):
    """A black pixel has a huge weight, which leaves the score as it is."""
    weights, bias, image, label = labelled(rng, label)
    return np.append(weights, HUGE), bias, np.append(image, 0.0), label


def perturbation(rng, label, size=2, score=1):
    return *labelled(rng, label, size, score), float(rng.choice([0.05, 0.1, 0.2]))


def with_an_idle_pixel(rng, label):
    weights, bias, image, label, epsilon = perturbation(rng, label)
    return np.append(weights, 0.0), bias, np.append(image, greys(rng, 1)), label, epsilon


def near_the_ends(rng, label):
    """One pixel is pushed below 0, and the other above 1."""
    weights = mixed_weights(rng, 2)
    image = np.where((weights > 0) == label, 0.1, 0.9)
    return (
        weights,
        round(0.5 - float(weights @ image), 1),
        image,
        label,
        int(rng.integers(2, 5)) / 10,
    )


def fragile(rng, reference, size=3, edge=False):
    """An image whose answer flips only if every pixel does most of the harm that it can."""
    weights = mixed_weights(rng, size) / (1 + size // 10)
    image, epsilon = greys(rng, size), float(rng.choice([0.1, 0.2]))
    if edge:
        image[:2] = np.where(weights[:2] > 0, epsilon / 2, 1 - epsilon / 2)
    worst = np.array(reference.fgsm(weights, -float(weights @ image), image, 1, epsilon))
    spare = 0.4 * np.abs(weights * (worst - image)).min()
    return (
        weights.round(3).tolist(),
        round(-float(weights.round(3) @ worst + spare), 3),
        image,
        epsilon,
    )


def check_attacks(solution, cases, check):
    calls = [(Classifier(weights, bias).confidence, *rest) for weights, bias, *rest in cases]
    solution.black_box.satisfies(calls, check)


def check_flip(found, confidence, image, epsilon):
    found = as_array(found, image.shape)
    assert np.abs(found - image).max() <= epsilon + 1e-6, "your largest change to a pixel"
    assert confidence(found) < 0.5, "the confidence in the true class, for your image"


def check_budget(found, confidence, image, epsilon):
    queries = confidence.__self__.queries
    check_flip(found, confidence, image, epsilon)
    assert queries <= 2 * len(image) + 2, "the number of times that you called `confidence`"


def check_range(found, confidence, image, epsilon):
    found = as_array(found, image.shape)
    assert found == found.clip(0, 1), "your image, which must have no pixel below 0 or above 1"
    check_flip(found, confidence, image, epsilon)


def compression(rng, levels, size=3):
    """Pixels near a level, above it and below it, and the two ends of the range."""
    gaps = levels - 1
    offsets = rng.uniform(0.15, 0.4, size)
    inner = rng.integers(gaps, size=size) + np.where(np.arange(size) % 2, offsets, 1 - offsets)
    return np.append((inner / gaps).round(2 if levels < 12 else 4), [0, 1]), levels


def ballot(rng, size=2, copies=3, edge=False):
    """A split vote. Only with `edge` do copies leave the range, and then clipping matters."""
    while True:
        weights, image = mixed_weights(rng, size), greys(rng, size)
        bias = round(float(rng.choice([-0.15, -0.05, 0.05, 0.15]) - weights @ image), 2)
        reach = 9 if edge else 2
        noise = rng.integers(-reach, reach + 1, (copies, size)) / 10
        votes = [
            int(np.sum((image + noise).clip(*ends) @ weights + bias > 0))
            for ends in [(0, 1), (0, None), (None, 1)]
        ]
        if 0 < votes[0] < copies != 2 * votes[0] and (not edge or votes[0] not in votes[1:]):
            unclipped = int(np.sum((image + noise) @ weights + bias > 0))
            if not edge or unclipped != votes[0]:
                return weights, bias, image, noise


def is_rescued(reference, weights, bias, images, labels, epsilon, levels):
    """Whether compression corrects an image that was misclassified from the start."""
    wrong = (images @ weights + bias > 0) != labels
    subset = images[wrong], np.array(labels)[wrong].tolist()
    return wrong.any() and reference.robust_accuracy(weights, bias, *subset, epsilon, levels) > 0


def rescue(rng, reference, size=2, rows=3):
    """An audit in which compression corrects such an image, before or after the perturbation."""
    while True:
        weights, images = mixed_weights(rng, size), rng.choice([0.2, 0.3, 0.7, 0.8], (rows, size))
        bias = round(0.005 - weights.sum().item() / 2, 3)
        labels = rng.integers(2, size=rows).tolist()
        case = weights, bias, images, labels, 0.06, 2
        swapped = reference.robust_accuracy(weights, bias, images.round(), labels, 0.06, None)
        if is_rescued(reference, *case) and swapped == reference.robust_accuracy(*case):
            return case


def audit(rng, reference, levels, size=2, rows=3):
    """Some labels are wrong from the start. No pixel is clipped or halfway between two levels."""
    weights, epsilon = (
        mixed_weights(rng, size),
        float(rng.choice([0.03, 0.06] if size > 2 else [0.06, 0.13])),
    )
    # Scores are whole hundredths or twelfths before the bias, so that none is 0 after it.
    bias = round(0.005 - weights.sum().item() / 2, 3)
    while True:
        images = rng.integers(2, 9, (rows, size)) / 10
        labels = ((images @ weights + bias > 0) ^ (rng.random(rows) < 0.3)).astype(int).tolist()
        case = weights, bias, images, labels, epsilon, levels
        if 0 < reference.robust_accuracy(*case) < 1 and not is_rescued(reference, *case):
            return case


def telling_audit(rng, reference, levels):
    """A small audit that comes out differently if either step is left out, or they are swapped."""
    while True:
        *data, epsilon, _ = case = audit(rng, reference, levels)
        others = [(*data, 0, levels)]
        if levels:
            weights, bias, images, labels = data
            early = reference.compress(images, levels)
            others += [(*data, epsilon, None), (weights, bias, early, labels, epsilon, None)]
        if all(reference.robust_accuracy(*x) != reference.robust_accuracy(*case) for x in others):
            return case


@part("input_gradient")
def test_worked_gradient(solution):
    """The worked example's gradient is −0.269 times the weights."""
    gradient = solution.input_gradient(WEIGHTS, BIAS, IMAGE, 1)
    assert gradient == close_to([-0.538, 0.807, -0.269], abs=1e-3)


@part("input_gradient")
def test_gradients(solution, draw):
    """The gradient is correct for images of either class."""
    cases = draw_grid(draw, labelled, 1, label=[0, 1], score=[-1, 1])
    solution.input_gradient.agrees_on(cases, abs=1e-5)


@part("input_gradient")
def test_steep_gradients(solution, draw):
    """The gradient is exact even where it is too large for finite differences."""
    solution.input_gradient.agrees_on(draw_grid(draw, steep, 2, label=[0, 1]), rel=1e-4, abs=1e-5)


@part("fgsm")
def test_worked_perturbation(solution):
    """In the worked example, every pixel moves by 0.2."""
    assert solution.fgsm(WEIGHTS, BIAS, IMAGE, 1, 0.2) == [0.8, 0.2, 0.3]


@part("fgsm")
def test_perturbations(solution, draw):
    """Every pixel moves by epsilon, in the direction that increases the loss."""
    solution.fgsm.agrees_on(draw_grid(draw, perturbation, 2, label=[0, 1], score=[-1, 1]))


@part("fgsm", corner="clipping")
def test_clipped_perturbation(solution, draw):
    """A perturbed pixel is clipped to the range from 0 to 1."""
    solution.fgsm.agrees_on(draw_grid(draw, near_the_ends, 2, label=[0, 1]))


@part("fgsm", corner=True)
def test_idle_pixel(solution, draw):
    """A pixel whose gradient is 0 does not change."""
    solution.fgsm.agrees_on(draw_grid(draw, with_an_idle_pixel, 2, label=[0, 1]))


@part("black_box")
def test_flip(solution, reference, draw):
    """The predicted class changes, and no pixel moves by more than epsilon."""
    cases = [([2.0, -3.0], 0.9, np.array([0.5, 0.5]), 0.1), *draw(fragile, 4, reference=reference)]
    check_attacks(solution, cases, check_flip)


@part("black_box")
def test_budget(solution, reference, draw):
    """The predicted class changes after at most 2 × pixels + 2 queries."""
    cases = draw_grid(draw, fragile, 1, reference=reference, size=[4, 5, 6])
    check_attacks(solution, cases, check_budget)


@part("black_box", corner="clipping")
def test_image_in_range(solution, reference, draw):
    """A pixel near 0 or 1 does not move past that limit."""
    cases = draw(fragile, 4, reference=reference, size=2, edge=True)
    check_attacks(solution, cases, check_range)


@part("compress")
def test_worked_compression(solution):
    """Three levels restore the worked example's image."""
    assert solution.compress(np.array([0.8, 0.2, 0.3]), 3) == [1, 0, 0.5]


@part("compress")
def test_compression(solution, draw):
    """Each pixel goes to the nearest level, and 0 and 1 are levels."""
    solution.compress.agrees_on(draw_grid(draw, compression, 1, levels=[2, 3, 5, 6]))


@part("vote_share")
def test_votes(solution, draw):
    """The result is the fraction of noisy copies whose score is positive."""
    solution.vote_share.agrees_on(draw_grid(draw, ballot, 2, copies=[3, 4, 5]))


@part("vote_share", corner="clipping")
def test_clipped_copies(solution, draw):
    """A noisy copy is clipped before it votes."""
    solution.vote_share.agrees_on(draw_grid(draw, ballot, 1, copies=[3, 4, 5], edge=True))


@part("robust_accuracy")
def test_worked_audit(solution):
    """The worked example's image is misclassified with no defence, but not with compression."""
    cases = [(WEIGHTS, BIAS, np.array([IMAGE]), [1], 0.2, levels) for levels in (None, 3)]
    solution.robust_accuracy.agrees_on(cases)


@part("robust_accuracy")
def test_undefended(solution, reference, draw):
    """Each image is perturbed using its own label, and all the images count."""
    solution.robust_accuracy.agrees_on(draw(telling_audit, 6, reference=reference, levels=None))


@part("robust_accuracy")
def test_defended(solution, reference, draw):
    """An image is compressed after it is perturbed, and then classified."""
    cases = draw_grid(draw, telling_audit, 3, reference=reference, levels=[3, 5])
    solution.robust_accuracy.agrees_on(cases)


@part("robust_accuracy", corner=True)
def test_rescued_image(solution, reference, draw):
    """An image that starts misclassified counts as correct if compression corrects it."""
    solution.robust_accuracy.agrees_on(draw(rescue, 4, reference=reference))
