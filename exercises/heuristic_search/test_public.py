import math
from dataclasses import dataclass, field
from itertools import pairwise

from exercises.shared.markets import letters, shuffled
from grader.testing import part

ROMANIA = {
    "Arad": {"Sibiu": 140, "Timisoara": 118, "Zerind": 75},
    "Timisoara": {"Arad": 118},
    "Zerind": {"Arad": 75},
    "Sibiu": {"Arad": 140, "Fagaras": 99, "Rimnicu": 80},
    "Fagaras": {"Sibiu": 99, "Bucharest": 211},
    "Rimnicu": {"Sibiu": 80, "Pitesti": 97},
    "Pitesti": {"Rimnicu": 97, "Bucharest": 101},
    "Bucharest": {"Fagaras": 211, "Pitesti": 101},
}
STRAIGHT_LINE = dict(zip(ROMANIA, [366, 329, 374, 253, 176, 193, 100, 0], strict=True))
CUT_OFF = {"A": {"B": 1}, "B": {"A": 1}, "G": {"A": 1}}, {"A": 2, "B": 1, "G": 0}
SOLVED = "123456780"
# No estimate is too high for the dead end D.
DEAD_END = {"A": {"D": 1, "G": 2}, "D": {}, "G": {}}, {"A": 2, "D": 5000, "G": 0}, "G"
SMALL_ESTIMATES = [DEAD_END, ({"G": {}}, {"G": 0}, "G"), ({"G": {}}, {"G": 1}, "G")]


@dataclass
class Roads:
    graph: dict
    estimates: dict
    expanded: list = field(init=False, repr=False, default_factory=list)

    def steps(self, state):
        return self.graph[state]

    def successors(self, state):
        self.expanded.append(state)
        return list(self.steps(state).items())

    def heuristic(self, state):
        return self.estimates[state]


@dataclass
class Puzzle:
    """A board is its three rows in one string, with 0 for the gap."""

    expanded: list = field(init=False, repr=False, default_factory=list)

    def steps(self, board):
        gap = board.index("0")
        tiles = [tile for place, tile in enumerate(board) if apart(place, gap) == 1]
        return {board.translate(str.maketrans("0" + tile, tile + "0")): 1 for tile in tiles}

    def successors(self, board):
        self.expanded.append(board)
        return list(self.steps(board).items())

    def heuristic(self, board):
        return sum(apart(board.index(tile), home) for home, tile in enumerate(SOLVED[:8]))


