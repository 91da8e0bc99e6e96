import math
import statistics
from collections import Counter


class Classifier:
    def __init__(self, k):
        self.k = k

    def fit(self, X, y):
        columns = list(zip(*X.tolist(), strict=True))
        self.mean = [statistics.fmean(column) for column in columns]
        self.scale = [statistics.pstdev(column) or 1 for column in columns]
        self.points = [self._standard(row) for row in X]
        self.labels = list(y)
        return self

    def _standard(self, row):
        return [(v - m) / s for v, m, s in zip(row, self.mean, self.scale, strict=True)]

    def neighbours(self, x):
        z = self._standard(x)
        ranked = sorted((math.dist(z, point), row) for row, point in enumerate(self.points))
        return tuple(row for _, row in ranked[: self.k])

    def predict(self, X):
        tallies = [Counter(self.labels[row] for row in self.neighbours(x)) for x in X]
        return [tally.most_common(1)[0][0] for tally in tallies]

    def score(self, X, y):
        return sum(a == b for a, b in zip(self.predict(X), y, strict=True)) / len(y)
