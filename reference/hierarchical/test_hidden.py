from exercises.hierarchical.test_public import (
    APART,
    PAIR,
    POINTS,
    cut,
    each_method,
    graph,
    in_order,
    points,
    table,
    tree,
    two_clusters,
)
from exercises.shared.learning import renumbered
from grader.testing import part


def square_matters(rng, reference):
    """Points whose average linkage differs from that of their squared distances."""
    while True:
        X, k, method = points(rng, reference, "average", n=12)
        merges = reference.agglomerate(((X[:, None] - X) ** 2).sum(axis=2), method)
        if renumbered(reference.flat_cut(merges, k)) != renumbered(reference.cluster(X, k, method)):
            return X, k, method


@part("linkage")
def test_fresh_linkages(solution, draw):
    """Fresh clusters, under each linkage."""
    solution.linkage.agrees_on(each_method(draw, two_clusters, 4, n=9))


@part("agglomerate")
def test_fresh_merges(solution, reference, draw):
    """Fresh tables of distances, under each linkage. Then two points."""
    cases = each_method(draw, table, 2, reference=reference, n=10)
    solution.agglomerate.agrees_on(cases, view=in_order)
    solution.agglomerate.agrees_on([(PAIR, "average")], view=in_order)


@part("flat_cut")
def test_fresh_flat_cuts(solution, reference, draw):
    """Fresh trees."""
    solution.flat_cut.agrees_on(draw(tree, 12, reference=reference, n=10), view=renumbered)


@part("sparsest_cut")
def test_fresh_cuts(solution, reference, draw):
    """Fresh cuts, and fresh graphs of up to ten nodes."""
    solution.sparsity.agrees_on(draw(cut, 12, n=8))
    cases = draw(graph, 24, reference=reference) + draw(graph, 2, reference=reference, n=10)
    solution.sparsest_cut.agrees_on(cases)
    solution.sparsest_cut.agrees_on([(PAIR,), (APART,)])


@part("cluster")
def test_fresh_points(solution, reference, draw):
    """Fresh points in two and three dimensions, under each linkage."""
    cases = each_method(draw, points, 2, reference=reference, n=15, d=3)
    cases += draw(square_matters, 1, reference=reference)
    solution.cluster.agrees_on(cases, view=renumbered)
    solution.cluster.agrees_on([(POINTS, k, "complete") for k in (1, 5)], view=renumbered)


@part("cluster")
def test_sixty_points(solution, reference, draw):
    """Sixty points under average linkage."""
    cases = draw(points, 1, reference=reference, method="average", n=60)
    solution.cluster.agrees_on(cases, view=renumbered)
