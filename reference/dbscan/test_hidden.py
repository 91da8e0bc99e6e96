import numpy as np

from exercises.dbscan.test_public import (
    core_points_first,
    has_the_others,
    holds_itself,
    is_clustering,
    on_the_edge,
    test_integer_core_points,  # noqa: F401
    test_integer_neighbours,  # noqa: F401
    test_integer_reached,  # noqa: F401
    twins,
)
from grader.testing import part

# A layout is a row of sites 0.8ε apart, so a site's points see only the sites beside it.
# A site has m points (#), one (.) or none. No neighbourhood then holds m or m + 1 points, so
# nothing depends on what m counts.
ISLANDS = "###### . ## .."
TAILS = "...###... ..##.."
BRIDGE = "##...## ."
SIZES = [{"eps": 0.3, "m": 4, "d": 3}, {"eps": 40.0, "m": 5, "d": 2}]


def jittered(rng, sites, counts, eps):
    points = np.repeat(sites, counts, axis=0)
    return (points + rng.uniform(-0.02, 0.02, points.shape)) * eps


def laid_out(rng, layout, eps, m, d):
    """The sites lie along a diagonal, where other distances differ most from the Euclidean."""
    sites = np.outer(0.8 * np.arange(len(layout)), rng.choice([1, -1], d) / np.sqrt(d))
    counts = [{"#": m, ".": 1, " ": 0}[site] for site in layout]
    return jittered(rng, sites + rng.normal(size=d), counts, eps), eps, m


def in_each_size(draw, layout):
    return [case for size in SIZES for case in draw(laid_out, 1, layout=layout, **size)]


def reordered(cases):
    """Each case with its rows forwards, backwards, and with every second row put first."""
    return [
        (rows, eps, m) for X, eps, m in cases for rows in (X, X[::-1], np.vstack([X[::2], X[1::2]]))
    ]


def with_starts(cases, first, second):
    """Each case from the row `first`, and backwards from what was the row `second`."""
    return [
        case
        for X, eps, m in cases
        for case in [(X, first, eps, m), (X[::-1], len(X) - 1 - second, eps, m)]
    ]


def two_rings(rng):
    """Each ring is one cluster, and the strays in the middle and outside are noise."""
    sites, counts = [[0.0, 0.0]], [1]
    for count, radius, each in [(9, 1.2, 3), (20, 2.6, 3), (5, 4.0, 1)]:
        angles = rng.random() + 2 * np.pi * np.arange(count) / count
        sites += (radius * np.column_stack([np.cos(angles), np.sin(angles)])).tolist()
        counts += [each] * count
    return rng.permutation(jittered(rng, sites, counts, 1.0)), 1.0, 4


def scattered(rng, n, d, point, scale):
    """One point is just inside ε of the chosen one, and another just outside."""
    X = rng.normal(5, 1, size=(n, d)) * scale
    distances = np.linalg.norm(X - X[point], axis=1)
    eps, (inside, outside) = np.median(distances), distances.argsort()[1:3]
    for row, share in [(inside, 0.9999), (outside, 1.0001)]:
        X[row] = X[point] + (X[row] - X[point]) * share * eps / distances[row]
    return X, point, float(eps)


def around_m(rng, m):
    """Separate clumps of m - 1, m and m + 1 points."""
    sites = np.outer([0, 3, 6], [1, 1]) + rng.normal(size=2)
    return rng.permutation(jittered(rng, sites, [m - 1, m, m + 1], 1.0)), 1.0, m


def lonely(rng, n):
    return rng.permutation(3 * n)[:n, None] * 2.0, 2.5, 4


@part("neighbours")
def test_within_eps(solution, reference, draw):
    """The neighbours are the points whose Euclidean distance is within ε."""
    cases = draw(scattered, 4, n=30, d=2, point=0, scale=0.01)
    cases += draw(scattered, 4, n=30, d=4, point=29, scale=100)
    cases += draw(scattered, 1, n=120, d=3, point=60, scale=1)
    # With the rows in order of distance, the first and the last row are neighbours in turn.
    for X, point, eps in cases[:1]:
        X = X[np.linalg.norm(X - X[point], axis=1).argsort()]
        cases += [(X[[1, 0, *range(2, 30)]], 1, eps), (X[[*range(29, 1, -1), 0, 1]], 28, eps)]
    solution.neighbours.satisfies(cases, has_the_others(reference))


