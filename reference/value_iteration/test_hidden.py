from exercises.shared.four_by_three import CASES, GRID
from exercises.value_iteration.test_public import (
    STAY,
    drawn,
    move,
    one_state,
    possible,
    settling,
    solved_grid,
    solves,
    stopping,
    sweep,
    test_change_at_the_tolerance,  # noqa: F401
    test_exits_start_at_zero,  # noqa: F401
    test_no_actions,  # noqa: F401
    test_no_slip,  # noqa: F401
)
from grader.testing import part


def on_the_textbook_grid(cells, actions):
    return [(GRID, cell, action, 0.2) for cell in cells for action in actions]


@part("move_outcomes")
def test_free_moves(solution, draw):
    """A move goes as intended or slips, and each side gets half of the slip probability."""
    solution.move_outcomes.agrees_on(draw(move, 50, blocked=[0]), view=possible)


@part("move_outcomes")
def test_one_blocked_move(solution, draw):
    """A move into a wall or off the edge stays in the same cell."""
    cases = on_the_textbook_grid([(3, 1), (3, 2), (3, 3)], "UD")
    solution.move_outcomes.agrees_on(cases + draw(move, 60, blocked=[1]), view=possible)


@part("move_outcomes")
def test_several_blocked_moves(solution, draw):
    """When several moves are blocked, their probabilities add up."""
    cases = on_the_textbook_grid([(1, 2), (2, 1), (2, 3), (1, 3), (4, 1)], "UDLR")
    solution.move_outcomes.agrees_on(cases + draw(move, 40, blocked=[2, 3]), view=possible)


@part("action_values")
def test_expected_utilities(solution, draw):
    """An action's value is the expected utility of the next state."""
    three_ways = {"a": {"x": 0.125, "y": 0.25, "z": 0.625}}, {"x": 1.2345, "y": -7.0, "z": 0.001}
    solution.action_values.agrees_on([three_ways, *draw(one_state, 10, size=5)], abs=1e-5)


@part("backup")
def test_backups(solution, draw):
    """A state gets its reward plus the discounted value of its best action."""
    solution.backup.agrees_on(draw(sweep, 4, size=8, signs=(1,)), abs=1e-5)


@part("backup")
def test_bad_futures(solution, draw):
    """The best action is used even when every action has a negative value."""
    cases = [(STAY, {"s": 1}, {"s": -1e12}, 0.9), *draw(sweep, 4, size=8, signs=(-1,))]
    solution.backup.agrees_on(cases, abs=1e-5)


@part("backup")
def test_exits(solution, draw):
    """An exit's new utility is its reward."""
    solution.backup.agrees_on(draw(sweep, 6, size=8, exits=3, signs=(1,)), abs=1e-5)


@part("value_iteration")
def test_rising(solution, draw):
    """Backups are repeated until rising utilities converge, however long that takes."""
    cases = [(STAY, {"s": 1}, 0.995, 1e-5), *draw(settling, 3, sign=1, size=5)]
    solution.value_iteration.agrees_on(cases, rel=1e-4, abs=1e-4)


@part("value_iteration")
def test_falling(solution, draw):
    """Backups are repeated until falling utilities converge."""
    cases = [(STAY, {"s": -1}, 0.95, 1e-6), *draw(settling, 3, sign=-1, size=5)]
    solution.value_iteration.agrees_on(cases, rel=1e-4, abs=1e-4)


@part("value_iteration", convention=True)
def test_when_to_stop(solution, reference, draw):
    """The answer comes from the first backup in which every change is below the tolerance."""
    cases = [(STAY, {"s": reward}, 0.5, 0.3) for reward in (1, -1)]
    # Two states that settle together, and two of which one settles later.
    apart = STAY | {"t": {"stay": {"t": 1.0}}}
    cases += [(apart, {"s": 1, "t": reward}, 0.5, 0.3) for reward in (1, 4)]
    solution.value_iteration.agrees_on(
        cases + draw(stopping, 5, reference=reference, size=5), abs=1e-4
    )


@part("solve_grid")
def test_grids(solution, reference, draw):
    """Each floor cell gets the action with the highest expected utility."""
    grids = [drawn(*case[:3]) for case in CASES[:4]]
    grids += draw(solved_grid, 1, reference=reference, width=10, height=8)
    solves(solution, grids + draw(solved_grid, 5, reference=reference, width=3, height=5))


@part("solve_grid", convention=True)
def test_only_floor_cells(solution):
    """The policy leaves out walls and exits."""
    cases = [(grid, -0.1, 0.2, 0.9, 0.001) for grid in (["+.#", "..-"], GRID)]
    solution.solve_grid.agrees_on(cases, view=sorted)
