from itertools import product

import numpy as np


def play_round(graph, blue, draws):
    red = set()
    for node, neighbours in graph.items():
        if neighbours[int(draws[node] * len(neighbours))] not in blue:
            red.add(node)
    return graph.keys() - red


def degree_formula(graph, blue):
    return np.mean([end in blue for neighbours in graph.values() for end in neighbours])


def formula_holds(graph):
    # Connected and not bipartite: long enough walks of one length join every pair of nodes.
    walks = np.array([[other in graph[node] for other in graph] for node in graph])
    return np.linalg.matrix_power(walks, 2 * len(graph)).all()


def exact_chances(graph, blue):
    nodes = list(graph)
    colourings = list(product((True, False), repeat=len(nodes)))
    rows = []
    for colouring in colourings:
        row = [1.0]
        for node in nodes:
            share = sum(colouring[nodes.index(other)] for other in graph[node]) / len(graph[node])
            row = [chance * factor for chance in row for factor in (share, 1 - share)]
        rows.append(row)
    now = [float(colouring == tuple(node in blue for node in nodes)) for colouring in colourings]
    for _ in range(1000):
        after = [0.0] * len(now)
        for i, row in enumerate(rows):
            for j, chance in enumerate(row):
                after[j] += now[i] * chance
        now = after
    return now[0], now[-1], sum(now[1:-1])
