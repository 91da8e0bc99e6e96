from exercises.shared.markets import letters, pairing, rankings, shuffled
from grader.testing import part

PREFERENCES = {"A": [1, 2, 3, 4], "B": [2, 1, 4, 3], "C": [1, 2, 4, 3], "D": [4, 3, 1, 2]}
HOLDINGS = {"A": 4, "B": 3, "C": 2, "D": 1}


def dormitory(rng, smallest=3, largest=6, first_bed=1, step=1):
    students = letters(int(rng.integers(smallest, largest + 1)))
    beds = range(first_bed, first_bed + step * len(students), step)
    return rankings(rng, students, beds), pairing(rng, students, beds)


def market(rng, size, gone=0, content=0, **options):
    """`gone` students have left, and their beds head every ranking.

    `content` students like their own bed best of the rest, and no others do.
    """
    preferences, holdings = dormitory(rng, size, size, **options)
    order = shuffled(rng, list(holdings))
    taken = [holdings.pop(student) for student in order[:gone]]
    for place, student in enumerate(order[gone:]):
        others = [bed for bed in preferences[student] if bed not in [*taken, holdings[student]]]
        others.insert(0 if place < content else rng.integers(len(others)) + 1, holdings[student])
        preferences[student] = shuffled(rng, taken) + others
    return preferences, holdings


def market_with_bed_zero(rng, size):
    preferences, holdings = dormitory(rng, size, size, first_bed=0)
    return {name: sorted(beds, key=bool) for name, beds in preferences.items()}, holdings


def groups(rng, lengths, spare):
    """Lists of students with those lengths, and a list of all the others."""
    students = shuffled(rng, letters(sum(lengths) + spare))
    return [[students.pop() for _ in range(length)] for length in lengths], students


def arrows(rng, lengths, tail=0):
    """Cycles of those lengths. `tail` more students lead into one of them in single file."""
    cycles, outside = groups(rng, lengths, tail)
    graph = {cycle[k - 1]: student for cycle in cycles for k, student in enumerate(cycle)}
    target = cycles[0][0]
    for student in outside:
        graph[student], target = target, student
    return ({student: graph[student] for student in shuffled(rng, list(graph))},)


def graphs(draw, each, plans):
    return [case for plan, tail in plans for case in draw(arrows, each, lengths=plan, tail=tail)]


def deals(rng, lengths, spare=1):
    cycles, outside = groups(rng, lengths, spare)
    students = sorted([*outside, *(student for cycle in cycles for student in cycle)])
    return cycles, pairing(rng, students, range(1, len(students) + 1))


def busy_dormitory(rng, reference, size, **options):
    """Nobody keeps their own bed, and the first student does not get their favourite.

    So trading takes several rounds, and choosing in turn would end differently.
    """
    while True:
        preferences, holdings = case = market(rng, size, **options)
        result = reference.top_trading_cycles(*case)
        first, ranking = next(iter(preferences.items()))
        if result[first] != ranking[0] and not result.items() & holdings.items():
            return case


def planned_dormitory(rng, lengths):
    """One cycle leaves in each round, with those lengths. Everyone wants the earlier beds most."""
    students = letters(sum(lengths))
    holdings = pairing(rng, students, range(1, len(students) + 1))
    order = shuffled(rng, students)
    beds, preferences, start = [holdings[student] for student in order], {}, 0
    for length in lengths:
        end = start + length
        for place in range(start, end):
            turned = beds[place + 1 : end] + beds[start : place + 1]
            preferences[order[place]] = beds[:start] + turned + beds[end:]
        start = end
    return dict(sorted(preferences.items())), holdings


def in_order(cycles):
    """Each cycle from its first name, and the cycles sorted."""
    lists = [list(cycle) for cycle in cycles]
    return sorted(min(cycle[i:] + cycle[:i] for i in range(len(cycle))) for cycle in lists)


def unclosed(cycles):
    """As `in_order`, but a cycle may end with its first name again. That has its own test."""
    lists = [list(cycle) for cycle in cycles]
    return in_order(
        cycle[:-1] if len(cycle) > 1 and cycle[0] == cycle[-1] else cycle for cycle in lists
    )


