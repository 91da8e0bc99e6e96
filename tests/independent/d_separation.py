import numpy as np


def shape(graph, a, b, c):
    return ["fork", "chain", "collider"][(a in graph[b]) + (c in graph[b])]


def with_ancestors(graph, nodes):
    grown = set(nodes).union(*(graph[n] for n in nodes))
    return grown if grown == set(nodes) else with_ancestors(graph, grown)


def is_blocked(graph, path, observed):
    if len(path) < 3:
        return False
    if shape(graph, *path[:3]) == "collider":
        here = path[1] not in with_ancestors(graph, observed)
    else:
        here = path[1] in observed
    return here or is_blocked(graph, path[1:], observed)


def markov_blanket(graph, node):
    return moral_graph(graph)[node]


def moral_graph(graph):
    names = sorted(graph, reverse=True)
    family = np.array([[a == b or b in graph[a] for b in names] for a in names])
    joined = family.T @ family
    np.fill_diagonal(joined, False)
    return {a: {names[j] for j in np.flatnonzero(joined[i])} for i, a in enumerate(names)}


def d_separated(graph, xs, ys, observed):
    seen = set()

    def bounce(node, from_child):
        if (node, from_child) in seen:
            return False
        seen.add((node, from_child))
        if node in ys:
            return True
        moves = []
        if node not in observed:
            moves += [(child, False) for child in graph if node in graph[child]]
        if from_child != (node in observed):
            moves += [(parent, True) for parent in graph[node]]
        return any(bounce(*move) for move in moves)

    return not any(bounce(x, True) for x in xs)