@part("neighbours", convention=True)
def test_itself(solution, draw):
    """A point is one of its own neighbours."""
    cases = [c for point in (0, 8) for c in draw(scattered, 1, n=9, d=2, point=point, scale=1)]
    solution.neighbours.satisfies(cases, holds_itself)


@part("neighbours", convention=True)
def test_edge(solution, reference, draw):
    """A point at a distance of exactly ε is a neighbour."""
    solution.neighbours.satisfies(draw(on_the_edge, 12), has_the_others(reference))


@part("neighbours", corner=True)
def test_equal_rows(solution, reference, draw):
    """Two equal rows are neighbours of each other."""
    solution.neighbours.satisfies(draw(twins, 12), has_the_others(reference))


@part("core_points")
def test_dense_points(solution, draw):
    """The core points are those with enough neighbours."""
    cases = in_each_size(draw, TAILS) + reordered(in_each_size(draw, "##.. ..")[:1])
    solution.core_points.agrees_on(cases)


@part("core_points", convention=True)
def test_exactly_m(solution, draw):
    """A core point needs m neighbours, counting itself, and no more."""
    solution.core_points.agrees_on([c for m in (1, 2, 5) for c in draw(around_m, 1, m=m)])


@part("reachable")
def test_chains(solution, draw):
    """A chain of core points is followed to both its ends, and no further."""
    cases = with_starts(in_each_size(draw, ISLANDS), 0, 12)
    [(X, eps, m)] = draw(laid_out, 1, layout="#" * 24 + " ##", eps=1.0, m=2, d=2)
    solution.reachable.agrees_on([*cases, (X, 0, eps, m)])


@part("reachable")
def test_border_points(solution, draw):
    """A border point is reached, but the chain does not continue from it."""
    solution.reachable.agrees_on(with_starts(in_each_size(draw, TAILS), 2, 9))


@part("reachable", corner=True)
def test_lone_core_point(solution, draw):
    """A core point with no other neighbour reaches only itself."""
    solution.reachable.agrees_on([(X, 5, 1.5, 1) for X, _, _ in draw(lonely, 3, n=8)])


@part("dbscan")
def test_islands(solution, reference, draw):
    """Each dense region is one cluster, and an isolated point is noise."""
    cases = reordered(in_each_size(draw, "## . ### .. ##"))[1:4] + list(draw(two_rings, 1))
    solution.dbscan.satisfies(cases, is_clustering(reference))


@part("dbscan")
def test_borders(solution, reference, draw):
    """A border point joins the cluster that reaches it."""
    cases = [core_points_first(reference, *case) for case in in_each_size(draw, TAILS)]
    solution.dbscan.satisfies(cases, is_clustering(reference))


@part("dbscan", corner=True)
def test_early_borders(solution, reference, draw):
    """A border point joins its cluster even if it comes before the core points in X."""
    solution.dbscan.satisfies(reordered(in_each_size(draw, TAILS))[1:4], is_clustering(reference))


@part("dbscan", corner=True)
def test_shared_border(solution, reference, draw):
    """A point on the border of two clusters joins either, and does not merge them."""
    X, eps, m = in_each_size(draw, BRIDGE)[0]
    shared = 2 * m + 1
    cases = [(np.roll(X, turn, axis=0), eps, m) for turn in (0, -shared, -shared - 1)]
    solution.dbscan.satisfies(cases, is_clustering(reference))


@part("dbscan", corner=True)
def test_no_core_points(solution, reference, draw):
    """With no core points, every point is noise."""
    solution.dbscan.satisfies(draw(lonely, 1, n=1) + draw(lonely, 2, n=8), is_clustering(reference))
