import numpy as np

from exercises.shared.integers import holds_integers
from exercises.shared.learning import line, renumbered, whole
from grader.testing import as_array, part

LINE = line(0, 1, 2, 3, 10)

# Texts differ on what m counts, so in these no neighbourhood holds m or m + 1 points.
# No distance is exactly ε, and no two points are equal.
ISLANDS = [
    (line(0, 1, 2, 3, 10), 3.5, 2),
    (line(90, 0, 10, 20, 30), 35.0, 2),
    (line(20, 0, 1, 2, 3, 10, 11, 12, 13), 3.5, 2),
    (line(0, 10, 1, 11, 2, 12), 2.5, 1),
    (line(0, 1, 2, 3, 4, 5, 6, 7, 8, 20, 21, 22), 2.5, 1),
    (np.array([[0.0, 0], [2, 2], [1, 1], [4, 4], [3, 3], [0, 9], [1, 9], [2, 9]]), 2.9, 1),
]
# Each has a border point, and beyond it a point that is noise. Row 2 is a core point.
TAILS = [
    (line(0, 1, 2, 3, 4, 5, 10, 15), 5.5, 4),
    (line(15, 10, 5, 4, 3, 2, 1, 0), 5.5, 4),
    (line(0, 40, 10, 11, 12, 13, 14, 15, 5), 5.5, 4),
    (line(5, 0, 10, 11, 12, 13, 14, 15, 20, 25), 5.5, 4),
]
# The point at 10 is on the border of two clusters.
BRIDGE = line(10, 0, 1, 2, 3, 4, 5, 15, 16, 17, 18, 19, 20), 5.5, 4


def one_point(rng):
    """The points differ. Some others are within ε of the chosen one and some are not."""
    while True:
        X, point, eps = whole(rng, 4, 2), int(rng.integers(4)), int(rng.integers(2, 6)) + 0.5
        near = np.linalg.norm(X - X[point], axis=1) < eps
        if len(np.unique(X, axis=0)) == 4 and 1 < near.sum() < 4:
            return X, point, eps


def on_the_edge(rng):
    """Whole coordinates, so that a distance of exactly ε is exact in floating point too."""
    size, order = int(rng.integers(1, 4)), rng.permutation(4)
    X = size * np.array([[0.0, 0], [3, 4], [-5, 0], [5, 1]])[order] + whole(rng, 2)
    return X, int(order.argmin()), 5.0 * size


def twins(rng):
    X, point, eps = one_point(rng)
    return np.vstack([X, X[point]]), point, eps


def core_points_first(reference, X, eps, m):
    core = set(reference.core_points(X, eps, m))
    return X[sorted(range(len(X)), key=lambda point: point not in core)], eps, m


def has_the_others(reference):
    def check(answer, X, point, eps):
        expected = set(reference.neighbours(X, point, eps)) - {point}
        assert set(answer) - {point} == expected, "the neighbours other than the point itself"

    return check


def holds_itself(answer, _X, point, _eps):
    assert set(answer) & {point} == {point}, "the point itself, if it is among your neighbours"


def is_clustering(reference):
    def check(answer, X, eps, m):
        labels, expected = as_array(answer, (len(X),)), np.array(reference.dbscan(X, eps, m))
        noise = np.flatnonzero(labels == -1).tolist()
        assert noise == np.flatnonzero(expected == -1).tolist(), "the rows that are noise"
        assert labels.min() >= -1, "A cluster's number must be 0 or more."
        core = sorted(reference.core_points(X, eps, m))
        assert renumbered(labels[core]) == renumbered(expected[core]), (
            "the clusters of the core points, renumbered in order of appearance"
        )
        misplaced = [
            point
            for point in sorted(set(range(len(X))) - {*core, *noise})
            if labels[point] not in labels[list(set(reference.neighbours(X, point, eps)) & {*core})]
        ]
        assert misplaced == [], "the border points that are in no cluster that reaches them"

    return check


