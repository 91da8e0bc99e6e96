"""AdaBoost with decision stumps."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Labels = NDArray[np.int64]
Stump = tuple[int, float, int]
Model = list[tuple[float, Stump]]


def weighted_error(weights: Array, y: Labels, predictions: Labels) -> float:
    return float(weights @ (predictions != y))


def classifier_weight(error: float) -> float:
    error = max(error, 1e-10)
    return float(np.log((1 - error) / error) / 2)


def update_weights(weights: Array, y: Labels, predictions: Labels, alpha: float) -> Array:
    scaled: Array = weights * np.exp(np.where(predictions == y, -alpha, alpha))
    return scaled / float(scaled.sum())


def thresholds(column: Array) -> Array:
    values = np.unique(column)
    return (values[:-1] + values[1:]) / 2


def stumps(X: Array) -> list[Stump]:
    return [
        (feature, float(threshold), sign)
        for feature, column in enumerate(X.T)
        for threshold in thresholds(column)
        for sign in (1, -1)
    ]


def vote(stump: Stump, X: Array) -> Labels:
    feature, threshold, sign = stump
    return np.where(X[:, feature] < threshold, sign, -sign)


def best_stump(X: Array, y: Labels, weights: Array) -> Stump:
    # Rounded so that the first of equals wins: the public suite finds ties by that.
    return min(stumps(X), key=lambda stump: round(weighted_error(weights, y, vote(stump, X)), 9))


def fit(X: Array, y: Labels, rounds: int) -> Model:
    weights = np.full(len(y), 1 / len(y))
    model = []
    for _ in range(rounds):
        stump = best_stump(X, y, weights)
        predictions = vote(stump, X)
        alpha = classifier_weight(weighted_error(weights, y, predictions))
        weights = update_weights(weights, y, predictions, alpha)
        model.append((alpha, stump))
    return model


def predict(model: Model, X: Array) -> Labels:
    score = sum(alpha * vote(stump, X) for alpha, stump in model)
    return np.where(score > 0, 1, -1)
