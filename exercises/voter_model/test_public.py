from itertools import combinations

from exercises.shared.exploration import off_the_edge
from grader.testing import close_to, part

FIVE = {1: [2, 3], 2: [1, 3, 4], 3: [1, 2, 4, 5], 4: [2, 3, 5], 5: [3, 4]}
EDGE = {1: [2], 2: [1]}
SQUARE = {1: [2, 4], 2: [1, 3], 3: [2, 4], 4: [1, 3]}
TWO_TRIANGLES = {1: [2, 3], 2: [1, 3], 3: [1, 2], 4: [5, 6], 5: [4, 6], 6: [4, 5]}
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
    nodes = rng.permutation(size + 2)[:size].tolist()
    pieces = [nodes[: size // 2], nodes[size // 2 :]] if kind == "split" else [nodes]
    graph = {node: [] for node in sorted(nodes)}
    for piece in pieces:
        for a, b in sorted(connected_edges(rng, piece, kind == "bipartite")):
            graph[a].append(b)
            graph[b].append(a)
    return graph, set(rng.permutation(nodes)[: rng.integers(1, size)].tolist())


def one_round(rng, size=5):
    graph, blue = network(rng, size)
    return graph, blue, dict(zip(graph, off_the_edge(rng, size).tolist(), strict=True))


def assorted(draw, count, size):
    """`count` bipartite networks, `count` split ones and twice as many that mix."""
    shares = {"mixing": 2, "bipartite": 1, "split": 1}
    return [
        case
        for kind in shares
        for case in draw(network, shares[kind] * count, size=size, kind=kind)
    ]


@part("play_round")
def test_rounds(solution, draw):
    """The ends of a single edge swap colours. Then random rounds."""
    solution.play_round.agrees_on([(EDGE, {1}, {1: 0.5, 2: 0.5}), *draw(one_round, 8)], view=sorted)
    solution.play_round.agrees_on([(FIVE, {1}, dict.fromkeys(FIVE, 0.0))], view=sorted)


@part("degree_formula")
def test_worked_formula(solution):
    """9/14 on the five-node graph, and 1/2 on the edge and the square."""
    assert solution.degree_formula(FIVE, {3, 4, 5}) == 9 / 14
    for graph, blue in [(EDGE, {1}), (SQUARE, {1, 2}), (SQUARE, {1, 3})]:
        assert solution.degree_formula(graph, blue) == 0.5


@part("degree_formula")
def test_random_formulas(solution, draw):
    """Random graphs, and no blue nodes at all."""
    solution.degree_formula.agrees_on([*draw(network, 6), (FIVE, set())])


@part("formula_holds")
def test_when_it_holds(solution, draw):
    """The worked graphs, a pentagon, two separate triangles and random graphs."""
    graphs = [FIVE, EDGE, SQUARE, PENTAGON, TWO_TRIANGLES] + [
        graph for graph, _ in assorted(draw, 3, 6)
    ]
    solution.formula_holds.agrees_on([(graph,) for graph in graphs])


@part("exact_chances")
def test_worked_chances(solution):
    """The four rows of the handout's table."""
    assert solution.exact_chances(FIVE, {3, 4, 5}) == close_to((9 / 14, 5 / 14, 0), abs=2e-4)
    assert solution.exact_chances(EDGE, {1}) == close_to((0, 0, 1), abs=2e-4)
    assert solution.exact_chances(SQUARE, {1, 2}) == close_to((0.25, 0.25, 0.5), abs=2e-4)
    assert solution.exact_chances(SQUARE, {1, 3}) == close_to((0, 0, 1), abs=2e-4)


@part("exact_chances")
def test_random_chances(solution, draw):
    """Random graphs of every kind, and starts that already agree."""
    cases = [*assorted(draw, 2, 5), (SQUARE, set()), (EDGE, {1, 2}), (TWO_TRIANGLES, {1, 4, 5})]
    solution.exact_chances.agrees_on(cases, abs=2e-4)
