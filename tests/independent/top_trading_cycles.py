import numpy as np


def pointing_graph(preferences, holdings):
    return {
        student: min(holdings, key=lambda other: preferences[student].index(holdings[other]))
        for student in sorted(holdings, reverse=True)
    }


def find_cycles(graph):
    names = sorted(graph)
    arrows = np.array([names.index(graph[name]) for name in names], dtype=int)
    far = arrows
    for _ in range(len(names).bit_length()):
        far = far[far]
    circling = set(far)
    cycles = []
    while circling:
        cycle = [max(circling)]
        while arrows[cycle[-1]] != cycle[0]:
            cycle.append(arrows[cycle[-1]])
        circling -= set(cycle)
        cycles.append([names[k] for k in cycle])
    return cycles


def trade(cycles, holdings):
    return {cycle[k - 1]: holdings[giver] for cycle in cycles for k, giver in enumerate(cycle)}


def top_trading_cycles(preferences, holdings):
    if not holdings:
        return {}
    served = trade(find_cycles(pointing_graph(preferences, holdings))[:1], holdings)
    rest = {student: bed for student, bed in holdings.items() if student not in served}
    return top_trading_cycles(preferences, rest) | served
