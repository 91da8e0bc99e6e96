"""Top trading cycles."""

from collections.abc import Mapping, Sequence

Preferences = Mapping[str, Sequence[int]]


def pointing_graph(preferences: Preferences, holdings: Mapping[str, int]) -> dict[str, str]:
    holder = {bed: student for student, bed in holdings.items()}
    return {
        student: next(holder[bed] for bed in preferences[student] if bed in holder)
        for student in holdings
    }


def find_cycles(graph: Mapping[str, str]) -> list[list[str]]:
    cycles = []
    seen = set()
    for start in graph:
        walk, student = [], start
        while student not in seen:
            seen.add(student)
            walk.append(student)
            student = graph[student]
        if student in walk:
            cycles.append(walk[walk.index(student) :])
    return cycles


def trade(cycles: Sequence[Sequence[str]], holdings: Mapping[str, int]) -> dict[str, int]:
    return {
        student: holdings[cycle[(place + 1) % len(cycle)]]
        for cycle in cycles
        for place, student in enumerate(cycle)
    }


def top_trading_cycles(preferences: Preferences, holdings: Mapping[str, int]) -> dict[str, int]:
    allocation: dict[str, int] = {}
    while holdings:
        allocation |= trade(find_cycles(pointing_graph(preferences, holdings)), holdings)
        holdings = {student: bed for student, bed in holdings.items() if student not in allocation}
    return allocation
