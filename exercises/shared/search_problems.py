"""Graphs, estimates and trips, each built to show one behaviour of a search."""

import math
from collections.abc import Callable, Collection
from itertools import pairwise
from typing import Any

from numpy.random import Generator

from exercises.shared.markets import letters, shuffled
from exercises.shared.search_worlds import SOLVED, Estimates, Graph, Puzzle, Roads

Fields = tuple[Any, ...]  # the arguments of a world
# (the world's fields, start, goal, the path or its cost, the states fit to expand)
Trip = tuple[Fields, str, str, list[str] | int | None, Collection[str] | None]

TRIANGLE: Graph = {"A": {"B": 1, "G": 5}, "B": {"G": 2}, "G": {}}
LINE: Graph = {"A": {"B": 1}, "B": {"G": 2}, "G": {}}
# G cannot be reached from A or B.
CUT_OFF: list[Graph] = [
    {"A": {}, "B": {}, "G": {"A": 1}},
    {"A": {"B": 1}, "B": {}, "G": {"B": 2}},
    {"A": {"B": 1}, "B": {"A": 1}, "G": {"A": 1}},
]
# Only the goal's own estimate is at fault, where it is not 0.
GOAL_ESTIMATES = [(LINE, {"A": 2, "B": 1, "G": h}, "G") for h in (0, 1, 2, 3)]

NO_WAY: list[Trip] = [
    ((graph, {"A": 2, "B": 1, "G": 0}), "A", "G", None, None) for graph in CUT_OFF
]
SMALL_GREEDY_TRIPS: list[Trip] = [
    (({"SA": 1, "AG": 1}, {"S": 2, "A": 1}), "S", "G", list("SAG"), "SAG"),
    (({"SA": 1, "SG": 5}, {"S": 2, "A": 1}), "S", "G", list("SG"), "SG"),
    (({"SA": 1, "AS": 1, "AG": 1}, {"S": 1, "A": 2}), "S", "G", list("SAG"), "SAG"),
]
SMALL_TRIPS: list[Trip] = [
    (({"SA": 1, "AG": 2}, {"A": 1}), "S", "G", 3, "SAG"),
    (({"SA": 1, "SG": 3}, {"A": 5}), "S", "G", 3, "SG"),
    (({"SA": 1, "SG": 5, "AG": 2}, {"A": 1}), "S", "G", 3, "SAG"),
    (({"SA": 2, "SG": 4, "AG": 3}, {"A": 1}), "S", "G", 4, "SAG"),
    (({"SA": 2, "SG": 3, "AB": 2}, {}), "S", "G", 3, "SAG"),
    (({"SA": 1, "SB": 4, "AB": 1, "BG": 1}, {}), "S", "G", 3, "SABG"),
]


def network(rng: Generator, size: int) -> tuple[Graph, str, str]:
    """A long way from the start to the goal passes every state. Other edges are random."""
    states = shuffled(rng, letters(size))
    graph: Graph = {state: {} for state in sorted(states)}
    for place, state in enumerate(states):
        near = states[max(place - 4, 0) : place] + states[place + 2 : place + 5]
        for after in shuffled(rng, states[place + 1 : place + 2] + shuffled(rng, near)[:2]):
            graph[state][after] = int(rng.integers(1, 60))
    return graph, states[0], states[-1]


def consistent_estimates(rng: Generator, reference: Any, graph: Graph, goal: str) -> Estimates:
    """The true costs in a copy of the graph with some edges made cheaper."""
    relaxed = {
        state: {after: math.ceil(cost * rng.choice([0.3, 1, 1])) for after, cost in edges.items()}
        for state, edges in graph.items()
    }
    return {state: int(cost) for state, cost in reference.costs_to_goal(relaxed, goal).items()}


def one_way_streets(rng: Generator, size: int = 5) -> tuple[Graph, str]:
    """A network with a dead end."""
    graph, start, goal = network(rng, size)
    graph[start] = {}
    return graph, goal


