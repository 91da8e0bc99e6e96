import math
import statistics


def solve(rows):
    if not rows:
        return []
    pivot, *others = sorted(rows, key=lambda row: -abs(row[0]))
    rest = solve(
        [[a - row[0] / pivot[0] * p for a, p in zip(row, pivot, strict=True)][1:] for row in others]
    )
    known = sum(a * value for a, value in zip(pivot[1:-1], rest, strict=True))
    return [(pivot[-1] - known) / pivot[0], *rest]


def fit_line(x, y):
    mean_x, mean_y = statistics.fmean(x), statistics.fmean(y)
    together = sum((a - mean_x) * (b - mean_y) for a, b in zip(x, y, strict=True))
    slope = together / sum((a - mean_x) ** 2 for a in x)
    return slope, mean_y - slope * mean_x


def predict(line, x):
    return [line[1] + line[0] * value for value in x]


def mean_squared_error(y, predictions):
    return math.dist(y, predictions) ** 2 / len(y)


def fit_linear(X, y):
    rows = [[1.0, *row, target] for row, target in zip(X, y, strict=True)]
    size = len(rows[0])
    intercept, *weights = solve(
        [[sum(row[i] * row[j] for row in rows) for j in range(size)] for i in range(size - 1)]
    )
    return weights, intercept


def forecast(years, values, future):
    def features(year):
        t = year - math.floor(years[0])
        return [math.cos(math.tau * t), math.sin(math.tau * t), t * t, t]

    weights, intercept = fit_linear([features(year) for year in years], values)
    return [
        intercept + sum(w * value for w, value in zip(weights, features(year), strict=True))
        for year in future
    ]
