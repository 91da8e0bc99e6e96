"""Russell and Norvig's 4×3 grid, with its known answers."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Cell = tuple[int, int]

GRID = ["...+", ".#.-", "...."]
EXITS = {(4, 3): 1.0, (4, 2): -1.0}
TRANSITIONS: dict[Cell, dict[str, dict[Cell, float]]] = {
    (1, 1): {
        "U": {(1, 2): 0.8, (1, 1): 0.1, (2, 1): 0.1},
        "D": {(1, 1): 0.9, (2, 1): 0.1},
        "L": {(1, 1): 0.9, (1, 2): 0.1},
        "R": {(2, 1): 0.8, (1, 2): 0.1, (1, 1): 0.1},
    },
    (2, 1): {
        "U": {(2, 1): 0.8, (1, 1): 0.1, (3, 1): 0.1},
        "D": {(2, 1): 0.8, (1, 1): 0.1, (3, 1): 0.1},
        "L": {(1, 1): 0.8, (2, 1): 0.2},
        "R": {(3, 1): 0.8, (2, 1): 0.2},
    },
    (3, 1): {
        "U": {(3, 2): 0.8, (2, 1): 0.1, (4, 1): 0.1},
        "D": {(3, 1): 0.8, (2, 1): 0.1, (4, 1): 0.1},
        "L": {(2, 1): 0.8, (3, 2): 0.1, (3, 1): 0.1},
        "R": {(4, 1): 0.8, (3, 2): 0.1, (3, 1): 0.1},
    },
    (4, 1): {
        "U": {(4, 2): 0.8, (3, 1): 0.1, (4, 1): 0.1},
        "D": {(4, 1): 0.9, (3, 1): 0.1},
        "L": {(3, 1): 0.8, (4, 2): 0.1, (4, 1): 0.1},
        "R": {(4, 1): 0.9, (4, 2): 0.1},
    },
    (1, 2): {
        "U": {(1, 3): 0.8, (1, 2): 0.2},
        "D": {(1, 1): 0.8, (1, 2): 0.2},
        "L": {(1, 2): 0.8, (1, 3): 0.1, (1, 1): 0.1},
        "R": {(1, 2): 0.8, (1, 3): 0.1, (1, 1): 0.1},
    },
    (3, 2): {
        "U": {(3, 3): 0.8, (3, 2): 0.1, (4, 2): 0.1},
        "D": {(3, 1): 0.8, (3, 2): 0.1, (4, 2): 0.1},
        "L": {(3, 2): 0.8, (3, 3): 0.1, (3, 1): 0.1},
        "R": {(4, 2): 0.8, (3, 3): 0.1, (3, 1): 0.1},
    },
    (4, 2): {},
    (1, 3): {
        "U": {(1, 3): 0.9, (2, 3): 0.1},
        "D": {(1, 2): 0.8, (1, 3): 0.1, (2, 3): 0.1},
        "L": {(1, 3): 0.9, (1, 2): 0.1},
        "R": {(2, 3): 0.8, (1, 3): 0.1, (1, 2): 0.1},
    },
    (2, 3): {
        "U": {(2, 3): 0.8, (1, 3): 0.1, (3, 3): 0.1},
        "D": {(2, 3): 0.8, (1, 3): 0.1, (3, 3): 0.1},
        "L": {(1, 3): 0.8, (2, 3): 0.2},
        "R": {(3, 3): 0.8, (2, 3): 0.2},
    },
    (3, 3): {
        "U": {(3, 3): 0.8, (2, 3): 0.1, (4, 3): 0.1},
        "D": {(3, 2): 0.8, (2, 3): 0.1, (4, 3): 0.1},
        "L": {(2, 3): 0.8, (3, 3): 0.1, (3, 2): 0.1},
        "R": {(4, 3): 0.8, (3, 3): 0.1, (3, 2): 0.1},
    },
    (4, 3): {},
}

FLOOR = [(1, 3), (2, 3), (3, 3), (1, 2), (3, 2), (1, 1), (2, 1), (3, 1), (4, 1)]
# For a step reward of -0.04, by γ.
UTILITIES = {
    gamma: dict(zip(FLOOR, utilities, strict=True)) | EXITS
    for gamma, utilities in [
        (
            1.0,
            [
                0.8115582,
                0.8678082,
                0.9178082,
                0.7615582,
                0.6602740,
                0.7053082,
                0.6553082,
                0.6114155,
                0.3879249,
            ],
        ),
        (
            0.9,
            [
                0.5094156,
                0.6495864,
                0.7953622,
                0.3985113,
                0.4864405,
                0.2964665,
                0.2539605,
                0.3447884,
                0.1299425,
            ],
        ),
    ]
}
# Step reward, γ, the optimal policy from the top row down ("?" is a tie), and U(1,1).
CASES = [
    (-0.04, 1.0, "RRR+ U#U- ULLL", 0.7053082),
    (-0.04, 0.9, "RRR+ U#U- URUL", 0.2964665),
    (-2.0, 1.0, "RRR+ U#R- RRRU", -10.8153401),
    (-0.2, 1.0, "RRR+ U#U- URUL", -0.3273024),
    (-0.01, 1.0, "RRR+ U#L- ULLD", 0.9231618),
    (0.1, 0.99, "??L+ ?#L- ???D", 10.0),
]


def rewards(step_reward: float) -> dict[Cell, float]:
    return dict.fromkeys(FLOOR, step_reward) | EXITS


def allowed(drawing: str) -> dict[Cell, list[str]]:
    """The optimal actions of each floor cell, from a policy in `CASES`."""
    letters = [letter for letter in drawing if letter in "UDLR?"]
    return {
        cell: list("UDLR" if letter == "?" else letter)
        for cell, letter in zip(FLOOR, letters, strict=True)
    }


def corrected(policy: Mapping[Cell, str], good: Mapping[Cell, list[str]]) -> dict[Cell, str]:
    """The right policy that is nearest to this one: its good actions stay as they are."""
    return {
        cell: policy[cell] if policy.get(cell) in good[cell] else good[cell][0] for cell in good
    }


def draw_policy(axes: "Axes", policy: Mapping[Cell, str], title: str) -> None:
    arrows = {"U": "↑", "D": "↓", "L": "←", "R": "→"}
    shades = [
        [{"+": 1, "-": -1, ".": 0, "#": float("nan")}[symbol] for symbol in row] for row in GRID
    ]
    axes.imshow(shades, cmap="RdBu", vmin=-2, vmax=2, extent=(0.5, 4.5, 0.5, 3.5))
    labels = {cell: arrows[action] for cell, action in policy.items()}
    for cell, label in (labels | {cell: f"{paid:+.0f}" for cell, paid in EXITS.items()}).items():
        axes.text(cell[0], cell[1], label, ha="center", va="center", fontsize=14)
    axes.set(title=title, xticks=[], yticks=[], facecolor="dimgrey")
