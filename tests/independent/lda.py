import math

import numpy as np


def class_means(X, y):
    return [sum(X[y == c]) / list(y).count(c) for c in range(max(y) + 1)]


def scatter(rows):
    size = range(len(rows[0]))
    return [[sum(row[i] * row[j] for row in rows) for j in size] for i in size]


def within_scatter(X, y):
    means = class_means(X, y)
    return scatter([row - means[c] for row, c in zip(X, y, strict=True)])


def between_scatter(X, y):
    means, overall = class_means(X, y), sum(X) / len(X)
    return scatter([means[c] - overall for c in y])


def ridged(X, y, ridge):
    return within_scatter(X, y) + ridge * np.eye(X.shape[1])


def fisher_direction(X, y, ridge):
    return fisher_directions(X, y, 1, ridge)[0]


def fisher_directions(X, y, k, ridge):
    values, vectors = np.linalg.eig(np.linalg.inv(ridged(X, y, ridge)) @ between_scatter(X, y))
    order = sorted(range(len(values)), key=lambda i: -values[i].real)
    return [
        (vectors[:, i].real * (-100) ** (rank - 1)).tolist() for rank, i in enumerate(order[:k])
    ]


def classify(X, y, unseen, ridge):
    S = ridged(X, y, ridge)
    directions = np.array(fisher_directions(X, y, max(y), ridge))
    W = np.array([w / math.sqrt(w @ S @ w) for w in directions])
    means = [W @ mean for mean in class_means(X, y)]
    return [min(range(len(means)), key=lambda c: math.dist(W @ row, means[c])) for row in unseen]
