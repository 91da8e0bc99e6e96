"""The voter model."""

from itertools import product

import numpy as np

# graph[node] lists its neighbours. Every edge is listed at both ends, every node has at least one
# neighbour, and no node is its own. Nodes are whole numbers, not always 1 to n.
Graph = dict[int, list[int]]

# A power of two, since the matrix is raised to it by squaring.
MANY_ROUNDS = 65_536


def play_round(graph: Graph, blue: set[int], draws: dict[int, float]) -> set[int]:
    return {
        node for node, around in graph.items() if around[int(draws[node] * len(around))] in blue
    }


def degree_formula(graph: Graph, blue: set[int]) -> float:
    return sum(len(graph[node]) for node in blue) / sum(map(len, graph.values()))


def reachable(graph: Graph) -> set[tuple[int, bool]]:
    # The ends of all walks from one node, each with whether the walk's length is odd.
    frontier = [(min(graph), False)]
    seen = set()
    while frontier:
        node, odd = place = frontier.pop()
        if place not in seen:
            seen.add(place)
            frontier.extend((neighbour, not odd) for neighbour in graph[node])
    return seen


def formula_holds(graph: Graph) -> bool:
    # Connected and not bipartite: every node is reached both by an odd walk and by an even one.
    return len(reachable(graph)) == 2 * len(graph)


def exact_chances(graph: Graph, blue: set[int]) -> tuple[float, float, float]:
    colourings = list(product([False, True], repeat=len(graph)))
    is_blue = np.array(colourings)
    copies = np.array(
        [[(other in graph[node]) / len(graph[node]) for node in graph] for other in graph]
    )
    turns_blue = (is_blue @ copies)[:, None, :]
    chain = np.where(is_blue, turns_blue, 1 - turns_blue).prod(axis=2)
    start = colourings.index(tuple(node in blue for node in graph))
    all_red, *mixed, all_blue = np.linalg.matrix_power(chain, MANY_ROUNDS)[start].tolist()
    return all_blue, all_red, sum(mixed)
