from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAZE = [
    "....................",
    "....................",
    "......#########.....",
    "..............#.....",
    "..............#.....",
    "..............#.....",
    "..............#.....",
    "..............#.....",
    "......#########.....",
    "....................",
    "....................",
]
CELLS = {f"{x},{y}": (x, y) for y, row in enumerate(MAZE) for x, c in enumerate(row) if c == "."}
START, GOAL = "2,5", "18,4"


def picture(solution: Any, figure: "Figure") -> None:
    expanded: list[str] = []

    def successors(state: str) -> list[tuple[str, int]]:
        expanded.append(state)
        x, y = CELLS[state]
        near = [f"{x + 1},{y}", f"{x - 1},{y}", f"{x},{y + 1}", f"{x},{y - 1}"]
        return [(cell, 1) for cell in near if cell in CELLS]

    def heuristic(state: str) -> int:
        return sum(abs(a - b) for a, b in zip(CELLS[state], CELLS[GOAL], strict=True))

    for axes, name in zip(figure.subplots(2), ["greedy_best_first", "a_star"], strict=True):
        expanded.clear()
        path = getattr(solution, name)(START, GOAL, successors, heuristic)
        axes.imshow([[cell == "#" for cell in row] for row in MAZE], cmap="Greys")
        axes.plot(*zip(*(CELLS[state] for state in expanded), strict=True), "s", color="wheat")
        axes.plot(*zip(*(CELLS[state] for state in path), strict=True), ".-")
        axes.set(title=f"{name}: {len(path) - 1} steps, {len(expanded)} expansions")
        axes.set(xticks=[], yticks=[])
