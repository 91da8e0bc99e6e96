from exercises.shared.markets import letters, pairing, rankings, shuffled
from grader.testing import part

PREFERENCES = {"A": [1, 2, 3, 4], "B": [2, 1, 4, 3], "C": [1, 2, 4, 3], "D": [4, 3, 1, 2]}
HOLDINGS = {"A": 4, "B": 3, "C": 2, "D": 1}
SMALL_MARKETS = [({"A": [1]}, {"A": 1}), ({"A": [0, 1], "B": [1, 0]}, {"A": 1, "B": 0})]


def dormitory(rng, smallest=3, largest=6):
    students = letters(int(rng.integers(smallest, largest + 1)))
    beds = range(1, len(students) + 1)
    return rankings(rng, students, beds), pairing(rng, students, beds)


def later_round(rng, largest=6):
    preferences, holdings = dormitory(rng, largest=largest)
    left = shuffled(rng, list(holdings))[: rng.integers(2, len(holdings) + 1)]
    return preferences, {student: holdings[student] for student in left}


def arrows(rng, largest=7):
    """Some students are on cycles, and the others lead into them."""
    students = shuffled(rng, letters(int(rng.integers(4, largest + 1))))
    circling = int(rng.integers(3, len(students) + 1))
    graph = pairing(rng, students[:circling], students[:circling])
    for place in range(circling, len(students)):
        graph[students[place]] = students[rng.integers(place)]
    return (dict(sorted(graph.items())),)


def deals(rng, largest=7):
    _, holdings = dormitory(rng, smallest=5, largest=largest)
    students = shuffled(rng, list(holdings))
    cut = int(rng.integers(1, len(students) - 1))
    return [students[:cut], students[cut:-1]], holdings


def in_order(cycles):
    """Each cycle from its first name, and the cycles sorted."""
    lists = [list(cycle) for cycle in cycles]
    return sorted(min(cycle[i:] + cycle[:i] for i in range(len(cycle))) for cycle in lists)


@part("pointing_graph")
def test_worked_arrows(solution):
    """The arrows of the worked example, before and after A and D leave."""
    first = {"A": "D", "B": "C", "C": "D", "D": "A"}
    assert solution.pointing_graph(PREFERENCES, HOLDINGS) == first
    assert solution.pointing_graph(PREFERENCES, {"B": 3, "C": 2}) == {"B": "C", "C": "C"}


@part("pointing_graph")
def test_random_arrows(solution, draw):
    """Random markets that some students have left. Then one student, and a bed 0."""
    solution.pointing_graph.agrees_on(draw(later_round, 8))
    solution.pointing_graph.agrees_on(SMALL_MARKETS)


@part("find_cycles")
def test_worked_cycles(solution):
    """The worked example's cycles are A and D, then C alone, then B alone."""
    first = {"A": "D", "B": "C", "C": "D", "D": "A"}
    for graph, cycle in [(first, ["A", "D"]), ({"B": "C", "C": "C"}, ["C"]), ({"B": "B"}, ["B"])]:
        assert in_order(solution.find_cycles(graph)) == [cycle], "your cycles, put in order"


@part("find_cycles")
def test_random_cycles(solution, draw):
    """Random arrows, often with several cycles."""
    solution.find_cycles.agrees_on(draw(arrows, 12), view=in_order)


@part("trade")
def test_worked_trades(solution):
    """A and D swap beds. On a cycle of three, each takes the bed of the next."""
    assert solution.trade([["A", "D"]], HOLDINGS) == {"A": 1, "D": 4}
    assert solution.trade([["A", "B", "C"], ["D"]], HOLDINGS) == {"A": 3, "B": 2, "C": 4, "D": 1}


@part("trade")
def test_random_trades(solution, draw):
    """Random cycles."""
    solution.trade.agrees_on(draw(deals, 6))


@part("top_trading_cycles")
def test_worked_allocation(solution):
    """The worked example ends in A-1, B-3, C-2, D-4."""
    assert solution.top_trading_cycles(PREFERENCES, HOLDINGS) == {"A": 1, "B": 3, "C": 2, "D": 4}


@part("top_trading_cycles")
def test_random_dormitories(solution, draw):
    """Random dormitories. Then one student, and a bed 0."""
    solution.top_trading_cycles.agrees_on(draw(dormitory, 10, smallest=4, largest=7))
    solution.top_trading_cycles.agrees_on(SMALL_MARKETS)
