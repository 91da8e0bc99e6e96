import numpy as np

from exercises.shared.datasets import scatter
from exercises.shared.learning import is_steady, renumbered
from grader.testing import part

METHODS = ["single", "complete", "average"]
POINTS = np.array([[0.0], [1], [3], [7], [15]])
LINE = abs(POINTS - POINTS.T)
HEIGHTS = {"single": [1, 2, 4, 8], "complete": [1, 3, 7, 15], "average": [1, 5 / 2, 17 / 3, 49 / 4]}
EDGES = ["ab2", "ac4", "bc3", "bd1", "cd2", "ce5", "df1", "eg1", "fg4", "fi1", "gh1", "hi5"]
PAIR = np.array([[0.0, 2], [2, 0]])
APART = np.array([[0.0, 0, 3], [0, 0, 0], [3, 0, 0]])


def symmetric(table):
    return np.triu(table, 1) + np.triu(table, 1).T


def worked_graph():
    W = np.zeros((9, 9))
    for first, second, similarity in EDGES:
        W[ord(first) - ord("a"), ord(second) - ord("a")] = int(similarity)
    return symmetric(W)


def each_method(draw, make, count, **options):
    return [case for method in METHODS for case in draw(make, count, method=method, **options)]


def in_order(merges):
    return [(*sorted([sorted(a), sorted(b)]), height) for a, b, height in merges]


def distances(rng, n):
    return symmetric(rng.integers(10, 1000, size=(n, n)) / 100)


def two_clusters(rng, method, n=5):
    first, second, _ = np.split(rng.permutation(n), [rng.integers(1, n - 2), n - 1])
    return distances(rng, n), set(first.tolist()), set(second.tolist()), method


def table(rng, reference, method, n=5):
    def outline(D):
        merges = in_order(reference.agglomerate(symmetric(D), method))
        return [(a[0], b[0], height) for a, b, height in merges]

    while True:
        D = distances(rng, n)
        if is_steady(rng, outline, D):
            return D, method


def tree(rng, reference, n=6):
    return reference.agglomerate(distances(rng, n), "complete"), int(rng.integers(1, n + 1))


def graph(rng, reference, n=5):
    def outline(W):
        return np.isin(range(n), list(reference.sparsest_cut(symmetric(W)))).astype(int)

    while True:
        W = symmetric(rng.integers(1, 10, size=(n, n)) * (rng.random((n, n)) < 0.6)).astype(float)
        if is_steady(rng, outline, W):
            return (W,)


def cut(rng, n=5):
    return distances(rng, n), set(rng.permutation(n)[: rng.integers(1, n)].tolist())


def points(rng, reference, method, n=8, d=2):
    while True:
        X, k = scatter(rng, n, d), int(rng.integers(2, 5))
        if is_steady(rng, lambda X, k=k: renumbered(reference.cluster(X, k, method)), X):
            return X, k, method


@part("linkage")
def test_linkages(solution, draw):
    """From 0, 1 and 3 to 7 it is 4, 7 or 17/3. Then random clusters."""
    for method in METHODS:
        assert solution.linkage(LINE, {0, 1, 2}, {3}, method) == HEIGHTS[method][2]
    solution.linkage.agrees_on(each_method(draw, two_clusters, 2))


@part("agglomerate")
def test_worked_merges(solution):
    """The worked example's merges and heights, for each linkage."""
    for method, heights in HEIGHTS.items():
        expected = [(list(range(i)), [i], height) for i, height in enumerate(heights, start=1)]
        assert in_order(solution.agglomerate(LINE, method)) == expected, (
            "Each merge is shown with its clusters sorted."
        )


@part("agglomerate")
def test_similarities(solution):
    """With 6 - similarity as distance, the graph merges at similarities 5, 5, 4, 4, 3, 2, 1, 1."""
    merges = solution.agglomerate(symmetric(6 - worked_graph()), "single")
    assert [6 - height for _, _, height in merges] == [5, 5, 4, 4, 3, 2, 1, 1], (
        "These are 6 minus your heights."
    )


@part("agglomerate")
def test_random_merges(solution, reference, draw):
    """Random tables of distances. Then two points."""
    solution.agglomerate.agrees_on(each_method(draw, table, 2, reference=reference), view=in_order)
    solution.agglomerate.agrees_on([(PAIR, "average")], view=in_order)


@part("flat_cut")
def test_flat_cuts(solution, reference, draw):
    """A small tree cut at every k, then random trees. Labels are compared after renumbering."""
    merges = [({1}, {3}, 1.0), ({2}, {0}, 2.0), ({1, 3}, {0, 2}, 5.0)]
    cases = [(merges, k) for k in range(1, 5)] + draw(tree, 4, reference=reference)
    solution.flat_cut.agrees_on(cases, view=renumbered)


@part("sparsest_cut")
def test_sparsities(solution, draw):
    """The worked graph's 0.5 and 1, then random cuts."""
    assert solution.sparsity(worked_graph(), {0, 1, 2, 3, 4}) == 0.5
    assert solution.sparsity(worked_graph(), {7, 8}) == 1
    solution.sparsity.agrees_on(draw(cut, 5))


@part("sparsest_cut")
def test_sparsest_cuts(solution, reference, draw):
    """The worked graph, graphs whose best cut takes off the first or last node, and random ones."""
    assert solution.sparsest_cut(worked_graph()) == {0, 1, 2, 3, 4}
    W = np.array([[0.0, 1, 0], [1, 0, 5], [0, 5, 0]])
    solution.sparsest_cut.agrees_on([(W,), (W[::-1, ::-1],), *draw(graph, 5, reference=reference)])
    solution.sparsest_cut.agrees_on([(PAIR,), (APART,)])


@part("cluster")
def test_points(solution, reference, draw):
    """Points on a line and in the plane. Labels are compared after renumbering."""
    cases = [(POINTS, 2, "single"), *each_method(draw, points, 3, reference=reference)]
    # 4.9 is nearer to the first two points than to the last on average, but not in mean square.
    cases.append((np.array([[0.0], [2], [4.9], [8.9]]), 2, "average"))
    solution.cluster.agrees_on(cases, view=renumbered)
    solution.cluster.agrees_on([(POINTS, k, "complete") for k in (1, 5)], view=renumbered)
