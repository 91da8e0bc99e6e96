import math
from itertools import pairwise


def vote(stump, row):
    feature, threshold, sign = stump
    return sign if row[feature] < threshold else -sign


def weighted_error(weights, y, predictions):
    return sum(w for w, label, guess in zip(weights, y, predictions, strict=True) if label != guess)


def classifier_weight(error):
    return math.atanh(1 - 2 * max(error, 1e-10))


def update_weights(weights, y, predictions, alpha):
    raw = [
        w * math.exp(-alpha if label == guess else alpha)
        for w, label, guess in zip(weights, y, predictions, strict=True)
    ]
    total = sum(raw)
    return [w / total for w in raw]


def best_stump(X, y, weights):
    best, least = None, math.inf
    for feature in range(X.shape[1]):
        for low, high in pairwise(sorted(set(X[:, feature]))):
            threshold = (low + high) / 2
            for sign in (-1, 1):
                error = 0.0
                for i in range(len(X)):
                    guess = sign if X[i, feature] < threshold else -sign
                    if guess != y[i]:
                        error += weights[i]
                if error <= least:
                    best, least = (feature, threshold, sign), error
    return best


def fit(X, y, rounds):
    weights = [1 / len(X)] * len(X)
    model = []
    while len(model) < rounds:
        stump = best_stump(X, y, weights)
        guesses = [vote(stump, row) for row in X]
        error = weighted_error(weights, y, guesses)
        alpha = classifier_weight(error)
        model.append((alpha, stump))
        if error == 0 or error >= 0.5 - 1e-9:
            break
        weights = update_weights(weights, y, guesses, alpha)
    return model


def predict(model, X):
    return [1 if sum(alpha * vote(stump, row) for alpha, stump in model) > 0 else -1 for row in X]
