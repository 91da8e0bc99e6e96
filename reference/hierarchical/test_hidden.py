import numpy as np

from exercises.hierarchical.test_public import (
    METHODS,
    has_heights,
    holds_node_zero,
    in_order,
    is_sparsest,
    symmetric,
    test_integer_points,  # noqa: F401
    two_groups,
)
from exercises.shared.learning import renumbered
from grader.testing import part
from reference.hierarchical import solution as trees

# Unrounded distances never tie. They can be tiny, so they are compared by their ratio.
RELATIVE = {"rel": 1e-5, "abs": 1e-12}


def distances(rng, n, scale=1.0):
    return symmetric(rng.uniform(1, 9, (n, n))) * scale


def two_clusters(rng, method, sizes, scale):
    first, second, _ = np.split(rng.permutation(sum(sizes) + 2), np.cumsum(sizes))
    return distances(rng, sum(sizes) + 2, scale), set(first.tolist()), set(second.tolist()), method


def pairs_of_clusters(draw, method):
    shapes = [((1, 4), 1), ((4, 1), 0.001), ((2, 3), 1e10), ((7, 6), 1)]
    return [
        case
        for sizes, scale in shapes
        for case in draw(two_clusters, 4, method=method, sizes=sizes, scale=scale)
    ]


def table(rng, method, n, scale):
    """Some merge joins two clusters that each have several points."""
    while True:
        D = distances(rng, n, scale)
        if any(len(a) > 1 and len(b) > 2 for a, b, _ in trees.agglomerate(D, method)):
            return D, method


def tables(draw, method):
    cases = [
        c for scale in (1, 0.001, 1e10) for c in draw(table, 1, method=method, n=9, scale=scale)
    ]
    # The first and the last pair of rows are the closest in turn.
    D, _ = cases[0]
    first, second, _ = trees.agglomerate(D, method)[0]
    order = [*first, *second, *sorted(set(range(9)) - first - second)]
    return cases[1:] + [(D[np.ix_(rows, rows)], method) for rows in (order, order[::-1])]


def even_steps(rng):
    X = rng.permutation(np.cumsum(rng.permutation([1, 1, 1, 2, 2, 3, 3])))[:, None].astype(float)
    return abs(X - X.T), "single"


def equal_points(rng, method):
    X = rng.normal(size=(5, 2))[rng.permutation([0, 0, 1, 2, 3, 4])]
    return np.linalg.norm(X[:, None] - X, axis=2), method


def tree(rng, n):
    return trees.agglomerate(distances(rng, n), "complete")


def cut(rng, n, size, scale=1.0):
    return distances(rng, n, scale), set(rng.permutation(n)[:size].tolist())


def graph(rng, n, size):
    """The side of the sparsest cut that contains node 0 has `size` nodes, and wins clearly."""
    while True:
        [W] = two_groups(rng, n, size, across=4)
        W = symmetric(W * rng.uniform(0.8, 1.2, W.shape))
        best, second = sorted(trees.sides(n), key=lambda side: trees.sparsity(W, side))[:2]
        if len(best) == size and trees.sparsity(W, second) > 1.01 * trees.sparsity(W, best):
            return (W,)


def uneven_graph(rng):
    """Dividing by the product of the sides' sizes would choose another cut."""
    while True:
        W, sides = distances(rng, 6), trees.sides(6)
        best, second = sorted(sides, key=lambda side: trees.sparsity(W, side))[:2]
        rival = min(sides, key=lambda side: trees.crossing(W, side) / len(side) / (6 - len(side)))
        is_clear = trees.sparsity(W, second) > 1.01 * trees.sparsity(W, best)
        if rival != best and is_clear and 1 < len(best) < 5:
            return (W,)


def points(rng, method):
    """Any other linkage or distance gives other clusters."""
    while True:
        X, k = rng.normal(size=(12, 3)), int(rng.integers(3, 6))
        gaps = abs(X[:, None] - X)
        D = np.linalg.norm(gaps, axis=2)
        rivals = [(gaps.sum(axis=2), method), (np.linalg.norm(gaps[..., :2], axis=2), method)]
        rivals += [(D, other) for other in METHODS if other != method]
        if method == "average":
            rivals.insert(0, (D**2, method))
        labels = renumbered(trees.cluster(X, k, method))
        if all(renumbered(trees.flat_cut(trees.agglomerate(*r), k)) != labels for r in rivals):
            return X, k, method


def many_points(rng):
    return rng.normal(size=(30, 2)) * 100, 7, "average"


@part("linkage")
def test_single(solution, draw):
    """Single linkage is the least distance between the clusters."""
    solution.linkage.agrees_on(pairs_of_clusters(draw, "single"), **RELATIVE)


@part("linkage")
def test_complete(solution, draw):
    """Complete linkage is the greatest distance between the clusters."""
    solution.linkage.agrees_on(pairs_of_clusters(draw, "complete"), **RELATIVE)


@part("linkage")
def test_average(solution, draw):
    """Average linkage is the mean distance over all pairs with one point in each cluster."""
    solution.linkage.agrees_on(pairs_of_clusters(draw, "average"), **RELATIVE)


