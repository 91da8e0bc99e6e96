from exercises.shared.four_by_three import corrected
from exercises.value_iteration.test_public import (
    EXTREME_SLIPS,
    move,
    one_state,
    possible,
    process,
    solved_grid,
    sweep,
)
from grader.testing import part


@part("move_outcomes")
def test_fresh_moves(solution, draw):
    """Fresh moves on fresh grids. Then slips of 0 and 0.5."""
    solution.move_outcomes.agrees_on(draw(move, 50), view=possible)
    solution.move_outcomes.agrees_on(EXTREME_SLIPS, view=possible)


@part("action_values")
def test_fresh_sums(solution, draw):
    """Fresh states."""
    solution.action_values.agrees_on(draw(one_state, 8), abs=1e-5)


@part("backup")
def test_fresh_backups(solution, draw):
    """One backup of fresh processes."""
    solution.backup.agrees_on(draw(sweep, 6, size=8), abs=1e-5)


@part("value_iteration")
def test_fresh_processes(solution, reference, draw):
    """Fresh processes, some with nothing but costs."""
    cases = draw(process, 3, reference=reference, size=10)
    cases += draw(process, 3, reference=reference, size=5, costs=True)
    solution.value_iteration.agrees_on(cases, abs=1e-4)


@part("solve_grid")
def test_fresh_grids(solution, reference, draw):
    """Fresh grids, up to 10×8."""
    cases = draw(solved_grid, 1, reference=reference, width=10, height=8)
    cases += draw(solved_grid, 2, reference=reference, width=4, height=6)
    for *arguments, good in cases:
        policy = solution.solve_grid(*arguments)
        assert policy == corrected(policy, good)
