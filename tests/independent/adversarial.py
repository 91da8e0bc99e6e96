import math

import numpy as np


def score(weights, bias, image):
    return bias + sum(w * x for w, x in zip(weights, image, strict=True))


def clip(pixel):
    return sorted([0.0, pixel, 1.0])[1]


def input_gradient(weights, bias, image, label):
    p = (1 + math.tanh(score(weights, bias, image) / 2)) / 2
    return np.array([(p - label) * w for w in weights])


def fgsm(weights, bias, image, label, epsilon):
    for i, slope in enumerate(input_gradient(weights, bias, image.copy(), label)):
        if slope:
            image[i] = clip(image[i] + math.copysign(epsilon, slope))
    return image


def black_box(confidence, image, epsilon):
    # The score is linear, so each pixel can be probed on the unchanged image.
    result = image.copy()
    for i in reversed(range(len(image))):
        trials = []
        for value in (clip(image[i] - epsilon), clip(image[i] + epsilon)):
            probe = image.copy()
            probe[i] = value
            trials.append((confidence(probe), value))
        result[i] = min(trials)[1]
    return result


def compress(image, levels):
    values = [level / (levels - 1) for level in range(levels)]
    return np.array([min((abs(value - pixel), value) for value in values)[1] for pixel in image])


def vote_share(weights, bias, image, noise):
    votes = 0
    for row in noise:
        votes += score(weights, bias, [clip(image[i] + row[i]) for i in range(len(row))]) > 0
    return votes / len(noise)


def robust_accuracy(weights, bias, images, labels, epsilon, levels):
    wrong = 0
    for image, label in zip(images, labels, strict=True):
        changed = fgsm(weights, bias, image, label, epsilon)
        if levels is not None:
            changed = compress(changed, levels)
        wrong += (score(weights, bias, changed) > 0) != label
    return 1 - wrong / len(labels)
