from exercises.shared.networks import random_dag, some
from grader.testing import part

SPRINKLER = {"C": [], "S": ["C"], "R": ["C"], "W": ["S", "R"]}
FORWARD = {"A": [], "B": ["A"], "C": ["B"]}
BACKWARD = {"A": ["B"], "B": ["C"], "C": []}
FORK = {"A": ["B"], "B": [], "C": ["B"]}
COLLIDER = {"A": [], "B": ["A", "C"], "C": []}
DESCENDANTS = {"E": ["D"], **COLLIDER, "D": ["B"], "F": ["E"]}
FAMILY = {"A": [], "B": [], "C": [], "D": ["A", "B", "C"]}
ONE_ARROW = {"A": [], "B": ["A"]}
NO_COLLIDER = [(graph, seen) for graph in (FORWARD, BACKWARD, FORK) for seen in (set(), {"B"})]
OPENED = [(COLLIDER, {"B"}), *((DESCENDANTS, {node}) for node in "DEF")]


def is_connected(graph):
    families = [{node, *parents} for node, parents in graph.items()]
    found = families[0]
    for _ in graph:
        found = found.union(*(family for family in families if family & found))
    return len(found) == len(graph)


def dag(rng, size):
    """A graph in one piece, with its keys in any order."""
    while not is_connected(graph := random_dag(rng, size)):
        pass
    return ({node: graph[node] for node in some(rng, list(graph), size)},)


def walk(rng, size, length):
    """A graph and a path in it."""
    while True:
        (graph,) = dag(rng, size)
        path = some(rng, list(graph), 1)
        for _ in range(length - 1):
            joined = [node for node in graph if node in graph[path[-1]] or path[-1] in graph[node]]
            path += some(rng, [node for node in joined if node not in path], 1)
        if len(path) == length:
            return graph, path


def triple(rng, reference, size, shape):
    while True:
        graph, path = walk(rng, size, 3)
        if reference.shape(graph, *path) == shape:
            return graph, *path


def observed_path(rng, reference, size, blocked):
    while True:
        graph, path = walk(rng, size, rng.integers(4, 6))
        others = [node for node in graph if node not in (path[0], path[-1])]
        case = graph, path, set(some(rng, others, rng.integers(1, 4)))
        if reference.is_blocked(*case) == blocked:
            return case


