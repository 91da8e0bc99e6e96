from itertools import pairwise

from exercises.voter_model.test_public import (
    TWO_TRIANGLES,
    graphs,
    network,
    one_round,
    renumbered,
    round_from_zero,
    uneven_network,
    unsorted_round,
)
from grader.testing import part

# No draw is on a boundary between two neighbours, for any degree up to 15.
DRAWS = [0.003, 0.173, 0.293, 0.413, 0.497, 0.503, 0.613, 0.743, 0.863, 0.997]


def along(rng, walks, blue=None):
    """The graph with the edges of these walks, and its blue nodes, under new numbers."""
    size = max(map(max, walks)) + 1
    number = (rng.permutation(size) + 1).tolist()
    graph = {node: [] for node in sorted(number)}
    for walk in walks:
        for a, b in pairwise(walk):
            graph[number[a]].append(number[b])
            graph[number[b]].append(number[a])
    return (graph,) if blue is None else (graph, {number[node] for node in blue})


def ring(size, first=0):
    return [*range(first, first + size), first]


@part("play_round")
def test_rounds(solution, draw):
    """Every node copies the old colour of the neighbour that its random number picks."""
    solution.play_round.agrees_on(draw(one_round, 16, size=15, draws=DRAWS), view=sorted)


@part("play_round", convention=True)
def test_draws_on_a_boundary(solution):
    """With two neighbours, the random number 0 picks the first and 0.5 picks the second."""
    graph = TWO_TRIANGLES
    cases = [
        (graph, blue, dict.fromkeys(graph, at)) for blue in ({1, 5}, {3, 4}) for at in (0.0, 0.5)
    ]
    solution.play_round.agrees_on(cases, view=sorted)


@part("play_round", convention=True)
def test_order_of_neighbours(solution, draw):
    """Neighbours are counted in the order given, which need not be sorted."""
    solution.play_round.agrees_on(draw(unsorted_round, 4, size=5), view=sorted)


@part("play_round", corner="node numbers")
def test_node_zero(solution, draw):
    """A node may have the number 0."""
    solution.play_round.agrees_on(draw(round_from_zero, 3, size=7), view=sorted)


@part("degree_formula")
def test_formula(solution, draw):
    """The formula gives blue's share of the degrees."""
    solution.degree_formula.agrees_on(draw(uneven_network, 8, size=12))


@part("degree_formula", convention=True)
def test_formula_where_it_fails(solution, draw):
    """The formula's value is returned even for a graph on which it does not hold."""
    cases = draw(network, 2, size=7, kind="bipartite") + draw(network, 2, size=7, kind="split")
    solution.degree_formula.agrees_on(cases)


@part("degree_formula", corner=True)
def test_one_colour(solution, draw):
    """The formula gives 0 when no node is blue, and 1 when all are."""
    cases = [
        (each, blue) for (each,) in graphs(draw, 2, 6, "mixing") for blue in (set(), set(each))
    ]
    solution.degree_formula.agrees_on(cases)


@part("formula_holds")
def test_odd_cycles(solution, draw):
    """On a connected graph, the formula holds unless the graph is bipartite."""
    cases = graphs(draw, 8, 10, "bipartite") + graphs(draw, 12, 10, "mixing")
    for walks in ([[0, 1]], [ring(3)], [ring(31)], [ring(30)], [ring(3), list(range(2, 24))]):
        cases += draw(along, 1, walks=walks)
    solution.formula_holds.agrees_on(cases)


@part("formula_holds", corner="disconnected")
def test_pieces(solution, draw):
    """On a graph with an odd cycle, the formula holds unless the graph is disconnected."""
    cases = graphs(draw, 6, 10, "split") + graphs(draw, 12, 10, "mixing")
    cases += draw(along, 4, walks=[ring(5), [5, 6]]) + draw(along, 1, walks=[ring(3), ring(3, 3)])
    solution.formula_holds.agrees_on(cases)


@part("exact_chances")
def test_connected_graphs(solution, draw):
    """On a connected graph the nodes agree in the end, unless the graph is bipartite."""
    cases = draw(uneven_network, 3, size=5) + draw(network, 2, size=5, kind="bipartite")
    # A long path, and a triangle with a long tail, are the slowest to settle.
    cases += draw(along, 1, walks=[list(range(7))], blue=[0, 1, 2])
    cases += draw(along, 1, walks=[ring(3), list(range(2, 7))], blue=[0, 3, 5])
    solution.exact_chances.agrees_on(cases, abs=2e-4)


@part("exact_chances", corner="disconnected")
def test_graphs_in_pieces(solution, draw):
    """On a disconnected graph the nodes agree only if all components end in the same colour."""
    cases = draw(along, 1, walks=[ring(3), ring(3, 3)], blue=[0, 3, 1])
    cases += draw(along, 1, walks=[ring(3), [3, 4]], blue=[0, 3, 4])
    cases += draw(along, 1, walks=[ring(3), [3, 4, 5, 6]], blue=[0, 3, 4])
    solution.exact_chances.agrees_on(cases + draw(network, 2, size=5, kind="split"), abs=2e-4)


@part("exact_chances", corner="node numbers")
def test_chances_with_other_numbers(solution, draw):
    """The nodes need not be numbered 1 to n."""
    cases = draw(uneven_network, 1, size=4)
    solution.exact_chances.agrees_on([renumbered(*case) for case in cases], abs=2e-4)


@part("exact_chances", corner=True)
def test_agreed_at_the_start(solution, draw):
    """Nodes that agree at the start keep their colour."""
    both = graphs(draw, 1, 4, "bipartite") + graphs(draw, 1, 5, "split")
    cases = [(graph, blue) for (graph,) in both for blue in (set(), set(graph))]
    solution.exact_chances.agrees_on(cases, abs=2e-4)
