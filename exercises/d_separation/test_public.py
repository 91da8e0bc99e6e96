from exercises.shared.networks import random_dag, some
from grader.testing import part

SPRINKLER = {"C": [], "S": ["C"], "R": ["C"], "W": ["S", "R"]}
BLANKETS = {"C": {"S", "R"}, "S": {"C", "R", "W"}, "R": {"C", "S", "W"}, "W": {"S", "R"}}
FORWARD = {"A": [], "B": ["A"], "C": ["B"]}
BACKWARD = {"A": ["B"], "B": ["C"], "C": []}
FORK = {"A": ["B"], "B": [], "C": ["B"]}
COLLIDER = {"A": [], "B": ["A", "C"], "C": [], "D": ["B"], "E": ["D"]}
ONE_ARROW = {"A": [], "B": ["A"], "C": []}
# A graph, what is observed, and whether that separates A from C.
THREE_SHAPES = [
    *((graph, set(), False) for graph in (FORWARD, BACKWARD, FORK)),
    *((graph, {"B"}, True) for graph in (FORWARD, BACKWARD, FORK)),
    (COLLIDER, set(), True),
    *((COLLIDER, {node}, False) for node in "BDE"),
]


def dag(rng, size):
    graph = random_dag(rng, size)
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


def triple(rng, size):
    graph, path = walk(rng, size, 3)
    return graph, *path


def observed_path(rng, reference, size, blocked):
    while True:
        graph, path = walk(rng, size, rng.integers(3, 6))
        others = [node for node in graph if node not in (path[0], path[-1])]
        case = graph, path, set(some(rng, others, rng.integers(1, 4)))
        if reference.is_blocked(*case) == blocked:
            return case


def question(rng, reference, size, separated):
    """Sets that no single arrow joins, so that the answer depends on longer paths."""
    while True:
        (graph,) = dag(rng, size)
        for _ in range(10):
            nodes = some(rng, list(graph), size)
            xs, ys = set(nodes[: rng.integers(1, 3)]), set(nodes[2 : rng.integers(3, 5)])
            if any(x in graph[y] or y in graph[x] for x in xs for y in ys):
                continue
            case = graph, xs, ys, set(nodes[4 : 5 + rng.integers(size // 2)])
            if reference.d_separated(*case) == separated:
                return case


def each_node(graphs):
    return [(graph, node) for (graph,) in graphs for node in graph]


@part("shape")
def test_named_shapes(solution):
    """A chain in each direction, a fork and a collider."""
    assert solution.shape(FORWARD, "A", "B", "C") == "chain"
    assert solution.shape(BACKWARD, "A", "B", "C") == "chain"
    assert solution.shape(FORK, "A", "B", "C") == "fork"
    assert solution.shape(COLLIDER, "A", "B", "C") == "collider"


@part("shape")
def test_random_shapes(solution, draw):
    """Three nodes within a larger graph."""
    solution.shape.agrees_on(draw(triple, 12, size=5))


@part("is_blocked")
def test_table_of_shapes(solution):
    """The handout's table, and a collider with an observed child or grandchild."""
    solution.is_blocked.agrees_on(
        [(graph, ["A", "B", "C"], observed) for graph, observed, _ in THREE_SHAPES]
    )


@part("is_blocked")
def test_random_paths(solution, reference, draw):
    """A single arrow, and paths of up to five nodes."""
    cases = [(ONE_ARROW, ["A", "B"], {"C"})]
    for blocked in (True, False):
        cases += draw(observed_path, 10, reference=reference, size=7, blocked=blocked)
    solution.is_blocked.agrees_on(cases)


@part("markov_blanket")
def test_sprinkler_blankets(solution):
    """The four blankets of the worked example."""
    for node, blanket in BLANKETS.items():
        assert solution.markov_blanket(SPRINKLER, node) == blanket


@part("markov_blanket")
def test_random_blankets(solution, draw):
    """Every node of random graphs, and a node on its own."""
    solution.markov_blanket.agrees_on(each_node([*draw(dag, 2, size=6), (ONE_ARROW,)]))


@part("moral_graph")
def test_sprinkler_moral_graph(solution):
    """The worked example gains an edge between S and R."""
    assert solution.moral_graph(SPRINKLER) == BLANKETS


@part("moral_graph")
def test_random_moral_graphs(solution, draw):
    """Random graphs, three parents of one child, and a node on its own."""
    family = {"A": [], "B": [], "C": [], "D": ["A", "B", "C"]}
    solution.moral_graph.agrees_on([*draw(dag, 4, size=6), (family,), (ONE_ARROW,)])


@part("d_separated")
def test_sprinkler_and_rain(solution):
    """S and R are separated by {C}, but not by nothing or by {C, W}."""
    assert solution.d_separated(SPRINKLER, {"S"}, {"R"}, {"C"}) == True  # noqa: E712
    assert solution.d_separated(SPRINKLER, {"S"}, {"R"}, set()) == False  # noqa: E712
    assert solution.d_separated(SPRINKLER, {"S"}, {"R"}, {"C", "W"}) == False  # noqa: E712


@part("d_separated")
def test_three_shapes(solution):
    """The ends of each shape, with the middle hidden and observed."""
    for graph, observed, separated in THREE_SHAPES:
        assert solution.d_separated(graph, {"A"}, {"C"}, observed) == separated


@part("d_separated")
def test_random_questions(solution, reference, draw):
    """Neighbours, nodes with no path between them, and sets of nodes in random graphs."""
    cases = [(ONE_ARROW, {"A"}, {"B"}, set()), (ONE_ARROW, {"A"}, {"C"}, set())]
    for separated in (True, False):
        cases += draw(question, 12, reference=reference, size=8, separated=separated)
    solution.d_separated.agrees_on(cases)