def question(rng, reference, size, separated):
    """Sets that no single arrow joins. Each node of the question has a parent."""
    while True:
        (graph,) = dag(rng, size)
        with_parents = [node for node in graph if graph[node]]
        for _ in range(10 if len(with_parents) > 4 else 0):
            nodes = some(rng, with_parents, size)
            xs, ys = set(nodes[: rng.integers(1, 3)]), set(nodes[2 : rng.integers(3, 5)])
            if any(x in graph[y] or y in graph[x] for x in xs for y in ys):
                continue
            parents = [parent for node in sorted(xs) for parent in graph[node] if parent not in xs]
            observed = {*nodes[4 : 5 + rng.integers(size // 2)], *some(rng, parents, 1)}
            if reference.d_separated(graph, xs, ys, observed) == separated:
                return graph, xs, ys, observed


def each_node(graphs):
    return [(graph, node) for (graph,) in graphs for node in graph]


def is_blanket(reference):
    """The node itself is ignored, since a test of its own charges for it."""

    def check(answer, graph, node):
        assert set(answer) - {node} == reference.markov_blanket(graph, node)

    return check


def without_loops(neighbours):
    return {node: set(others) - {node} for node, others in neighbours.items()}


@part("shape")
def test_named_shapes(solution):
    """The arrows at the middle node make a chain, a fork or a collider."""
    solution.shape.agrees_on([(g, "A", "B", "C") for g in (FORWARD, BACKWARD, FORK, COLLIDER)])


@part("shape")
def test_other_arrows(solution, reference, draw):
    """Other arrows in the graph do not change the shape."""
    cases = [({"A": [], "B": ["A"], "C": ["A", "B"]}, *nodes) for nodes in ("ABC", "BAC", "ACB")]
    cases += [({**FAMILY, "E": ["D"], "F": ["D"]}, *nodes) for nodes in ("ADE", "EDF", "ADB")]
    for shape in ("chain", "fork", "collider"):
        cases += draw(triple, 1, reference=reference, size=5, shape=shape)
    solution.shape.agrees_on(cases)


@part("is_blocked")
def test_chains_and_forks(solution):
    """A chain or a fork blocks only when its middle node is observed."""
    solution.is_blocked.agrees_on([(graph, list("ABC"), seen) for graph, seen in NO_COLLIDER])


@part("is_blocked")
def test_colliders(solution):
    """A collider blocks unless it, or one of its descendants, is observed."""
    cases = [(COLLIDER, set()), ({**COLLIDER, "B": ["A", "C", "D"], "D": []}, {"D"}), *OPENED]
    cases += [({**COLLIDER, "D": ["B"]}, {"D"}), ({**DESCENDANTS, "G": ["B"]}, {"G"})]
    cases += [({**DESCENDANTS, "G": [parent]}, {"G"}) for parent in "DEF"]
    solution.is_blocked.agrees_on([(graph, list("ABC"), seen) for graph, seen in cases])


@part("is_blocked")
def test_longer_paths(solution, reference, draw):
    """A longer path is blocked if any one of its inner nodes blocks it."""
    line = {**FORWARD, "D": ["C"], "E": ["D"]}
    cases = [(line, list("ABCDE"), {node}) for node in "BCD"]
    for blocked in (True, False):
        cases += draw(observed_path, 4, reference=reference, size=6, blocked=blocked)
    solution.is_blocked.agrees_on(cases)


@part("is_blocked", corner="neighbours")
def test_no_inner_node(solution):
    """A path with no inner node is open."""
    cases = [(ONE_ARROW, ["A", "B"], set()), (FORWARD, ["B", "A"], {"C"})]
    solution.is_blocked.agrees_on([*cases, (COLLIDER, ["A", "B"], set())])


@part("markov_blanket")
def test_parents_and_children(solution, reference):
    """A blanket contains the node's parents and children."""
    solution.markov_blanket.satisfies(each_node([(FORWARD,), (FORK,)]), is_blanket(reference))


@part("markov_blanket")
def test_co_parents(solution, reference, draw):
    """A blanket contains the other parents of each child: R is in the blanket of S."""
    graphs = [(SPRINKLER,), (FAMILY,), *draw(dag, 1, size=6)]
    solution.markov_blanket.satisfies(each_node(graphs), is_blanket(reference))


@part("markov_blanket", convention="itself")
def test_node_itself(solution):
    """A node is not in its own blanket."""
    solution.markov_blanket.agrees_on(each_node([(FORWARD,), (FORK,)]))


@part("moral_graph")
def test_both_ends(solution):
    """Each arrow becomes an edge that appears at both of its ends."""
    solution.moral_graph.agrees_on([(ONE_ARROW,), (BACKWARD,), (FORK,)], view=without_loops)


@part("moral_graph")
def test_married_parents(solution, draw):
    """Every two parents of a child are joined, as S and R are in the worked example."""
    cases = [(SPRINKLER,), (COLLIDER,), (FAMILY,), *draw(dag, 2, size=6)]
    solution.moral_graph.agrees_on(cases, view=without_loops)


@part("moral_graph", convention="itself")
def test_no_loops(solution):
    """No node is its own neighbour."""
    solution.moral_graph.agrees_on([(ONE_ARROW,), (BACKWARD,), (FORK,)])


@part("moral_graph", convention=True)
def test_lone_node(solution):
    """A node with no neighbours is still a key."""
    cases = [({**ONE_ARROW, "C": []},), ({"A": []},), ({**FORK, "D": []},)]
    solution.moral_graph.agrees_on(cases, view=without_loops)


@part("d_separated")
def test_sprinkler_and_rain(solution):
    """S and R are separated by {C}, but not by the empty set or by {C, W}."""
    cases = [(SPRINKLER, {"S"}, {"R"}, seen) for seen in ({"C"}, set(), {"C", "W"})]
    solution.d_separated.agrees_on(cases)


@part("d_separated")
def test_one_path(solution):
    """The ends of a single path are separated exactly when it is blocked."""
    closed = {"A": ["D"], "B": ["A", "C"], "C": ["E"], "D": [], "E": []}
    cases = [*NO_COLLIDER, *OPENED, (closed, set()), (closed, {"D"})]
    solution.d_separated.agrees_on([(graph, {"A"}, {"C"}, seen) for graph, seen in cases])


@part("d_separated")
def test_sets_of_nodes(solution, reference, draw):
    """Two sets are separated only when every path between them is blocked."""
    line = {**FORWARD, "D": ["C"], "E": ["D"]}
    cases = [(line, {"A", "E"}, {"C"}, {node}) for node in "BD"]
    cases += [(line, {"C"}, {"A", "E"}, {node}) for node in "BD"]
    for separated in (True, False):
        cases += draw(question, 5, reference=reference, size=7, separated=separated)
    solution.d_separated.agrees_on(cases)


@part("d_separated", corner="neighbours")
def test_neighbours(solution):
    """Two nodes that an arrow joins are never separated."""
    cases = [(ONE_ARROW, {"A"}, {"B"}, set()), (FORWARD, {"B"}, {"A"}, {"C"})]
    solution.d_separated.agrees_on(cases)


@part("d_separated", corner=True)
def test_nothing_in_common(solution):
    """Two root nodes are separated if no path, or only an unobserved collider, joins them."""
    graphs = [{"A": [], "C": []}, {**ONE_ARROW, "C": []}, {**ONE_ARROW, "C": [], "D": ["C"]}]
    solution.d_separated.agrees_on([(graph, {"A"}, {"C"}, set()) for graph in [*graphs, COLLIDER]])
