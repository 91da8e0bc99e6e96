"""Maps and the 8-puzzle. Each world records the states that a search expands."""

from dataclasses import dataclass, field

Graph = dict[str, dict[str, int]]  # graph[state][next state] is the cost of that step
Estimates = dict[str, int]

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
SOLVED = "123456780"


@dataclass
class Roads:
    graph: Graph
    estimates: Estimates
    expanded: list[str] = field(init=False, repr=False, default_factory=list)

    def steps(self, state: str) -> dict[str, int]:
        return self.graph[state]

    def successors(self, state: str) -> list[tuple[str, int]]:
        self.expanded.append(state)
        return list(self.steps(state).items())

    def heuristic(self, state: str) -> int:
        return self.estimates[state]


@dataclass
class Map:
    """`costs["SA"]` is the cost of the edge S → A. A state not in `h` has the estimate 0."""

    costs: dict[str, int]
    h: Estimates
    expanded: list[str] = field(init=False, repr=False, default_factory=list)

    def steps(self, state: str) -> dict[str, int]:
        return {edge[1]: cost for edge, cost in self.costs.items() if edge[0] == state}

    def successors(self, state: str) -> list[tuple[str, int]]:
        self.expanded.append(state)
        return list(self.steps(state).items())

    def heuristic(self, state: str) -> int:
        return self.h.get(state, 0)


@dataclass
class Puzzle:
    """A board is its three rows in one string, with 0 for the gap."""

    expanded: list[str] = field(init=False, repr=False, default_factory=list)

    def steps(self, board: str) -> dict[str, int]:
        gap = board.index("0")
        tiles = [tile for place, tile in enumerate(board) if apart(place, gap) == 1]
        return {board.translate(str.maketrans("0" + tile, tile + "0")): 1 for tile in tiles}

    def successors(self, board: str) -> list[tuple[str, int]]:
        self.expanded.append(board)
        return list(self.steps(board).items())

    def heuristic(self, board: str) -> int:
        return sum(apart(board.index(tile), home) for home, tile in enumerate(SOLVED[:8]))


def apart(one: int, other: int) -> int:
    return abs(one // 3 - other // 3) + abs(one % 3 - other % 3)
