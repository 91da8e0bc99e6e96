import numpy as np


def cells(mask):
    return set(zip(*np.nonzero(mask), strict=True))


def game_classes(A, B):
    a, b = np.array(A), np.array(B)
    twins = {"zero-sum": -b, "common-payoff": b, "symmetric": b.T}
    return {name for name, twin in twins.items() if np.array_equal(a, twin)}


def dominated(A, B, player, weak=False):
    own = np.array(B).T if player else np.array(A)
    gain = own[:, None] - own[None]
    beats = (gain >= 0).all(2) & (gain > 0).any(2) if weak else (gain > 0).all(2)
    return set(np.flatnonzero(beats.any(0)))


def pure_nash(A, B):
    a, b = np.array(A), np.array(B)
    return cells((a == a.max(0)) & (b == b.max(1, keepdims=True)))


def pareto_optimal(A, B):
    a, b = np.array(A), np.array(B)
    return {
        (i, j)
        for i, j in np.ndindex(a.shape)
        if not ((a >= a[i, j]) & (b >= b[i, j]) & ((a > a[i, j]) | (b > b[i, j]))).any()
    }


def best_welfare(A, B):
    welfare = np.add(A, B)
    return cells(welfare == welfare.max())


def eliminate(A, B):
    def shrink(alive):
        block = np.ix_(*alive)
        for player in (1, 0):
            beaten = dominated(np.array(A)[block], np.array(B)[block], player)
            if beaten:
                del alive[player][max(beaten)]
                return shrink(alive)
        return alive[0][::-1], alive[1][::-1]

    return shrink([list(range(len(A))), list(range(len(A[0])))])
