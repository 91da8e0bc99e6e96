from typing import TYPE_CHECKING, Any

from exercises.shared.four_by_three import CASES, GRID, draw_policy

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def picture(solution: Any, figure: "Figure") -> None:
    """The policy on the 4×3 grid, as the step reward and the discount change."""
    for place, (step_reward, gamma, _, _) in enumerate(CASES, start=1):
        policy = solution.solve_grid(GRID, step_reward, 0.2, gamma, 1e-6)
        draw_policy(figure.add_subplot(2, 3, place), policy, f"r = {step_reward}, γ = {gamma}")
