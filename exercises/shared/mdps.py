"""Markov decision processes, both ways that the course writes them, and tools to draw them."""

import numpy as np

# Rewards on transitions: state -> action -> [(probability, next state, reward)].
Process = dict[str, dict[str, list[tuple[float, str, float]]]]
# Rewards on states: state -> action -> next state -> probability, with the rewards kept apart.
Transitions = dict[str, dict[str, dict[str, float]]]


def chances(rng: np.random.Generator, count: int) -> list[float]:
    """Positive probabilities, in whole hundredths, that sum to 1."""
    cuts = sorted((rng.choice(99, size=count - 1, replace=False) + 1).tolist())
    return [(high - low) / 100 for low, high in zip([0, *cuts], [*cuts, 100], strict=True)]


def random_transitions(rng: np.random.Generator, size: int, exits: int = 1) -> Transitions:
    """`size` states with two or three actions each, and `exits` with none, in shuffled order."""
    names = [f"s{number}" for number in range(size + exits)]

    def outcomes() -> dict[str, float]:
        targets = rng.choice(len(names), size=2, replace=False)
        return {names[i]: p for i, p in zip(targets, chances(rng, 2), strict=True)}

    return {
        names[i]: {action: outcomes() for action in "abc"[: rng.integers(2, 4)]} if i < size else {}
        for i in rng.permutation(len(names))
    }


def random_gamma(rng: np.random.Generator) -> float:
    return round(rng.uniform(0.5, 0.9), 2)


def robot_move(cell: int, action: str) -> tuple[float, str, float]:
    if (cell > 6) if action == "Up" else (cell % 3 == 0):
        return 1.0, "off", -1.0
    after = cell + (3 if action == "Up" else 1)
    return 1.0, f"s{after}", float(after == 9)


# The 3×3 robot of Wu Fei's course at Zhejiang University. s1 is bottom left and s9 top right.
ROBOT: Process = {
    f"s{cell}": {action: [robot_move(cell, action)] for action in ("Up", "Right")}
    for cell in range(1, 9)
} | {"s9": {}, "off": {}}


def random_walk(rng: np.random.Generator, size: int) -> list[tuple[str, float]]:
    """(state, reward) steps from the middle of a line of states. Leaving on the right pays 1."""
    place, steps = (size + 1) // 2, []
    while 1 <= place <= size:
        after = place + (1 if rng.random() < 0.5 else -1)
        steps.append((f"s{place}", float(after > size)))
        place = after
    return steps


def small_transitions(rng: np.random.Generator, exits: int = 0) -> Transitions:
    """Small enough to work by hand: A has two actions, B has one, and X is an exit if asked for."""
    p = int(rng.choice([1, 2, 3, 4, 6, 7, 8, 9]))
    gamble = {"A": p / 10, "X" if exits else "B": (10 - p) / 10}
    transitions = {"A": {"a": {"B": 1.0}, "b": gamble}, "B": {"a": {"A": 1.0}}}
    return transitions | ({"X": {}} if exits else {})


def any_transitions(rng: np.random.Generator, size: int | None, exits: int = 0) -> Transitions:
    """`size` states and the exits, or a small process if there is no size."""
    return random_transitions(rng, size, exits) if size else small_transitions(rng, exits)


def whole_values(
    rng: np.random.Generator, transitions: Transitions | Process, signs: tuple[int, ...] = (-1, 1)
) -> dict[str, float]:
    """A different whole number for each state, with one of these signs."""
    sizes = rng.permutation(len(transitions) + 6)[: len(transitions)] + 1
    values = (sizes * rng.choice(signs, size=len(sizes))).tolist()
    return dict(zip(sorted(transitions), values, strict=True))


def round_gamma(rng: np.random.Generator) -> float:
    return float(rng.choice([0.6, 0.8, 0.9]))
