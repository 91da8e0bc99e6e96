from fractions import Fraction
from itertools import combinations


def dot(u, v):
    return sum(a * b for a, b in zip(u, v, strict=True))


def turned(matrix):
    return list(zip(*matrix, strict=True))


def expected_payoffs(A, B, x, y):
    return tuple(dot(x, [dot(row, y) for row in matrix]) for matrix in (A, B))


def best_responses(A, B, player, opponent):
    pays = [dot(row, opponent) for row in (turned(B) if player else A)]
    return {action for action, pay in enumerate(pays) if max(pays) - pay <= 1e-6}


def mixed_2x2(A, B):
    for x, y in support_enumeration(A, B):
        if all(x) and all(y):
            return x[0], y[0]
    return None


def solve(rows):
    rows = [[Fraction(entry) for entry in row] for row in rows]
    for k in range(len(rows)):
        pivot = next((r for r in range(k, len(rows)) if rows[r][k]), None)
        if pivot is None:
            return None
        rows[k], rows[pivot] = rows[pivot], rows[k]
        unit = [entry / rows[k][k] for entry in rows[k]]
        rows = [[a - row[k] * b for a, b in zip(row, unit, strict=True)] for row in rows]
        rows[k] = unit
    return [row[-1] for row in rows]


def levelling(payoffs, level, support):
    rows = [[payoffs[i][j] for j in support] + [-1, 0] for i in level]
    solution = solve([*rows, [1] * len(support) + [0, 1]])
    if solution is None or min(solution[:-1]) <= 0:
        return None
    mix = [solution[support.index(j)] if j in support else 0 for j in range(len(payoffs[0]))]
    if any(dot(map(Fraction, row), mix) > solution[-1] for row in payoffs):
        return None
    return [float(chance) for chance in mix]


def support_enumeration(A, B):
    found = []
    for size in range(min(len(A), len(A[0])), 0, -1):
        for columns in combinations(range(len(A[0])), size):
            for rows in combinations(range(len(A)), size):
                y = levelling(A, rows, columns)
                x = y and levelling(turned(B), columns, rows)
                if x:
                    found.append((x, y))
    return found