@part("neighbours")
def test_within_eps(solution, reference, draw):
    """The neighbours are the points whose Euclidean distance is within ε."""
    cases = [(LINE, 1, 1.5), (LINE, 0, 2.5), *draw(one_point, 12)]
    solution.neighbours.satisfies(cases, has_the_others(reference))


@part("neighbours", convention=True)
def test_itself(solution):
    """A point is one of its own neighbours."""
    solution.neighbours.satisfies([(LINE, point, 1.5) for point in (1, 0, 4)], holds_itself)


@part("neighbours", convention=True)
def test_edge(solution, reference, draw):
    """A point at a distance of exactly ε is a neighbour."""
    cases = [(LINE, 1, 1.0), *draw(on_the_edge, 3)]
    solution.neighbours.satisfies(cases, has_the_others(reference))


@part("neighbours", corner=True)
def test_equal_rows(solution, reference, draw):
    """Two equal rows are neighbours of each other."""
    solution.neighbours.satisfies(draw(twins, 3), has_the_others(reference))


@part("neighbours", convention="integers")
def test_integer_neighbours(solution):
    """The indices of the neighbours are integers, not floats."""
    holds_integers(solution.neighbours(LINE, 1, 1.5))


@part("core_points")
def test_dense_points(solution):
    """The core points are those with enough neighbours."""
    solution.core_points.agrees_on(ISLANDS + TAILS)


@part("core_points", convention=True)
def test_exactly_m(solution):
    """A core point needs m neighbours, counting itself, and no more."""
    solution.core_points.agrees_on([(LINE, 1.5, m) for m in (2, 3, 4, 1)])


@part("core_points", convention="integers")
def test_integer_core_points(solution):
    """The indices of the core points are integers, not floats."""
    solution.core_points.satisfies(TAILS[:1], holds_integers)


@part("reachable")
def test_chains(solution):
    """A chain of core points is followed to both its ends, and no further."""
    solution.reachable.agrees_on([(X, 2, eps, m) for X, eps, m in ISLANDS])


@part("reachable")
def test_border_points(solution):
    """A border point is reached, but the chain does not continue from it."""
    solution.reachable.agrees_on([(X, 2, eps, m) for X, eps, m in TAILS])


@part("reachable", corner=True)
def test_lone_core_point(solution):
    """A core point with no other neighbour reaches only itself."""
    solution.reachable.agrees_on([(LINE, 4, 1.5, 1), (LINE, 1, 0.5, 1), (line(3), 0, 1.5, 1)])


@part("reachable", convention="integers")
def test_integer_reached(solution):
    """The indices of the reachable points are integers, not floats."""
    X, eps, m = TAILS[0]
    holds_integers(solution.reachable(X, 2, eps, m))


@part("dbscan")
def test_islands(solution, reference):
    """Each dense region is one cluster, and an isolated point is noise."""
    solution.dbscan.satisfies(ISLANDS, is_clustering(reference))


@part("dbscan")
def test_borders(solution, reference):
    """A border point joins the cluster that reaches it."""
    cases = [core_points_first(reference, *case) for case in TAILS]
    solution.dbscan.satisfies(cases, is_clustering(reference))


@part("dbscan", corner=True)
def test_early_borders(solution, reference):
    """A border point joins its cluster even if it comes before the core points in X."""
    solution.dbscan.satisfies(TAILS, is_clustering(reference))


@part("dbscan", corner=True)
def test_shared_border(solution, reference):
    """A point on the border of two clusters joins either, and does not merge them."""
    X, eps, m = BRIDGE
    cases = [(np.roll(X, turn), eps, m) for turn in (0, -1, 3)]
    solution.dbscan.satisfies(cases, is_clustering(reference))


@part("dbscan", corner=True)
def test_no_core_points(solution, reference):
    """With no core points, every point is noise."""
    cases = [(LINE, 1.5, 4), (line(0, 5), 1.5, 2), (line(3), 1.5, 2)]
    solution.dbscan.satisfies(cases, is_clustering(reference))
