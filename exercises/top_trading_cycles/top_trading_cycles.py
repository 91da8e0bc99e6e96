"""Top trading cycles. The handout is README.md.

Students are strings and beds are whole numbers. `preferences` maps every student to a ranking of
all the beds, best first. `holdings` maps students to the beds that they hold, one each.
"""

from collections.abc import Mapping, Sequence


def pointing_graph(
    preferences: Mapping[str, Sequence[int]], holdings: Mapping[str, int]
) -> dict[str, str]:
    """{student: the student that they point at}, for the students in `holdings` only.

    `holdings` is what is still in the market. `preferences` also has those who have left it, and
    the rankings still have their beds.
    """
    raise NotImplementedError


def find_cycles(graph: Mapping[str, str]) -> list[list[str]]:
    """Every cycle once, in any order. Everyone who is pointed at is also a key of `graph`.

    A cycle lists each of its students once, from any start, in the direction of the arrows:
    A → B → C → A may be ["B", "C", "A"], and A → A is ["A"].
    """
    raise NotImplementedError


def trade(cycles: Sequence[Sequence[str]], holdings: Mapping[str, int]) -> dict[str, int]:
    """{student: new bed}, for the students on `cycles` only, given as `find_cycles` gives them."""
    raise NotImplementedError


def top_trading_cycles(
    preferences: Mapping[str, Sequence[int]], holdings: Mapping[str, int]
) -> dict[str, int]:
    """{student: final bed} for every student. At the start, every student holds a bed."""
    raise NotImplementedError
