from string import ascii_uppercase

from exercises.d_separation.test_public import (
    COLLIDER,
    FAMILY,
    FORWARD,
    ONE_ARROW,
    SPRINKLER,
    dag,
    each_node,
    is_blanket,
    observed_path,
    question,
    triple,
    without_loops,
)
from exercises.shared.networks import some
from grader.testing import part

# A path 0, 1, 2, ... is written as its arrows. "1^" is a parent of node 1, off the path. "1v" and
# "1w" are its children, and "1vv" is a grandchild. Each pattern is (arrows, observed nodes).
CHAINS_AND_FORKS = [
    *((arrows, seen) for arrows in (">>", "<<", "<>") for seen in ("1", "1v 1^")),
    ("<>", ""),
]
COLLIDERS = [("><", seen) for seen in ("", "1^", "0v", "1", "1v", "1w 0v", "1vv", "1vvvv")]
LONG_PATHS = [
    *((">>>>", seen) for seen in ("", "1", "2", "3", "1 3")),
    *(("><><", seen) for seen in ("1", "3", "1 3v", "1 2 3")),
    *(("<>>>>><", seen) for seen in ("", "6", "5 6")),
]
DECOYS = [(">><<", seen) for seen in ("1v 2^", "1v 2vvvv", "2w 3^")]  # observed nodes off the path
TREE = {"D": ["B"], **FORWARD, "E": ["C"], "F": ["A"]}
LINE = {**FORWARD, "D": ["C"], "E": ["D"]}


def renamed(rng, graph):
    """The graph with new names, and the function that gives them."""
    letters = [letter + suffix for suffix in ("", "2") for letter in ascii_uppercase]
    names = dict(zip(graph, some(rng, letters, len(graph)), strict=True))

    def rename(nodes):
        return [names[node] for node in nodes]

    return {names[node]: rename(parents) for node, parents in graph.items()}, rename


def disguised(rng, graph, paths=(), sets=()):
    graph, rename = renamed(rng, graph)
    return graph, *map(rename, paths), *(set(rename(nodes)) for nodes in sets)


def single_path(rng, arrows, seen, backwards):
    """A graph whose only path between two nodes has these arrows. Every path node has a parent."""
    path = [str(index) for index in range(len(arrows) + 1)]
    graph = {}
    for node in path:
        graph |= {f"{node}^": [], node: [f"{node}^"]}
    for left, arrow, right in zip(path, arrows, path[1:], strict=False):
        parent, child = (left, right) if arrow == ">" else (right, left)
        graph[child].append(parent)
    for name in ["1v", *seen.split()]:
        for end in range(2, len(name) + 1):
            graph.setdefault(name[:end], [name[: end - 1]])
    if backwards:
        graph = dict(reversed(graph.items()))
    return disguised(rng, graph, [path], [seen.split()])


def ends_of_a_path(rng, **pattern):
    graph, path, observed = single_path(rng, **pattern)
    return graph, {path[0]}, {path[-1]}, observed


def each_pattern(draw, make, patterns, orders=(False,)):
    cases = []
    for arrows, seen in patterns:
        for backwards in orders:
            cases += draw(make, 1, arrows=arrows, seen=seen, backwards=backwards)
    return cases


def families(rng):
    """A has two children, each with other parents. D has three parents and a child."""
    return disguised(rng, {"G": ["D"], **FAMILY, "E": ["F", "A"], "F": ["H"], "H": []})


def in_a_triangle(rng, nodes):
    """Both ends are joined, and each node has another parent and another child."""
    graph = {"P": [], "A": ["P"], "B": ["A", "P"], "C": ["P", "A", "B"], "Z": ["A", "B", "C"]}
    graph, path = disguised(rng, graph, [nodes])
    return graph, *path


@part("shape")
def test_shapes(solution, reference, draw):
    """Only the two arrows at the middle node decide between chain, fork and collider."""
    cases = []
    for nodes in ("ABC", "CBA", "BAC", "CAB", "ACB", "BCA"):
        cases += draw(in_a_triangle, 1, nodes=nodes)
    for shape in ("chain", "fork", "collider"):
        cases += draw(triple, 5, reference=reference, size=6, shape=shape)
    solution.shape.agrees_on(cases)


@part("is_blocked")
def test_chains_and_forks(solution, draw):
    """A chain or a fork blocks only when its middle node is observed."""
    solution.is_blocked.agrees_on(each_pattern(draw, single_path, CHAINS_AND_FORKS))


