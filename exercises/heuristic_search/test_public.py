from itertools import pairwise

from exercises.shared.search_problems import (
    CUT_OFF,
    GOAL_ESTIMATES,
    LINE,
    NO_WAY,
    SMALL_GREEDY_TRIPS,
    SMALL_TRIPS,
    TRIANGLE,
    already_there,
    connected,
    detour,
    estimates_of_each_kind,
    greedy_trip,
    junction,
    long_way,
    one_step,
    only_way,
    scramble,
    second_parent,
    trip,
)
from exercises.shared.search_worlds import ROMANIA, STRAIGHT_LINE, Map, Puzzle, Roads
from grader.testing import close_to, part


def search(function, trips, check, world=Roads):
    """The direction of a path has tests of its own, so here it may run either way."""
    cases, known = [], {}
    for fields, start, goal, expected, allowed in trips:
        problem = world(*fields)
        known[id(problem)] = expected, allowed
        cases.append((start, goal, problem.successors, problem.heuristic))

    def check_all(path, start, goal, successors, heuristic):
        problem = successors.__self__
        expected, allowed = known[id(problem)]
        if expected is None:
            assert path is None, "The goal cannot be reached, so the answer is None."
            return
        assert path is not None, "You returned None, but there is a path."
        path = list(path)
        check(path[::-1] if path and path[0] == goal else path, start, goal, problem, expected)
        if allowed is not None:
            needless = sorted(set(problem.expanded) - set(allowed))
            assert needless[:3] == [], "the states that you expanded needlessly"

    function.satisfies(cases, check_all)


def runs_forwards(function, trips):
    def check(path, start, goal, *_):
        assert [path[0], path[-1]] == [start, goal], "the first and last states of your path"

    roads = [(start, goal, Roads(*fields)) for fields, start, goal, *_ in trips]
    function.satisfies(
        [(start, goal, r.successors, r.heuristic) for start, goal, r in roads], check
    )


def expands_once(problem):
    again = sorted({state for state in problem.expanded if problem.expanded.count(state) > 1})
    assert again == [], "the states that you expanded more than once"


def is_the_path(path, start, goal, problem, expected):
    assert path == expected
    expands_once(problem)


def is_cheapest(path, start, goal, problem, least):
    assert [*path[:1], *path[-1:]] == [start, goal], "the first and last states of your path"
    for state, after in pairwise(path):
        assert after in problem.steps(state), f"There is no edge from {state} to {after}."
    cost = sum(problem.steps(state)[after] for state, after in pairwise(path))
    assert cost == close_to(least, rel=0), "the cost of your path"


def is_cheapest_with_no_repeats(path, start, goal, problem, least):
    is_cheapest(path, start, goal, problem, least)
    expands_once(problem)


@part("costs_to_goal")
def test_cheapest_ways(solution, draw):
    """A state's cost is that of its cheapest path to the goal."""
    cases = [(TRIANGLE, "G"), (ROMANIA, "Bucharest"), *draw(connected, 4)]
    solution.costs_to_goal.agrees_on(cases + draw(connected, 3, size=7, unit=10_000))


@part("costs_to_goal", corner=True)
def test_infinite_costs(solution):
    """A state with no path to the goal has an infinite cost."""
    solution.costs_to_goal.agrees_on([(graph, "G") for graph in CUT_OFF])


@part("is_admissible")
def test_admissible(solution, reference, draw):
    """Estimates may be as high as the true costs, but no higher."""
    cases = [(TRIANGLE, {"A": h, "B": 1, "G": 0}, "G") for h in (2, 3, 4)]
    solution.is_admissible.agrees_on(cases + estimates_of_each_kind(draw, reference, 3, 3))


@part("is_admissible", corner=True)
def test_overestimated_goal(solution):
    """An estimate above 0 at the goal is too high."""
    solution.is_admissible.agrees_on(GOAL_ESTIMATES)


@part("is_consistent")
def test_consistent(solution, reference, draw):
    """Along an edge, the estimate may fall by the edge's cost, but no more."""
    cases = [(LINE, {"A": a, "B": b, "G": 0}, "G") for a in (0, 2, 3) for b in (0, 2, 3)]
    far = LINE | {"B": {"G": 6}}
    cases += [(far, {"A": a, "B": 0, "G": 0}, "G") for a in range(1, 8)]
    solution.is_consistent.agrees_on(cases + estimates_of_each_kind(draw, reference, 2, 3))


@part("is_consistent", convention=True)
def test_goal_is_zero(solution):
    """A consistent heuristic is 0 at the goal."""
    solution.is_consistent.agrees_on(GOAL_ESTIMATES)


@part("greedy_best_first")
def test_greedy_on_small_maps(solution):
    """Greedy search uses only the estimates, and ignores the costs of steps."""
    search(solution.greedy_best_first, SMALL_GREEDY_TRIPS, is_the_path, Map)


