"""Heuristic search."""

import heapq
import math
from collections.abc import Callable, Mapping

Graph = Mapping[str, Mapping[str, int]]
Successors = Callable[[str], list[tuple[str, int]]]
Heuristic = Callable[[str], int]


def costs_to_goal(graph: Graph, goal: str) -> dict[str, float]:
    costs = dict.fromkeys(graph, math.inf) | {goal: 0}
    for _ in graph:
        for state, edges in graph.items():
            for after, cost in edges.items():
                costs[state] = min(costs[state], cost + costs[after])
    return costs


def is_admissible(graph: Graph, estimates: Mapping[str, int], goal: str) -> bool:
    return all(estimates[state] <= cost for state, cost in costs_to_goal(graph, goal).items())


def is_consistent(graph: Graph, estimates: Mapping[str, int], goal: str) -> bool:
    return estimates[goal] == 0 and all(
        estimates[state] <= cost + estimates[after]
        for state, edges in graph.items()
        for after, cost in edges.items()
    )


def greedy_best_first(
    start: str, goal: str, successors: Successors, heuristic: Heuristic
) -> list[str] | None:
    paths = {start: [start]}
    frontier = [(heuristic(start), start)]
    while frontier:
        _, state = heapq.heappop(frontier)
        if state == goal:
            return paths[state]
        for after, _ in successors(state):
            if after not in paths:
                paths[after] = [*paths[state], after]
                heapq.heappush(frontier, (heuristic(after), after))
    return None


def a_star(start: str, goal: str, successors: Successors, heuristic: Heuristic) -> list[str] | None:
    best = {start: 0}
    frontier = [(heuristic(start), best[start], start, [start])]
    while frontier:
        _, g, state, path = heapq.heappop(frontier)
        if state == goal:
            return path
        if g > best[state]:
            continue
        for after, cost in successors(state):
            if g + cost < best.get(after, math.inf):
                best[after] = g + cost
                entry = best[after] + heuristic(after), best[after], after, [*path, after]
                heapq.heappush(frontier, entry)
    return None