def check_arrows(solution, reference, cases):
    """Arrows from students who have left have their own test."""

    def check(graph, preferences, holdings):
        remaining = {student: graph[student] for student in graph if student in holdings}
        assert remaining == reference.pointing_graph(preferences, holdings)

    solution.pointing_graph.satisfies(cases, check)


@part("pointing_graph")
def test_first_arrows(solution, draw):
    """Each student points at the holder of their favourite bed."""
    solution.pointing_graph.agrees_on([(PREFERENCES, HOLDINGS), *draw(market, 4, size=3)])


@part("pointing_graph")
def test_later_arrows(solution, reference, draw):
    """Beds that have left the market are skipped."""
    check_arrows(solution, reference, draw(market, 4, size=4, gone=1))


@part("pointing_graph", convention=True)
def test_only_remaining_students(solution, draw):
    """Students who have left the market are left out of the answer."""
    solution.pointing_graph.agrees_on(draw(market, 4, size=4, gone=1), view=sorted)


@part("pointing_graph", corner="own bed")
def test_own_bed(solution, draw):
    """A student who holds their favourite bed points at themselves."""
    solution.pointing_graph.agrees_on(draw(market, 5, size=3, content=1))


@part("pointing_graph", corner=True)
def test_bed_zero(solution, draw):
    """A bed may have the number 0."""
    solution.pointing_graph.agrees_on(draw(market_with_bed_zero, 6, size=3))


@part("find_cycles")
def test_one_cycle(solution, draw):
    """A cycle follows the arrows, and leaves out students who only point into it."""
    worked = {"A": "D", "B": "C", "C": "D", "D": "A"}
    cases = graphs(draw, 3, [([3], 0), ([2], 2), ([3], 3)])
    solution.find_cycles.agrees_on([(worked,), *cases], view=unclosed)


@part("find_cycles")
def test_several_cycles(solution, draw):
    """Every cycle is listed, and only once."""
    solution.find_cycles.agrees_on(graphs(draw, 2, [([2, 2], 0), ([2, 3], 1)]), view=unclosed)


@part("find_cycles", convention=True)
def test_start_listed_once(solution, draw):
    """A cycle does not list its first student again at the end."""
    solution.find_cycles.agrees_on(graphs(draw, 2, [([2], 0), ([3], 0)]), view=in_order)


@part("find_cycles", corner="own bed")
def test_cycles_of_one(solution, draw):
    """A student who points at themselves is a cycle of length 1."""
    cases = [({"B": "B"},), ({"B": "C", "C": "C"},), *graphs(draw, 2, [([1, 2], 0)])]
    solution.find_cycles.agrees_on(cases, view=in_order)


@part("trade")
def test_trades(solution, draw):
    """Each student on a cycle takes the next one's bed, and the last takes the first one's."""
    cases = draw(deals, 3, lengths=[3], spare=0) + draw(deals, 2, lengths=[3, 2], spare=0)
    solution.trade.agrees_on(cases)


@part("trade")
def test_only_traders(solution, draw):
    """Students who are on no cycle are left out of the answer."""
    solution.trade.agrees_on([([["A", "D"]], HOLDINGS), *draw(deals, 3, lengths=[2])])


@part("top_trading_cycles")
def test_one_round(solution):
    """Three students on one cycle each get their favourite bed."""
    preferences = {"A": [2, 3, 1], "B": [3, 1, 2], "C": [1, 2, 3]}
    holdings = {"A": 1, "B": 2, "C": 3}
    assert solution.top_trading_cycles(preferences, holdings) == {"A": 2, "B": 3, "C": 1}


@part("top_trading_cycles")
def test_later_rounds(solution, reference, draw):
    """The remaining students point again and trade, until everyone has a bed."""
    cases = draw(busy_dormitory, 5, reference=reference, size=4)
    cases += draw(busy_dormitory, 4, reference=reference, size=5)
    solution.top_trading_cycles.agrees_on(cases)


@part("top_trading_cycles", corner="own bed")
def test_last_student(solution, draw):
    """A student who is left alone in the market keeps their bed."""
    solution.top_trading_cycles.agrees_on(draw(planned_dormitory, 4, lengths=[2, 1]))