@part("greedy_best_first")
def test_lowest_estimate(solution, reference, draw):
    """Greedy search always expands the state of the frontier with the least h."""
    trips = draw(greedy_trip, 8, reference=reference) + draw(long_way, 4)
    search(solution.greedy_best_first, trips, is_the_path)


@part("greedy_best_first")
def test_two_way_roads(solution, reference, draw):
    """On two-way roads, greedy search expands no state twice."""
    trips = draw(greedy_trip, 4, reference=reference, two_way=True)
    search(solution.greedy_best_first, trips, is_the_path)


@part("greedy_best_first")
def test_greedy_in_romania(solution):
    """Greedy search goes from Arad to Bucharest through Fagaras."""
    path = ["Arad", "Sibiu", "Fagaras", "Bucharest"]
    trips = [((ROMANIA, STRAIGHT_LINE), "Arad", "Bucharest", path, path)]
    search(solution.greedy_best_first, trips, is_the_path)


@part("greedy_best_first", convention="direction")
def test_greedy_direction(solution, draw):
    """The path of greedy search runs from the start to the goal."""
    runs_forwards(solution.greedy_best_first, draw(one_step, 2))


@part("greedy_best_first", convention=True)
def test_first_parent(solution, draw):
    """A state keeps the parent from which it was first reached."""
    trips = [trip for pair in draw(second_parent, 3) for trip in pair]
    search(solution.greedy_best_first, trips, is_the_path)


@part("greedy_best_first", corner="no path")
def test_greedy_finds_no_way(solution):
    """Greedy search returns None when the goal cannot be reached."""
    search(solution.greedy_best_first, NO_WAY, is_the_path)


@part("greedy_best_first", corner="start at the goal")
def test_greedy_starts_at_the_goal(solution, draw):
    """Greedy search from the goal itself gives a path of one state."""
    trips = [(*trip, [trip[1]], None) for trip in draw(already_there, 3)]
    search(solution.greedy_best_first, trips, is_the_path)


@part("a_star")
def test_a_star_on_small_maps(solution):
    """A* expands the state with the least g + h, until that state is the goal."""
    search(solution.a_star, SMALL_TRIPS, is_cheapest, Map)


@part("a_star")
def test_order_of_expansion(solution, reference, draw):
    """A* expands no state whose g + h is above the cost of a cheapest path."""
    search(solution.a_star, draw(only_way, 4, reference=reference), is_cheapest)


@part("a_star")
def test_several_ways(solution, reference, draw):
    """Of several paths to the goal, A* finds the cheapest."""
    trips = draw(detour, 3, reference=reference, stops=1)
    trips += draw(detour, 3, reference=reference, stops=2, beyond=True)
    trips += draw(trip, 3, reference=reference)
    search(solution.a_star, trips, is_cheapest)


@part("a_star")
def test_a_star_in_romania(solution):
    """A* reaches Bucharest at a cost of 418, and expands neither Timisoara nor Zerind."""
    allowed = ROMANIA.keys() - {"Timisoara", "Zerind"}
    trips = [((ROMANIA, STRAIGHT_LINE), "Arad", "Bucharest", 418, allowed)]
    search(solution.a_star, trips, is_cheapest)


@part("a_star")
def test_eight_puzzle(solution, reference, draw):
    """A* solves the 8-puzzle in the fewest moves."""
    search(solution.a_star, draw(scramble, 1, reference=reference, moves=10), is_cheapest, Puzzle)


@part("a_star", corner=True)
def test_state_reached_twice(solution, draw):
    """With a consistent heuristic, a state that is reached twice is expanded once."""
    trips = draw(junction, 3, extra=2) + draw(junction, 3, extra=0)
    search(solution.a_star, trips, is_cheapest_with_no_repeats)


@part("a_star", corner=True)
def test_inconsistent_heuristic(solution, draw):
    """The path is cheapest even if the heuristic is admissible but not consistent."""
    search(solution.a_star, draw(junction, 3, extra=2, misleading=True), is_cheapest)


@part("a_star", corner="no path")
def test_a_star_finds_no_way(solution):
    """A* returns None when the goal cannot be reached."""
    search(solution.a_star, NO_WAY, is_cheapest)


@part("a_star", corner="start at the goal")
def test_a_star_starts_at_the_goal(solution, draw):
    """A* from the goal itself gives a path of one state."""
    search(solution.a_star, [(*trip, 0, None) for trip in draw(already_there, 3)], is_cheapest)


@part("a_star", convention="direction")
def test_a_star_direction(solution, draw):
    """The path of A* runs from the start to the goal."""
    runs_forwards(solution.a_star, draw(one_step, 2))
