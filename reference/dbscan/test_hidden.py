import numpy as np

from exercises.dbscan.test_public import (
    BRIDGE,
    LINE,
    TINY,
    grid,
    is_clustering,
    one_core,
    one_point,
)
from exercises.shared.datasets import rings
from grader.testing import part


def bridged(rng):
    """Two clusters that share a border point, shuffled among stray points, and one core point."""
    X = np.vstack([BRIDGE, rng.integers(14, 30, size=(5, 1))]) + rng.integers(20)
    order = rng.permutation(len(X))
    return X[order], order.tolist().index(2), 2.0, 4


def two_rings(rng, reference):
    """Few enough points for plain loops. Each ring is one cluster, and there is some noise."""
    # Between points with two decimals, no distance comes within 1e-5 of this ε.
    eps, m = 0.805, 4
    while True:
        X = rings(rng, 110, 10)
        labels, radii = np.array(reference.dbscan(X, eps, m)), np.hypot(*X.T)
        inner, outer = (set(labels[abs(radii - radius) < 0.2]) for radius in (1, 2.5))
        if len(inner) == len(outer) == 1 and len({*inner, *outer, -1}) == 3 and -1 in labels:
            return X, eps, m


@part("neighbours")
def test_fresh_neighbourhoods(solution, draw):
    """Fresh points in two and three dimensions."""
    solution.neighbours.agrees_on(draw(one_point, 10, n=30) + draw(one_point, 6, n=40, d=3, side=4))


@part("core_points")
def test_fresh_core_points(solution, draw):
    """Fresh points. Then one or two points."""
    solution.core_points.agrees_on(draw(grid, 10, n=25, side=9))
    solution.core_points.agrees_on(TINY)


@part("reachable")
def test_fresh_chains(solution, reference, draw):
    """Fresh points, and clusters that share a border point. Then m = 1."""
    cases = draw(one_core, 8, reference=reference, n=30, side=9)
    solution.reachable.agrees_on(cases + draw(bridged, 2))
    solution.reachable.agrees_on([(LINE, 4, 1.0, 1)])


@part("dbscan")
def test_fresh_clusters(solution, reference, draw):
    """Fresh points, and clusters that share a border point. Then one or two points."""
    cases = draw(grid, 8, n=25, side=9) + [(X, eps, m) for X, _, eps, m in draw(bridged, 4)]
    solution.dbscan.satisfies(cases, is_clustering(reference))
    solution.dbscan.satisfies(TINY, is_clustering(reference))


@part("dbscan")
def test_rings(solution, reference, draw):
    """Two rings among stray points, 120 points in all."""
    solution.dbscan.satisfies(draw(two_rings, 1, reference=reference), is_clustering(reference))