def connected(rng: Generator, size: int = 3, unit: int = 1) -> tuple[Graph, str]:
    graph, _, goal = network(rng, size)
    return {s: {t: cost * unit for t, cost in edges.items()} for s, edges in graph.items()}, goal


def estimated(
    rng: Generator, reference: Any, change: str, size: int
) -> tuple[Graph, Estimates, str]:
    """The true costs as estimates, with one change. The goal's estimate stays 0."""
    graph, goal = connected(rng, size)
    estimates = {state: int(cost) for state, cost in reference.costs_to_goal(graph, goal).items()}
    state = str(rng.choice([state for state in graph if state != goal]))
    if change == "relaxed":
        estimates = consistent_estimates(rng, reference, graph, goal)
    elif change == "lowered":
        estimates[state] //= 4
    elif change == "raised":
        estimates[state] += 1
    return graph, estimates, goal


def estimates_of_each_kind(draw: Callable[..., Any], reference: Any, count: int, size: int) -> Any:
    cases: Any = []
    for change, share in [("none", 1), ("relaxed", 1), ("lowered", 2), ("raised", 3)]:
        cases += draw(estimated, share * count, reference=reference, change=change, size=size)
    return cases


def branching(rng: Generator, size: int) -> tuple[Graph, list[str]]:
    """A graph with one way from the start to each state, and its states, parents first."""
    states = shuffled(rng, letters(size))
    graph: Graph = {state: {} for state in sorted(states)}
    for place, state in enumerate(states[1:], start=1):
        graph[states[rng.integers(max(place - 3, 0), place)]][state] = int(rng.integers(1, 10))
    return graph, states


