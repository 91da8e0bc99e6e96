import math
from itertools import combinations


def linkage(D, a, b, method):
    gaps = sorted(D[i][j] for i in a for j in b)
    return {"single": gaps[0], "complete": gaps[-1], "average": sum(gaps) / len(gaps)}[method]


def agglomerate(D, method):
    def merges(clusters):
        if len(clusters) == 1:
            return []
        a, b = min(combinations(clusters, 2), key=lambda pair: linkage(D, *pair, method))
        rest = [group for group in clusters if group not in (a, b)]
        return [(a, b, linkage(D, a, b, method)), *merges([a | b, *rest])]

    return merges([{point} for point in reversed(range(len(D)))])


def flat_cut(merges, k):
    labels = [0] * (len(merges) + 1)
    for label, (side, _, _) in enumerate(merges[::-1][: k - 1], 1):
        for point in side:
            labels[point] = 10 * label
    return labels


def sparsity(W, side):
    other = set(range(len(W))) - side
    return sum(W[i, j] for i in side for j in other) / min(len(side), len(other))


def sparsest_cut(W):
    n = len(W)
    sides = [{i for i in range(n) if mask >> i & 1} for mask in range(1, 2**n - 1, 2)]
    return min(sides, key=lambda side: sparsity(W, side))


def cluster(X, k, method):
    return flat_cut(agglomerate([[math.dist(p, q) for q in X] for p in X], method), k)
