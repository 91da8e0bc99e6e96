from exercises.d_separation.test_public import dag, each_node, observed_path, question, triple
from exercises.shared.networks import some
from grader.testing import part


def opened_from_below(rng):
    """A collider whose only observed descendant is two or three arrows further down."""
    a, b, c, *below = some(rng, list("ABCDEFGH"), rng.integers(5, 7))
    graph = {a: [], b: [a, c], c: []}
    for parent, child in zip([b, *below], below, strict=False):
        graph[child] = [parent]
    return graph, [a, b, c], {below[-1]}


@part("shape")
def test_fresh_shapes(solution, draw):
    """Three nodes within fresh graphs."""
    solution.shape.agrees_on(draw(triple, 40, size=6))


@part("is_blocked")
def test_fresh_paths(solution, reference, draw):
    """Fresh paths, about half of them blocked."""
    cases = draw(opened_from_below, 2)
    for blocked in (True, False):
        cases += draw(observed_path, 24, reference=reference, size=8, blocked=blocked)
    solution.is_blocked.agrees_on(cases)


@part("markov_blanket")
def test_fresh_blankets(solution, draw):
    """Every node of fresh graphs."""
    solution.markov_blanket.agrees_on(each_node(draw(dag, 2, size=12)))


@part("moral_graph")
def test_fresh_moral_graphs(solution, draw):
    """Fresh graphs of 20 nodes."""
    solution.moral_graph.agrees_on(draw(dag, 5, size=20))


@part("d_separated")
def test_fresh_questions(solution, reference, draw):
    """Fresh graphs of 9 and 36 nodes, with the sets separated in about half."""
    cases = [(graph, {a}, {c}, seen) for graph, (a, _, c), seen in draw(opened_from_below, 2)]
    for separated in (True, False):
        cases += draw(question, 18, reference=reference, size=9, separated=separated)
        cases += draw(question, 5, reference=reference, size=36, separated=separated)
    solution.d_separated.agrees_on(cases)
