import numpy as np

from exercises.shared.learning import renumbered
from grader.testing import as_array, part

LINE = np.array([[0.0], [1], [2], [3], [10]])
# With ε = 2 and m = 4, the point at 5 is on the border of two clusters.
BRIDGE = np.array([[5.0], [0], [1], [2], [3], [7], [8], [9], [10]])
# One point, and two equal ones.
TINY = [(np.ones((n, 2)), 1.0, m) for n in (1, 2) for m in (1, 2)]


def grid(rng, n=10, d=2, side=6):
    """Whole coordinates, so that a distance of exactly ε is exact in floating point too."""
    X = rng.integers(side, size=(n, d)).astype(float)
    return X, float(rng.choice([1, 1.5, 2])), int(rng.integers(2, 5))


def one_point(rng, **options):
    X, eps, _ = grid(rng, **options)
    return X, int(rng.integers(len(X))), eps


def one_core(rng, reference, **options):
    while True:
        X, eps, m = grid(rng, **options)
        if core := sorted(reference.core_points(X, eps, m)):
            return X, int(rng.choice(core)), eps, m


def is_clustering(reference):
    def check(answer, X, eps, m):
        labels, expected = as_array(answer, (len(X),)), np.array(reference.dbscan(X, eps, m))
        noise = np.flatnonzero(labels == -1).tolist()
        assert noise == np.flatnonzero(expected == -1).tolist(), "These are the noise points."
        core = sorted(reference.core_points(X, eps, m))
        assert renumbered(labels[core]) == renumbered(expected[core]), (
            "These are the core points' clusters, renumbered in order of appearance."
        )
        misplaced = [
            point
            for point in sorted(set(range(len(X))) - {*core, *noise})
            if labels[point] not in labels[list(set(reference.neighbours(X, point, eps)) & {*core})]
        ]
        assert misplaced == [], "These border points are in no cluster that reaches them."

    return check


@part("neighbours")
def test_neighbourhoods(solution, draw):
    """The worked example's neighbourhoods, then random points."""
    assert solution.neighbours(LINE, 1, 1.0) == {0, 1, 2}
    assert solution.neighbours(LINE, 4, 1.0) == {4}
    solution.neighbours.agrees_on(draw(one_point, 10, side=4))


@part("core_points")
def test_core_points(solution, draw):
    """The worked example with m = 2, 3 and 4, then random points. Then one or two points."""
    assert solution.core_points(LINE, 1.0, 2) == {0, 1, 2, 3}
    assert solution.core_points(LINE, 1.0, 3) == {1, 2}
    assert solution.core_points(LINE, 1.0, 4) == set()
    solution.core_points.agrees_on(draw(grid, 6))
    solution.core_points.agrees_on(TINY)


@part("reachable")
def test_chains(solution, reference, draw):
    """The worked example, a border point between two clusters, and random points. Then m = 1."""
    assert solution.reachable(LINE, 0, 1.0, 2) == {0, 1, 2, 3}
    cases = draw(one_core, 8, reference=reference)
    solution.reachable.agrees_on([(BRIDGE, 2, 2.0, 4), *cases])
    solution.reachable.agrees_on([(LINE, 4, 1.0, 1)])


@part("dbscan")
def test_worked_clusters(solution, reference):
    """The worked example: one cluster and 10 as noise, or nothing but noise when m = 4."""
    solution.dbscan.satisfies([(LINE, 1.0, m) for m in (1, 2, 3, 4)], is_clustering(reference))


@part("dbscan")
def test_random_clusters(solution, reference, draw):
    """A border point between two clusters, and random points. Then one or two points."""
    solution.dbscan.satisfies([(BRIDGE, 2.0, 4), *draw(grid, 8)], is_clustering(reference))
    solution.dbscan.satisfies(TINY, is_clustering(reference))
