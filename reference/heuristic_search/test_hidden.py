from exercises.heuristic_search.test_public import (
    SMALL_ESTIMATES,
    Puzzle,
    estimated,
    greedy_trip,
    is_cheapest,
    is_the_path,
    misleading_trip,
    one_way_streets,
    scramble,
    search,
    trip,
)
from grader.testing import part


@part("is_admissible")
def test_fresh_costs(solution, draw):
    """True costs in fresh graphs."""
    solution.costs_to_goal.agrees_on(draw(one_way_streets, 10, size=12))


@part("is_admissible")
def test_fresh_admissibility(solution, reference, draw):
    """Fresh estimates, admissible or not. Then dead ends."""
    solution.is_admissible.agrees_on(draw(estimated, 50, reference=reference, size=6))
    solution.is_admissible.agrees_on(SMALL_ESTIMATES)


@part("is_consistent")
def test_fresh_consistency(solution, reference, draw):
    """Fresh estimates, consistent or not. Then dead ends."""
    solution.is_consistent.agrees_on(draw(estimated, 70, reference=reference, size=6))
    solution.is_consistent.agrees_on(SMALL_ESTIMATES)


@part("greedy_best_first")
def test_fresh_greedy_trips(solution, reference, draw):
    """Greedy search on fresh graphs."""
    trips = draw(greedy_trip, 12, reference=reference, size=12)
    search(solution.greedy_best_first, trips, is_the_path)


@part("a_star")
def test_fresh_trips(solution, reference, draw):
    """Cheapest paths with no needless expansion, on fresh graphs."""
    trips = draw(trip, 20, reference=reference, size=16) + draw(misleading_trip, 3)
    search(solution.a_star, trips, is_cheapest)


@part("eight_puzzle")
def test_fresh_puzzles(solution, reference, draw):
    """Fresh 8-puzzles, scrambled by 16 moves."""
    search(solution.a_star, draw(scramble, 4, reference=reference, moves=16), is_cheapest, Puzzle)
