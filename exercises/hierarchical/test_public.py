import numpy as np

from exercises.shared.integers import holds_integers
from exercises.shared.learning import line, renumbered
from grader.testing import close_to, part

METHODS = ["single", "complete", "average"]
POINTS = np.array([[0.0], [1], [3], [7], [15]])
LINE = abs(POINTS - POINTS.T)
HEIGHTS = {"single": [1, 2, 4, 8], "complete": [1, 3, 7, 15], "average": [1, 5 / 2, 17 / 3, 49 / 4]}
EDGES = ["ab2", "ac4", "bc3", "bd1", "cd2", "ce5", "df1", "eg1", "fg4", "fi1", "gh1", "hi5"]
MERGES = [({1}, {3}, 1.0), ({2}, {0}, 2.0), ({1, 3}, {0, 2}, 5.0)]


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
    """Whole numbers that all differ."""
    return symmetric(1.0 + rng.permutation(n * n).reshape(n, n))


def two_clusters(rng, method):
    first, second = np.split(rng.permutation(4), [rng.integers(1, 4)])
    return distances(rng, 4), set(first.tolist()), set(second.tolist()), method


def table(rng, reference, method, n=4):
    """No two pairs of clusters tie: a small change of either sign gives the same merges."""
    while True:
        D, nudge = distances(rng, n), symmetric(rng.normal(0, 1e-4, (n, n)))
        one, other = (reference.agglomerate(D + sign * nudge, method) for sign in (1, -1))
        if [merge[:2] for merge in in_order(one)] == [merge[:2] for merge in in_order(other)]:
            return D, method


def tree(rng, reference, k):
    return reference.agglomerate(distances(rng, 5), "complete"), k


def cut(rng, n, size):
    return distances(rng, n), set(rng.permutation(n)[:size].tolist())


def two_groups(rng, n, size, across):
    """Node 0 and `size` - 1 others are more alike among themselves, as are the rest."""
    side = np.append(True, rng.permutation(n - 1) < size - 1)
    within = rng.integers(8, 10, size=(n, n))
    return (symmetric(np.where(side[:, None] == side, within, across)).astype(float),)


def has_merges(reference):
    def check(answer, D, method):
        assert len(answer) == len(D) - 1, "the number of merges"
        pairs = zip(in_order(answer), in_order(reference.agglomerate(D, method)), strict=True)
        for number, (merge, expected) in enumerate(pairs, start=1):
            assert merge == expected, f"the two clusters and the height of merge {number}"

    return check


def has_heights(reference):
    def check(answer, D, method):
        expected = [height for _, _, height in reference.agglomerate(D, method)]
        assert [height for _, _, height in answer] == close_to(expected), (
            "the heights of the merges"
        )

    return check


def has_labels(find):
    def check(labels, *arguments):
        assert renumbered(labels) == renumbered(find(*arguments)), (
            "your labels, renumbered in order of appearance"
        )

    return check


def is_sparsest(reference):
    def check(answer, W):
        side, nodes = set(answer), set(range(len(W)))
        assert side < nodes, "A side must contain some of the nodes, but not all."
        assert (side if 0 in side else nodes - side) == set(reference.sparsest_cut(W)), (
            "the side of your cut that contains node 0"
        )

    return check


def holds_node_zero(answer, _W):
    assert 0 in set(answer), "Your side does not contain node 0. Return the other side."


@part("linkage")
def test_single(solution, draw):
    """Single linkage is the least distance between the clusters."""
    solution.linkage.agrees_on(
        [(LINE, {0, 1, 2}, {3}, "single"), *draw(two_clusters, 4, method="single")]
    )


@part("linkage")
def test_complete(solution, draw):
    """Complete linkage is the greatest distance between the clusters."""
    solution.linkage.agrees_on(
        [(LINE, {0, 1, 2}, {3}, "complete"), *draw(two_clusters, 4, method="complete")]
    )


@part("linkage")
def test_average(solution, draw):
    """Average linkage is the mean distance over all pairs with one point in each cluster."""
    solution.linkage.agrees_on(
        [(LINE, {0, 1, 2}, {3}, "average"), *draw(two_clusters, 6, method="average")]
    )


@part("agglomerate")
def test_closest_first(solution, reference, draw):
    """Each merge joins the two closest clusters, until one is left."""
    cases = each_method(draw, table, 3, reference=reference)
    solution.agglomerate.satisfies(cases, has_merges(reference))


@part("agglomerate")
def test_worked_merges(solution):
    """The worked example adds one point at a time, at the heights in the handout's table."""
    for method, heights in HEIGHTS.items():
        expected = [(list(range(i)), [i], height) for i, height in enumerate(heights, start=1)]
        assert in_order(solution.agglomerate(LINE, method)) == expected, (
            "each merge's two clusters and its height"
        )


@part("agglomerate", corner=True)
def test_equally_close(solution, reference):
    """Equally close pairs are merged one at a time, in any order."""
    tables = [abs(X - X.T) for X in (line(0, 1, 2), line(0, 2, 7, 9))]
    cases = [(D, "single") for D in (*tables, symmetric(6 - worked_graph()))]
    solution.agglomerate.satisfies(cases, has_heights(reference))


