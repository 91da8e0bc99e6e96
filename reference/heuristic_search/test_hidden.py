from exercises.heuristic_search import test_public
from exercises.heuristic_search.test_public import (
    is_cheapest,
    is_cheapest_with_no_repeats,
    is_the_path,
    search,
)
from exercises.shared.search_problems import (
    connected,
    detour,
    estimates_of_each_kind,
    greedy_trip,
    junction,
    long_way,
    one_way_streets,
    only_way,
    scramble,
    trip,
    with_decoys,
)
from exercises.shared.search_worlds import Puzzle
from grader.testing import part


def small_steps(rng, reference):
    """A side road of cheap steps, which add up to more than the way to the goal."""
    step = int(rng.integers(3, 9))
    graph = {"S": {"A": step + 1, "B": step}, "A": {"G": step + 1}, "G": {}}
    graph |= {"B": {"C": step}, "C": {"D": step}, "D": {}}
    return with_decoys(reference, graph, dict.fromkeys(graph, 0), "S", "G")


@part("costs_to_goal")
def test_cheapest_ways(solution, draw):
    """A state's cost is that of its cheapest path to the goal."""
    cases = draw(connected, 8, size=10) + draw(connected, 1, size=40, unit=10**8)
    solution.costs_to_goal.agrees_on(cases)


@part("costs_to_goal", corner=True)
def test_infinite_costs(solution, draw):
    """A state with no path to the goal has an infinite cost."""
    solution.costs_to_goal.agrees_on(draw(one_way_streets, 6, size=2))


@part("is_admissible")
def test_admissible(solution, reference, draw):
    """Estimates may be as high as the true costs, but no higher."""
    solution.is_admissible.agrees_on(estimates_of_each_kind(draw, reference, 10, 4))


@part("is_consistent")
def test_consistent(solution, reference, draw):
    """Along an edge, the estimate may fall by the edge's cost, but no more."""
    solution.is_consistent.agrees_on(estimates_of_each_kind(draw, reference, 10, 4))


@part("greedy_best_first")
def test_lowest_estimate(solution, reference, draw):
    """Greedy search always expands the state of the frontier with the least h."""
    trips = draw(long_way, 6) + draw(greedy_trip, 6, reference=reference, size=12)
    search(solution.greedy_best_first, trips, is_the_path)


@part("greedy_best_first")
def test_two_way_roads(solution, reference, draw):
    """On two-way roads, greedy search expands no state twice."""
    trips = draw(long_way, 6, two_way=True)
    trips += draw(greedy_trip, 6, reference=reference, size=12, two_way=True)
    search(solution.greedy_best_first, trips, is_the_path)


@part("a_star")
def test_order_of_expansion(solution, reference, draw):
    """A* expands no state whose g + h is above the cost of a cheapest path."""
    trips = draw(only_way, 8, reference=reference, size=9)
    search(solution.a_star, trips + draw(small_steps, 1, reference=reference), is_cheapest)


@part("a_star")
def test_several_ways(solution, reference, draw):
    """Of several paths to the goal, on a map or in the 8-puzzle, A* finds the cheapest."""
    trips = draw(detour, 2, reference=reference, stops=3)
    trips += draw(detour, 3, reference=reference, stops=2, beyond=True)
    search(solution.a_star, trips + draw(trip, 7, reference=reference, size=14), is_cheapest)
    search(solution.a_star, draw(scramble, 2, reference=reference, moves=14), is_cheapest, Puzzle)


@part("a_star", corner=True)
def test_state_reached_twice(solution, draw):
    """With a consistent heuristic, a state that is reached twice is expanded once."""
    trips = draw(junction, 2, extra=3) + draw(junction, 2, extra=0)
    search(solution.a_star, trips, is_cheapest_with_no_repeats)


@part("a_star", corner=True)
def test_inconsistent_heuristic(solution, draw):
    """The path is cheapest even if the heuristic is admissible but not consistent."""
    search(solution.a_star, draw(junction, 2, extra=3, misleading=True), is_cheapest)


# The same corners and conventions count in both suites.
test_overestimated_goal = test_public.test_overestimated_goal
test_goal_is_zero = test_public.test_goal_is_zero
test_greedy_direction = test_public.test_greedy_direction
test_first_parent = test_public.test_first_parent
test_greedy_finds_no_way = test_public.test_greedy_finds_no_way
test_greedy_starts_at_the_goal = test_public.test_greedy_starts_at_the_goal
test_a_star_finds_no_way = test_public.test_a_star_finds_no_way
test_a_star_starts_at_the_goal = test_public.test_a_star_starts_at_the_goal
test_a_star_direction = test_public.test_a_star_direction
