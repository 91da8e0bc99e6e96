from itertools import combinations

from grader.testing import part

FIVE = {1: [2, 3], 2: [1, 3, 4], 3: [1, 2, 4, 5], 4: [2, 3, 5], 5: [3, 4]}
EDGE = {1: [2], 2: [1]}
SQUARE = {1: [2, 4], 2: [1, 3], 3: [2, 4], 4: [1, 3]}
TWO_TRIANGLES = {1: [2, 3], 2: [1, 3], 3: [1, 2], 4: [5, 6], 5: [4, 6], 6: [4, 5]}
TRIANGLE = {1: [2, 3], 2: [1, 3], 3: [1, 2]}
LONG_TAIL = {1: [2, 3], 2: [1, 3], 3: [1, 2, 4], 4: [3, 5], 5: [4, 6], 6: [5, 7], 7: [6]}
PENTAGON = {1: [2, 5], 2: [1, 3], 3: [2, 4], 4: [3, 5], 5: [1, 4]}


def connected_edges(rng, nodes, bipartite):
    """A random tree with extra edges. Unless `bipartite`, one of them closes an odd cycle."""
    side, edges = {nodes[0]: 0}, set()
    for node in nodes[1:]:
        parent = int(rng.choice(list(side)))
        side[node] = 1 - side[parent]
        edges.add((parent, node))
    pairs = list(combinations(nodes, 2))
    edges |= {(a, b) for a, b in pairs if side[a] != side[b] and rng.random() < 1.5 / len(nodes)}
    within = [(a, b) for a, b in pairs if side[a] == side[b]]
    if within and not bipartite:
        edges.add(within[rng.integers(len(within))])
    return edges