@part("agglomerate", corner=True)
def test_two_points(solution, reference):
    """Two points need only one merge."""
    solution.agglomerate.satisfies([(LINE[:2, :2], "single")], has_merges(reference))


@part("agglomerate", corner=True)
def test_equal_points(solution, reference):
    """Two points at distance 0 are merged first."""
    tables = [abs(X - X.T) for X in (line(0, 0, 3), line(4, 0, 4), line(7, 2, 2))]
    solution.agglomerate.satisfies(zip(tables, METHODS, strict=True), has_heights(reference))


@part("agglomerate", convention=True)
def test_integer_points(solution):
    """The points in a merge are integers, not floats."""
    for first, second, _ in solution.agglomerate(LINE, "single"):
        holds_integers([first, second])


@part("flat_cut")
def test_k_clusters(solution, reference, draw):
    """The labels describe the clusters when k of them remain."""
    cases = [(MERGES, 2), (MERGES, 3)]
    cases += [case for k in (2, 3, 4) for case in draw(tree, 3, reference=reference, k=k)]
    solution.flat_cut.satisfies(cases, has_labels(reference.flat_cut))


@part("flat_cut", corner=True)
def test_ends_of_the_tree(solution, reference, draw):
    """With k = 1 all points are together, and with k = n each is alone."""
    cases = [
        (MERGES, 1),
        (MERGES, 4),
        ([({0}, {1}, 1.0)], 1),
        *draw(tree, 1, reference=reference, k=1),
    ]
    solution.flat_cut.satisfies(cases, has_labels(reference.flat_cut))


@part("sparsity")
def test_smaller_side(solution, draw):
    """The similarity across the cut is divided by the number of nodes on the smaller side."""
    solution.sparsity.agrees_on(draw(cut, 2, n=3, size=1) + draw(cut, 3, n=4, size=2))


@part("sparsity")
def test_larger_side(solution, draw):
    """A cut has the same sparsity when its larger side is the one given."""
    solution.sparsity.agrees_on(draw(cut, 3, n=3, size=2) + draw(cut, 1, n=5, size=3))


@part("sparsity")
def test_worked_sparsities(solution):
    """The worked graph's best cut has sparsity 0.5, and cutting off h and i has sparsity 1."""
    assert solution.sparsity(worked_graph(), {0, 1, 2, 3, 4}) == 0.5
    assert solution.sparsity(worked_graph(), {7, 8}) == 1


@part("sparsest_cut")
def test_least_sparsity(solution, reference, draw):
    """The cut has the least sparsity, whatever the sizes of its sides."""
    cases = draw(two_groups, 3, n=4, size=2, across=6)
    cases += [case for size in (2, 4) for case in draw(two_groups, 1, n=6, size=size, across=2)]
    solution.sparsest_cut.satisfies([*cases, (worked_graph(),)], is_sparsest(reference))


@part("sparsest_cut", convention=True)
def test_side_of_node_zero(solution, draw):
    """The side that is returned contains node 0."""
    cases = [case for size in (2, 3, 4) for case in draw(two_groups, 1, n=6, size=size, across=1)]
    solution.sparsest_cut.satisfies(cases, holds_node_zero)


@part("sparsest_cut", corner=True)
def test_single_node(solution, reference, draw):
    """A side of the sparsest cut may be a single node."""
    sizes = [(3, 1), (3, 2), (2, 1)]
    cases = [case for n, size in sizes for case in draw(two_groups, 1, n=n, size=size, across=2)]
    solution.sparsest_cut.satisfies(cases, is_sparsest(reference))


@part("sparsest_cut", corner=True)
def test_two_pieces(solution, reference, draw):
    """A graph in two separate pieces is cut between them."""
    cases = draw(two_groups, 2, n=4, size=2, across=0) + draw(two_groups, 1, n=5, size=3, across=0)
    solution.sparsest_cut.satisfies(cases, is_sparsest(reference))


@part("cluster")
def test_methods(solution, reference):
    """The points are clustered by the linkage that is asked for."""
    points = [line(0, 3, 7, 12), line(0, 4, 9, 15, 22), line(9, 0, 20, 2, 15)]
    cases = [(X, k, method) for X in points for k in (2, 3) for method in ("single", "complete")]
    solution.cluster.satisfies(cases, has_labels(reference.cluster))


@part("cluster")
def test_euclidean_distance(solution, reference):
    """Distances are Euclidean, and are not squared."""
    # 49 is nearer to the first two points than to the last on average, but not in mean square.
    X = line(0, 20, 49, 89)
    cases = [(X[rows], 2, "average") for rows in ([0, 1, 2, 3], [0, 2, 1, 3], [0, 2, 3, 1])]
    cases.append((line(0, 1, 3, 6), 2, "average"))
    cases.append((np.array([[0.0, 0], [3, 3], [-5, 0]]), 2, "single"))
    solution.cluster.satisfies(cases, has_labels(reference.cluster))