def greedy_trip(rng: Generator, reference: Any, size: int = 5, two_way: bool = False) -> Trip:
    """Only the goal has two ways in, so no other state has a choice of parent."""
    while True:
        graph, (start, *others, goal) = branching(rng, size)
        graph[others[len(others) // 2]][goal] = 1
        if two_way:
            for state, after in [(s, t) for s in graph for t in graph[s]]:
                graph[after][state] = graph[state][after]
        estimates = dict(zip(graph, (rng.permutation(size) + 1).tolist(), strict=True)) | {goal: 0}
        roads = Roads(graph, estimates)
        path = reference.greedy_best_first(start, goal, roads.successors, roads.heuristic)
        if len(path) <= len(roads.expanded) < size - 1:  # one wrong turn, and one state spared
            return (graph, estimates), start, goal, path, [*roads.expanded, goal]


def long_way(rng: Generator, two_way: bool = False) -> Trip:
    """After a dead end, the estimates lead a long and costly way, past a cheap short cut."""
    start, dead_end, *way, short_cut, goal = states = shuffled(rng, letters(7))
    path = [start, *way, goal]
    graph = {state: {after: 9} for state, after in pairwise(path)}
    graph[start] = {short_cut: 1, way[0]: 9, dead_end: 9}
    graph |= {short_cut: {goal: 1}, dead_end: {start: 9} if two_way else {}, goal: {}}
    estimates = dict(zip(states, [6, 1, 2, 3, 4, 5, 0], strict=True))
    return (graph, estimates), start, goal, path, [*path, dead_end]


def second_parent(rng: Generator) -> list[Trip]:
    """B is reached from the start, and then again from A, for less or for more."""
    start, a, b, goal = shuffled(rng, letters(4))
    estimates = {start: 3, a: 1, b: 2, goal: 0}
    graphs = [{start: {a: 1, b: 4}, a: {b: cost}, b: {goal: 1}, goal: {}} for cost in (1, 9)]
    return [((graph, estimates), start, goal, [start, b, goal], None) for graph in graphs]


def with_decoys(reference: Any, graph: Graph, estimates: Estimates, start: str, goal: str) -> Trip:
    """A trip for A*, with dead ends just too costly: Y by its g, and Z and X by their h."""
    backwards = {to: {s: graph[s][to] for s in graph if to in graph[s]} for to in graph}
    g = reference.costs_to_goal(backwards, start)
    allowed = [state for state in graph if g[state] + estimates[state] <= g[goal]]
    graph = graph | {start: graph[start] | {"Y": g[goal] + 1, "Z": 1}, "Y": {}}
    graph |= {"Z": {"X": 1}, "X": {}}
    return (graph, estimates | {"X": g[goal], "Y": 0, "Z": g[goal]}), start, goal, g[goal], allowed


def only_way(rng: Generator, reference: Any, size: int = 3) -> Trip:
    graph, states = branching(rng, size)
    estimates = {states[-1]: 0}
    for state in reversed(states[:-1]):
        steps = (cost + estimates[after] for after, cost in graph[state].items())
        estimates[state] = min(steps, default=int(rng.integers(20)))
    return with_decoys(reference, graph, estimates, states[0], states[-1])


def trip(rng: Generator, reference: Any, size: int = 5) -> Trip:
    graph, start, goal = network(rng, size)
    estimates = consistent_estimates(rng, reference, graph, goal)
    return with_decoys(reference, graph, estimates, start, goal)


def detour(rng: Generator, reference: Any, stops: int, beyond: bool = False) -> Trip:
    """A line of states, each of which the start also reaches directly, for a little more.

    If the goal lies `beyond`, the start reaches all but the goal.
    """
    start, *rest = states = shuffled(rng, letters(stops + 2))
    step = int(rng.integers(2, 6))
    graph: Graph = {state: {after: step} for state, after in pairwise(states)} | {rest[-1]: {}}
    direct = rest[1:-1] if beyond else rest[1:]
    graph[start] |= {state: step * place + 1 for place, state in enumerate(direct, start=2)}
    estimates = {state: stops + 1 - place for place, state in enumerate(states)}
    return with_decoys(reference, graph, estimates, start, rest[-1])


def junction(rng: Generator, extra: int, misleading: bool = False) -> Trip:
    """Two ways meet, and the one that is costlier by `extra` gets there first.

    If the heuristic is misleading, the junction is even expanded by the costly way first.
    """
    start, cheap, costly, meeting, goal = shuffled(rng, letters(5))
    graph = {start: {cheap: 2, costly: 1}, cheap: {meeting: 1}, costly: {meeting: 2 + extra}}
    graph |= {meeting: {goal: 6}, goal: {}}
    estimates = dict.fromkeys(graph, 0) | {cheap: 7 if misleading else 0}
    return (graph, estimates), start, goal, 9, None


def already_there(rng: Generator) -> tuple[Fields, str, str]:
    here, there = shuffled(rng, letters(9))[:2]
    return ({here: {there: 1}, there: {here: 1}}, {here: 0, there: 1}), here, here


def scramble(rng: Generator, reference: Any, moves: int) -> Trip:
    puzzle, walk = Puzzle(), [SOLVED]
    for _ in range(moves):
        walk.append(str(rng.choice([b for b in puzzle.steps(walk[-1]) if b not in walk[-2:]])))
    cost = len(reference.a_star(walk[-1], SOLVED, puzzle.successors, puzzle.heuristic)) - 1
    layer, allowed = {walk[-1]}, {walk[-1]}
    for g in range(1, cost + 1):
        reached = {after for board in layer for after in puzzle.steps(board)} - allowed
        layer = {board for board in reached if g + puzzle.heuristic(board) <= cost}
        allowed |= layer
    return (), walk[-1], SOLVED, cost, sorted(allowed)


def one_step(rng: Generator) -> tuple[Fields, str, str]:
    start, goal = shuffled(rng, letters(9))[:2]
    return ({start: {goal: 1}, goal: {}}, {start: 1, goal: 0}), start, goal
