import math


def neighbours(X, point, eps):
    found = set()
    for other in range(len(X)):
        total = 0.0
        for j in range(len(X[point])):
            total += (X[point][j] - X[other][j]) ** 2
        if math.sqrt(total) <= eps:
            found.add(other)
    return found


def is_core(X, point, eps, m):
    return len(neighbours(X, point, eps)) >= m


def core_points(X, eps, m):
    return {point for point in range(len(X)) if is_core(X, point, eps, m)}


def reachable(X, start, eps, m):
    seen = set()

    def visit(point):
        seen.add(point)
        if is_core(X, point, eps, m):
            for other in neighbours(X, point, eps):
                if other not in seen:
                    visit(other)

    visit(start)
    return seen


def dbscan(X, eps, m):
    labels = [-1] * len(X)
    for point in reversed(range(len(X))):
        if is_core(X, point, eps, m) and labels[point] == -1:
            for member in reachable(X, point, eps, m):
                labels[member] = point
    return labels
