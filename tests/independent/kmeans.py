import statistics
from bisect import bisect_right
from itertools import accumulate


def gap(point, centre, power):
    return sum(abs(a - b) ** power for a, b in zip(point, centre, strict=True))


def nearest(X, centres, power):
    return [min((gap(point, c, power), i) for i, c in enumerate(centres)) for point in X]


def moved(X, labels, centres, middle):
    result = []
    for index, centre in enumerate(centres):
        members = [point for point, label in zip(X, labels, strict=True) if label == index]
        result.append([middle(column) for column in zip(*members, strict=True)] or list(centre))
    return result


def settle(X, centres, power, middle):
    after = moved(X, [index for _, index in nearest(X, centres, power)], centres, middle)
    if after == [list(centre) for centre in centres]:
        return after
    return settle(X, after, power, middle)


def assign(X, centres):
    return [index for _, index in nearest(X, centres, 2)]


def cost(X, centres):
    return sum(distance for distance, _ in nearest(X, centres, 2))


def update_centres(X, labels, centres):
    return moved(X, labels, centres, statistics.fmean)


def kmeans(X, centres):
    return settle(X, centres, 2, statistics.fmean)


def seed_probabilities(X, centres):
    total = cost(X, centres)
    return [distance / total for distance, _ in nearest(X, centres, 2)]


def kmeans_plus_plus(X, draws):
    if len(draws) == 1:
        return [list(X[int(draws[0] * len(X))])]
    chosen = kmeans_plus_plus(X, draws[:-1])
    totals = list(accumulate(seed_probabilities(X, chosen)))
    return [*chosen, list(X[bisect_right(totals, draws[-1])])]


def manhattan_cost(X, centres):
    return sum(distance for distance, _ in nearest(X, centres, 1))


def k_median(X, centres):
    return settle(X, centres, 1, statistics.median)


def cost_curve(X, draws):
    return [
        min(cost(X, kmeans(X, kmeans_plus_plus(X, row[: k + 1]))) for row in draws)
        for k in range(len(draws[0]))
    ]


def elbow(costs):
    J = dict(enumerate(costs, 1))
    return min(range(2, len(costs)), key=lambda k: (J[k] - J[k + 1]) / (J[k - 1] - J[k]))