@part("is_blocked")
def test_colliders(solution, draw):
    """A collider blocks unless it, or one of its descendants, is observed."""
    solution.is_blocked.agrees_on(each_pattern(draw, single_path, COLLIDERS, (False, True)))


@part("is_blocked")
def test_longer_paths(solution, reference, draw):
    """A longer path is blocked if any one of its inner nodes blocks it."""
    cases = each_pattern(draw, single_path, LONG_PATHS + DECOYS)
    for blocked in (True, False):
        cases += draw(observed_path, 2, reference=reference, size=8, blocked=blocked)
    solution.is_blocked.agrees_on(cases)


@part("is_blocked", corner="neighbours")
def test_no_inner_node(solution, draw):
    """A path with no inner node is open."""
    solution.is_blocked.agrees_on(each_pattern(draw, single_path, [(">", ""), ("<", "1v")]))


@part("markov_blanket")
def test_parents_and_children(solution, reference, draw):
    """A blanket contains the node's parents and children."""
    cases = each_node(draw(disguised, 1, graph=TREE))
    solution.markov_blanket.satisfies(cases, is_blanket(reference))


@part("markov_blanket")
def test_co_parents(solution, reference, draw):
    """A blanket contains all the other parents of each child."""
    cases = each_node(draw(families, 1) + draw(dag, 1, size=10))
    solution.markov_blanket.satisfies(cases, is_blanket(reference))


@part("markov_blanket", convention="itself")
def test_node_itself(solution, draw):
    """A node is not in its own blanket."""
    solution.markov_blanket.agrees_on(each_node(draw(disguised, 1, graph=TREE)))


@part("moral_graph")
def test_both_ends(solution, draw):
    """Each arrow becomes an edge that appears at both of its ends."""
    solution.moral_graph.agrees_on(draw(disguised, 2, graph=TREE), view=without_loops)


@part("moral_graph")
def test_married_parents(solution, draw):
    """Every two parents of a child are joined."""
    solution.moral_graph.agrees_on(draw(families, 2) + draw(dag, 2, size=20), view=without_loops)


@part("moral_graph", convention="itself")
def test_no_loops(solution, draw):
    """No node is its own neighbour."""
    solution.moral_graph.agrees_on(draw(disguised, 2, graph=TREE))


@part("moral_graph", convention=True)
def test_lone_node(solution, draw):
    """A node with no neighbours is still a key."""
    cases = draw(disguised, 1, graph={**SPRINKLER, "Z": []})
    solution.moral_graph.agrees_on(cases, view=without_loops)


@part("d_separated")
def test_blocked_chains_and_forks(solution, draw):
    """Observing the middle of a chain or a fork separates its ends."""
    solution.d_separated.agrees_on(each_pattern(draw, ends_of_a_path, CHAINS_AND_FORKS))


@part("d_separated")
def test_opened_colliders(solution, draw):
    """Observing a collider, or one of its descendants, opens the path."""
    solution.d_separated.agrees_on(each_pattern(draw, ends_of_a_path, COLLIDERS, (False, True)))


@part("d_separated")
def test_sets_of_nodes(solution, reference, draw):
    """Two sets are separated only when every path between them is blocked."""
    cases = each_pattern(draw, ends_of_a_path, LONG_PATHS + DECOYS)
    for seen in "BD":
        # The same names in both cases, so that the open path cannot always be the first one tried.
        cases += [(LINE, {"A", "E"}, {"C"}, {seen}), (LINE, {"C"}, {"A", "E"}, {seen})]
    for seen in ("S", "R", "SR"):
        cases += draw(disguised, 1, graph=SPRINKLER, sets=["C", "W", seen])
    for separated in (True, False):
        cases += draw(question, 2, reference=reference, size=9, separated=separated)
        cases += draw(question, 2, reference=reference, size=36, separated=separated)
    solution.d_separated.agrees_on(cases)


@part("d_separated", corner="neighbours")
def test_neighbours(solution, draw):
    """Two nodes that an arrow joins are never separated."""
    solution.d_separated.agrees_on(each_pattern(draw, ends_of_a_path, [(">", ""), ("<", "1v")]))


@part("d_separated", corner=True)
def test_nothing_in_common(solution, draw):
    """Two root nodes are separated if no path, or only an unobserved collider, joins them."""
    cases = []
    for graph in (COLLIDER, {**ONE_ARROW, "C": []}):
        cases += draw(disguised, 1, graph=graph, sets=["A", "C", ""])
    solution.d_separated.agrees_on(cases)