def network(rng, size=5, kind="mixing"):
    """A graph that is "mixing", "bipartite" or "split" in two, and some blue nodes."""
    nodes = (rng.permutation(size) + 1).tolist()
    pieces = [nodes[: size // 2], nodes[size // 2 :]] if kind == "split" else [nodes]
    graph = {node: [] for node in sorted(nodes)}
    for piece in pieces:
        for a, b in sorted(connected_edges(rng, piece, kind == "bipartite")):
            graph[a].append(b)
            graph[b].append(a)
    graph = {node: sorted(around) for node, around in graph.items()}
    return graph, set(rng.permutation(nodes)[: rng.integers(1, size)].tolist())


def uneven_network(rng, size):
    """The blue nodes hold another share of the degrees than of the nodes, and not half."""
    while True:
        graph, blue = network(rng, size)
        ends = [end in blue for around in graph.values() for end in around]
        if sum(ends) * size != len(ends) * len(blue) and 2 * sum(ends) != len(ends):
            return graph, blue


def one_round(rng, size, draws=(0.1, 0.3, 0.45, 0.55, 0.7, 0.9)):
    graph, blue = network(rng, size)
    return graph, blue, dict(zip(graph, rng.choice(draws, size).tolist(), strict=True))


def unsorted_round(rng, size):
    """The lists are shuffled, and sorting them changes the result."""
    while True:
        graph, blue, draws = one_round(rng, size)
        mixed = {node: rng.permutation(around).tolist() for node, around in graph.items()}
        picks = {node: int(draws[node] * len(around)) for node, around in graph.items()}
        if any((graph[node][i] in blue) != (mixed[node][i] in blue) for node, i in picks.items()):
            return mixed, blue, draws


def round_from_zero(rng, size):
    """Only node 0 is blue, and all its neighbours copy it."""
    graph, _ = network(rng, size)
    low = min(graph)
    graph = {node - low: [other - low for other in around] for node, around in graph.items()}
    draws = {
        node: round((around.index(0) + 0.5) / len(around), 2) if 0 in around else 0.1
        for node, around in graph.items()
    }
    return graph, {0}, draws


def renumbered(graph, blue):
    """The same arguments, with the nodes numbered 0, 10, 20 and so on."""
    number = {node: 10 * (node - 1) for node in graph}
    graph = {number[node]: [number[other] for other in around] for node, around in graph.items()}
    return graph, {number[node] for node in blue}


def graphs(draw, count, size, kind):
    return [(graph,) for graph, _ in draw(network, count, size=size, kind=kind)]


@part("play_round")
def test_rounds(solution, draw):
    """Every node copies the old colour of the neighbour that its random number picks."""
    cases = [
        (EDGE, {1}, {1: 0.5, 2: 0.5}),
        *draw(one_round, 6, size=3),
        *draw(one_round, 6, size=5),
    ]
    solution.play_round.agrees_on(cases, view=sorted)


@part("play_round", convention=True)
def test_draws_on_a_boundary(solution):
    """With two neighbours, the random number 0 picks the first and 0.5 picks the second."""
    cases = [
        (TRIANGLE, {node}, dict.fromkeys(TRIANGLE, at)) for node in (1, 2, 3) for at in (0.0, 0.5)
    ]
    solution.play_round.agrees_on(cases, view=sorted)


@part("play_round", convention=True)
def test_order_of_neighbours(solution, draw):
    """Neighbours are counted in the order given, which need not be sorted."""
    solution.play_round.agrees_on(draw(unsorted_round, 4, size=3), view=sorted)


@part("play_round", corner="node numbers")
def test_node_zero(solution, draw):
    """A node may have the number 0."""
    solution.play_round.agrees_on(draw(round_from_zero, 3, size=4), view=sorted)


@part("degree_formula")
def test_formula(solution, draw):
    """The formula gives blue's share of the degrees: 9/14 in the worked example."""
    cases = [(FIVE, {3, 4, 5}), (FIVE, {3})]
    solution.degree_formula.agrees_on(cases + draw(uneven_network, 5, size=4))


@part("degree_formula", convention=True)
def test_formula_where_it_fails(solution, draw):
    """The formula's value is returned even for a graph on which it does not hold."""
    cases = [(EDGE, {1}), (SQUARE, {1, 2}), *draw(network, 2, size=5, kind="split")]
    solution.degree_formula.agrees_on(cases)


@part("degree_formula", corner=True)
def test_one_colour(solution):
    """The formula gives 0 when no node is blue, and 1 when all are."""
    cases = [(graph, blue) for graph in (EDGE, TRIANGLE, SQUARE) for blue in (set(), set(graph))]
    solution.degree_formula.agrees_on(cases)


@part("formula_holds")
def test_odd_cycles(solution, draw):
    """On a connected graph, the formula holds unless the graph is bipartite."""
    cases = [(graph,) for graph in (EDGE, TRIANGLE, SQUARE, PENTAGON, FIVE)]
    cases += graphs(draw, 4, 5, "bipartite") + graphs(draw, 4, 5, "mixing")
    solution.formula_holds.agrees_on(cases)


@part("formula_holds", corner="disconnected")
def test_pieces(solution, draw):
    """The formula does not hold on a disconnected graph."""
    solution.formula_holds.agrees_on([(TWO_TRIANGLES,), *graphs(draw, 4, 6, "split")])


@part("exact_chances")
def test_worked_chances(solution):
    """The probabilities are those in the four rows of the handout's table."""
    cases = [(EDGE, {1}), (SQUARE, {1, 2}), (SQUARE, {1, 3}), (FIVE, {3, 4, 5})]
    solution.exact_chances.agrees_on(cases, abs=2e-4)


@part("exact_chances")
def test_chances(solution, draw):
    """On a connected graph the nodes agree in the end, unless the graph is bipartite."""
    cases = draw(network, 4, size=4, kind="bipartite") + draw(uneven_network, 2, size=4)
    solution.exact_chances.agrees_on([*cases, (LONG_TAIL, {1, 4, 6})], abs=2e-4)


@part("exact_chances", corner="disconnected")
def test_graphs_in_pieces(solution, draw):
    """On a disconnected graph the nodes agree only if all components end in the same colour."""
    cases = [(TWO_TRIANGLES, {1, 4, 5}), *draw(network, 2, size=5, kind="split")]
    solution.exact_chances.agrees_on(cases, abs=2e-4)


@part("exact_chances", corner="node numbers")
def test_chances_with_other_numbers(solution):
    """The nodes need not be numbered 1 to n."""
    cases = [(TRIANGLE, {1}), (TRIANGLE, {2, 3})]
    solution.exact_chances.agrees_on([renumbered(*case) for case in cases], abs=2e-4)


@part("exact_chances", corner=True)
def test_agreed_at_the_start(solution):
    """Nodes that agree at the start keep their colour."""
    cases = [(graph, blue) for graph in (EDGE, TRIANGLE, SQUARE) for blue in (set(), set(graph))]
    solution.exact_chances.agrees_on(cases, abs=2e-4)
