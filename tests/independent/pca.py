import statistics

import numpy as np


def covariance(X):
    columns = X.T.tolist()
    shrink = (len(X) - 1) / len(X)
    return [[statistics.covariance(a, b) * shrink for b in columns] for a in columns]


def principal_axes(X, k):
    _, lengths, axes = np.linalg.svd(X - sum(X) / len(X))
    variances = [length**2 / len(X) for length in lengths] + [0.0] * k
    return variances[:k], [(axes[i] * (-1) ** i).tolist() for i in range(k)]


def project(X, mean, axes):
    size = range(len(mean))
    return [[sum((row[j] - mean[j]) * axis[j] for j in size) for axis in axes] for row in X]


def reconstruct(positions, mean, axes):
    return [
        [mean[j] + sum(row[i] * axes[i][j] for i in range(len(axes))) for j in range(len(mean))]
        for row in positions
    ]


def explained_variance(X, k):
    total = sum(statistics.pvariance(column) for column in X.T.tolist())
    return [variance / total for variance in principal_axes(X, k)[0]]


def compress(X, share, k=1):
    if sum(explained_variance(X, k)) < share:
        return compress(X, share, k + 1)
    mean, axes = sum(X) / len(X), principal_axes(X, k)[1]
    return k, reconstruct(project(X, mean, axes), mean, axes)