@part("agglomerate")
def test_single_merges(solution, draw):
    """Each merge joins the two clusters that are closest by single linkage."""
    solution.agglomerate.agrees_on(tables(draw, "single"), view=in_order, **RELATIVE)


@part("agglomerate")
def test_complete_merges(solution, draw):
    """Each merge joins the two clusters that are closest by complete linkage."""
    solution.agglomerate.agrees_on(tables(draw, "complete"), view=in_order, **RELATIVE)


@part("agglomerate")
def test_average_merges(solution, draw):
    """Each merge joins the two clusters that are closest by average linkage."""
    solution.agglomerate.agrees_on(tables(draw, "average"), view=in_order, **RELATIVE)


@part("agglomerate", corner=True)
def test_equally_close(solution, reference, draw):
    """Equally close pairs are merged one at a time, in any order."""
    solution.agglomerate.satisfies(draw(even_steps, 4), has_heights(reference))


@part("agglomerate", corner=True)
def test_two_points(solution, draw):
    """Two points need only one merge."""
    [D] = draw(distances, 1, n=2)
    solution.agglomerate.agrees_on([(D, method) for method in METHODS], view=in_order)


@part("agglomerate", corner=True)
def test_equal_points(solution, reference, draw):
    """Two points at distance 0 are merged first."""
    cases = [case for method in METHODS for case in draw(equal_points, 1, method=method)]
    solution.agglomerate.satisfies(cases, has_heights(reference))


@part("flat_cut")
def test_k_clusters(solution, draw):
    """The labels describe the clusters when k of them remain."""
    cases = [(merges, k) for merges in draw(tree, 3, n=12) for k in (2, 4, 7, 11)]
    solution.flat_cut.agrees_on(cases, view=renumbered)


@part("flat_cut", corner=True)
def test_ends_of_the_tree(solution, draw):
    """With k = 1 all points are together, and with k = n each is alone."""
    cases = [(merges, k) for merges in draw(tree, 3, n=9) for k in (1, 9)]
    solution.flat_cut.agrees_on(cases, view=renumbered)


@part("sparsity")
def test_smaller_side(solution, draw):
    """The similarity across the cut is divided by the number of nodes on the smaller side."""
    cases = (
        draw(cut, 4, n=9, size=3)
        + draw(cut, 2, n=5, size=1)
        + draw(cut, 2, n=8, size=4, scale=0.001)
    )
    solution.sparsity.agrees_on(cases, **RELATIVE)


@part("sparsity")
def test_larger_side(solution, draw):
    """A cut has the same sparsity when its larger side is the one given."""
    cases = (
        draw(cut, 4, n=9, size=6)
        + draw(cut, 2, n=5, size=4)
        + draw(cut, 2, n=7, size=4, scale=0.001)
    )
    solution.sparsity.agrees_on(cases, **RELATIVE)


@part("sparsest_cut")
def test_least_sparsity(solution, reference, draw):
    """The cut has the least sparsity, whatever the sizes of its sides."""
    cases = [case for size in (2, 3, 4) for case in draw(graph, 2, n=6, size=size)]
    cases += [(W * scale,) for [W] in draw(uneven_graph, 2) for scale in (1e-4, 1e10)]
    [[W]] = draw(graph, 1, n=5, size=3)
    cases += [(np.roll(W, turn, axis=(0, 1)),) for turn in range(5)]
    cases += draw(graph, 1, n=10, size=5)
    solution.sparsest_cut.satisfies(cases, is_sparsest(reference))


@part("sparsest_cut", convention=True)
def test_side_of_node_zero(solution, draw):
    """The side that is returned contains node 0."""
    cases = [case for size in (2, 3, 4) for case in draw(graph, 8, n=6, size=size)]
    solution.sparsest_cut.satisfies(cases, holds_node_zero)


@part("sparsest_cut", corner=True)
def test_single_node(solution, reference, draw):
    """A side of the sparsest cut may be a single node."""
    [[W]] = draw(graph, 1, n=5, size=4)
    # Each node is cut off alone in turn, so that no subset can be skipped at either end.
    cases = [(np.roll(W, turn, axis=(0, 1)),) for turn in range(5)]
    solution.sparsest_cut.satisfies([*cases, (W[:2, :2],)], is_sparsest(reference))


@part("sparsest_cut", corner=True)
def test_two_pieces(solution, reference, draw):
    """A graph in two separate pieces is cut between them."""
    cases = [case for size in (2, 3, 4) for case in draw(two_groups, 1, n=6, size=size, across=0)]
    solution.sparsest_cut.satisfies(cases, is_sparsest(reference))


@part("cluster")
def test_single_labels(solution, draw):
    """Single linkage on Euclidean distances gives the k clusters."""
    solution.cluster.agrees_on(draw(points, 2, method="single"), view=renumbered)


@part("cluster")
def test_complete_labels(solution, draw):
    """Complete linkage on Euclidean distances gives the k clusters."""
    solution.cluster.agrees_on(draw(points, 2, method="complete"), view=renumbered)


@part("cluster")
def test_average_labels(solution, draw):
    """Average linkage on Euclidean distances gives the k clusters."""
    cases = draw(points, 1, method="average") + draw(many_points, 1)
    solution.cluster.agrees_on(cases, view=renumbered)
