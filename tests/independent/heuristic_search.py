import bisect

import numpy as np


def costs_to_goal(graph, goal):
    states = list(graph)
    steps = np.array([[graph[s].get(t, np.inf) for t in states] for s in states], dtype=float)
    np.fill_diagonal(steps, 0)
    for k in range(len(states)):
        steps = np.minimum(steps, steps[:, [k]] + steps[[k]])
    return dict(zip(states, steps[:, states.index(goal)], strict=True))


def is_admissible(graph, estimates, goal):
    return np.all([estimates[s] <= cost for s, cost in costs_to_goal(graph, goal).items()])


def is_consistent(graph, estimates, goal):
    excess = [estimates[s] - estimates[t] - graph[s][t] for s in graph for t in graph[s]]
    return max([estimates[goal], *excess]) == 0


def greedy_best_first(start, goal, successors, heuristic):
    paths = {start: [start]}
    frontier = {start}
    while frontier and goal not in paths:
        state = min(frontier, key=heuristic)
        frontier.remove(state)
        for after, _ in successors(state):
            if after not in paths:
                paths[after] = [*paths[state], after]
                frontier.add(after)
    return paths.get(goal)


def a_star(start, goal, successors, heuristic):
    # Of equal f the shallowest goes first, which is the costliest valid tie-break.
    frontier = [(-heuristic(start), 0, [start])]
    cheapest = {start: 0}
    while frontier:
        _, saved, path = frontier.pop()
        if -saved > cheapest[path[-1]]:
            continue
        if path[-1] == goal:
            return path
        for after, step in reversed(successors(path[-1])):
            cost = step - saved
            if cost < cheapest.get(after, np.inf):
                cheapest[after] = cost
                bisect.insort(frontier, (-cost - heuristic(after), -cost, [*path, after]))
    return None