def apart(one, other):
    return abs(one // 3 - other // 3) + abs(one % 3 - other % 3)


def network(rng, size):
    """A long way from the start to the goal passes every state. Other edges are random."""
    states = shuffled(rng, letters(size))
    graph = {state: {} for state in sorted(states)}
    for place, state in enumerate(states):
        near = states[max(place - 4, 0) : place] + states[place + 2 : place + 5]
        for after in shuffled(rng, states[place + 1 : place + 2] + shuffled(rng, near)[:2]):
            graph[state][after] = int(rng.integers(1, 60))
    return graph, states[0], states[-1]


def consistent_estimates(rng, reference, graph, goal):
    """The true costs in a copy of the graph with some edges made cheaper."""
    relaxed = {
        state: {after: math.ceil(cost * rng.choice([0.3, 1, 1])) for after, cost in edges.items()}
        for state, edges in graph.items()
    }
    return {state: int(cost) for state, cost in reference.costs_to_goal(relaxed, goal).items()}


def one_way_streets(rng, size=5):
    graph, _, goal = network(rng, size)
    graph[str(rng.choice(list(graph)))] = {}
    return graph, goal


def estimated(rng, reference, size=4):
    """Estimates that are right, or too low, or too high, in one place or everywhere."""
    graph, _, goal = network(rng, size)
    estimates = {state: int(cost) for state, cost in reference.costs_to_goal(graph, goal).items()}
    state, kind = str(rng.choice(list(graph))), rng.choice(5, p=[0.2, 0.2, 0.2, 0.25, 0.15])
    if kind == 0:
        estimates = consistent_estimates(rng, reference, graph, goal)
    elif kind == 2:
        estimates[state] //= 2
    elif kind == 3:
        estimates[state] += 1
    elif kind == 4:
        estimates = {state: estimate + 1 for state, estimate in estimates.items()}
    return graph, estimates, goal


def greedy_trip(rng, reference, size=7):
    graph, start, goal = network(rng, size)
    estimates = dict(zip(graph, (3 * rng.permutation(size) + 1).tolist(), strict=True)) | {goal: 0}
    roads = Roads(graph, estimates)
    path = reference.greedy_best_first(start, goal, roads.successors, roads.heuristic)
    return (graph, estimates), start, goal, path, sorted({*roads.expanded, goal})


def trip(rng, reference, size=7):
    graph, start, goal = network(rng, size)
    estimates = consistent_estimates(rng, reference, graph, goal)
    backwards = {to: {s: graph[s][to] for s in graph if to in graph[s]} for to in graph}
    g = reference.costs_to_goal(backwards, start)
    allowed = [state for state in graph if g[state] + estimates[state] <= g[goal]]
    return (graph, estimates), start, goal, g[goal], allowed


def misleading_trip(rng):
    """The cheap way to the junction looks bad, so the junction is first expanded the dear way."""
    start, cheap, dear, junction, goal = shuffled(rng, letters(5))
    a, b, extra, last = rng.integers([1, 1, 1, 10], [9, 9, 9, 30]).tolist()
    graph = {start: {cheap: a, dear: a}, cheap: {junction: b}, dear: {junction: b + extra}}
    graph |= {junction: {goal: last}, goal: {}}
    return (graph, dict.fromkeys(graph, 0) | {cheap: b + last}), start, goal, a + b + last, None


def scramble(rng, reference, moves):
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


def search(function, trips, check, world=Roads):
    """A trip is (world's fields, start, goal, what `check` expects, states fit to expand)."""
    cases, known = [], {}
    for fields, start, goal, expected, allowed in trips:
        problem = world(*fields)
        known[id(problem)] = expected, allowed
        cases.append((start, goal, problem.successors, problem.heuristic))

    def check_all(path, start, goal, successors, heuristic):
        problem = successors.__self__
        expected, allowed = known[id(problem)]
        if expected is None:
            assert path is None, "the goal cannot be reached"
        else:
            assert (path[0], path[-1]) == (start, goal), "the ends of the path"
            check(path, problem, expected)
        if allowed is not None:
            needless = len(set(problem.expanded) - set(allowed))
            assert needless == 0, "the number of states that you expanded needlessly"
            repeats = len(problem.expanded) - len(set(problem.expanded))
            assert repeats == 0, "the number of times that you expanded a state again"

    function.satisfies(cases, check_all)


def is_the_path(path, problem, expected):
    assert path == expected, "the path of greedy search"


def is_cheapest(path, problem, least):
    for state, after in pairwise(path):
        assert after in problem.steps(state), "each step must follow an edge"
    cost = sum(problem.steps(state)[after] for state, after in pairwise(path))
    assert cost == least, "the cost of your path"


@part("is_admissible")
def test_true_costs(solution, draw):
    """Arad is 418 from Bucharest. True costs in random graphs, with dead ends."""
    assert solution.costs_to_goal(ROMANIA, "Bucharest")["Arad"] == 418, "the cost from Arad"
    solution.costs_to_goal.agrees_on([(CUT_OFF[0], "G"), *draw(one_way_streets, 6)])


@part("is_admissible")
def test_admissible(solution, reference, draw):
    """The straight line is admissible. Random estimates may not be. Then dead ends."""
    assert solution.is_admissible(ROMANIA, STRAIGHT_LINE, "Bucharest"), "h never exceeds h* here"
    solution.is_admissible.agrees_on([(*CUT_OFF, "G"), *draw(estimated, 20, reference=reference)])
    solution.is_admissible.agrees_on(SMALL_ESTIMATES)


@part("is_consistent")
def test_consistent(solution, reference, draw):
    """The straight line is consistent, but not if Sibiu's estimate is lowered to 0."""
    assert solution.is_consistent(ROMANIA, STRAIGHT_LINE, "Bucharest"), "every edge passes here"
    cases = [(ROMANIA, STRAIGHT_LINE | {"Sibiu": 0}, "Bucharest")]
    solution.is_consistent.agrees_on(cases + draw(estimated, 24, reference=reference))
    solution.is_consistent.agrees_on(SMALL_ESTIMATES)


@part("greedy_best_first")
def test_greedy(solution, reference, draw):
    """Greedy search goes by Fagaras. Random trips, one with no way and one already over."""
    path = ["Arad", "Sibiu", "Fagaras", "Bucharest"]
    trips = [((ROMANIA, STRAIGHT_LINE), "Arad", "Bucharest", path, path)]
    trips += [(CUT_OFF, "A", "G", None, ["A", "B"]), (CUT_OFF, "G", "G", ["G"], ["G"])]
    trips += draw(greedy_trip, 10, reference=reference)
    search(solution.greedy_best_first, trips, is_the_path)


@part("a_star")
def test_romania(solution):
    """A* reaches Bucharest for 418, and expands neither Timisoara nor Zerind."""
    allowed = ROMANIA.keys() - {"Timisoara", "Zerind"}
    trips = [((ROMANIA, STRAIGHT_LINE), "Arad", "Bucharest", 418, allowed)]
    search(solution.a_star, trips, is_cheapest)


@part("a_star")
def test_consistent_trips(solution, reference, draw):
    """Cheapest paths with no needless expansion, a trip with no way and one already over."""
    trips = [(CUT_OFF, "A", "G", None, ["A", "B"]), (CUT_OFF, "G", "G", 0, ["G"])]
    search(solution.a_star, trips + draw(trip, 20, reference=reference, size=9), is_cheapest)


@part("a_star")
def test_inconsistent_trips(solution, draw):
    """Cheapest paths when the heuristic is admissible but not consistent."""
    search(solution.a_star, draw(misleading_trip, 2), is_cheapest)


@part("eight_puzzle")
def test_scrambled_puzzles(solution, reference, draw):
    """A* solves scrambled 8-puzzles in the fewest moves, with no needless expansion."""
    trips = [t for n in (4, 10, 16) for t in draw(scramble, 1, reference=reference, moves=n)]
    search(solution.a_star, trips, is_cheapest, Puzzle)
