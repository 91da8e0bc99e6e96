import math
import statistics


def score(weights, bias, row):
    total = bias
    for j in range(len(row)):
        total += weights[j] * row[j]
    return total


def sigmoid(z):
    return [(1 + math.tanh(value / 2)) / 2 for value in z]


def logistic_loss(weights, bias, X, y):
    total = 0.0
    for row, label in zip(X, y, strict=True):
        z = score(weights, bias, row)
        total += max(z, 0) + math.log(1 + math.exp(-abs(z))) - label * z
    return total / len(y)


def gradient(weights, bias, X, y):
    chances = sigmoid([score(weights, bias, row) for row in X])
    by_weight, by_bias = [0.0] * len(weights), 0.0
    for i in range(len(y)):
        residual = (chances[i] - y[i]) / len(y)
        by_bias += residual
        for j in range(len(weights)):
            by_weight[j] += residual * X[i][j]
    return by_weight, by_bias


def fit(X, y, rate, steps):
    weights, bias = [0] * len(X[0]), 0
    for _ in range(steps):
        by_weight, by_bias = gradient(weights, bias, X, y)
        weights = [w - rate * slope for w, slope in zip(weights, by_weight, strict=True)]
        bias -= rate * by_bias
    return weights, bias


def classify(X, y, unseen, rate, steps):
    scales = [(statistics.fmean(column), statistics.pstdev(column)) for column in X.T.tolist()]

    def standard(row):
        return [(value - mean) / sd for value, (mean, sd) in zip(row, scales, strict=True)]

    weights, bias = fit([standard(row) for row in X], y, rate, steps)
    return [int(score(weights, bias, standard(row)) > 0) for row in unseen]
