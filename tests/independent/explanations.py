import math
import statistics

import numpy as np


def permutation_importance(model, X, y, orders):
    def error(rows):
        return math.dist(model(np.array(rows)), y) ** 2 / len(y)

    def shuffled(j, order):
        return [[*row[:j], X[i, j], *row[j + 1 :]] for row, i in zip(X, order, strict=True)]

    return [
        statistics.fmean(error(shuffled(j, order)) - error(X) for order in orders)
        for j in range(X.shape[1])
    ]


def proximity(samples, x, width):
    return [math.exp(-((math.dist(z, x) / width) ** 2) / 2) for z in samples]


def surrogate(samples, x, outputs, weights):
    left, right = 0, 0
    for z, output, weight in zip(samples, outputs, weights, strict=True):
        row = np.array([1, *(z - x)])
        left = left + weight * np.outer(row, row)
        right = right + weight * output * row
    b, *slopes = np.linalg.inv(left) @ right
    return slopes, b


def fidelity(outputs, fitted, weights):
    mean = statistics.fmean(outputs, weights)
    missed = spread = 0.0
    for f, g, w in zip(outputs, fitted, weights, strict=True):
        missed += w * (f - g) ** 2
        spread += w * (f - mean) ** 2
    return (spread - missed) / spread


def explain(model, x, noise, width):
    samples = [x + width * draw for draw in noise]
    outputs = [model(np.array([z]))[0] for z in samples]
    weights = proximity(samples, x, width)
    slopes, b = surrogate(samples, x, outputs, weights)
    return slopes, fidelity(outputs, [b + np.dot(slopes, z - x) for z in samples], weights)
