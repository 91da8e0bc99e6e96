from typing import TYPE_CHECKING, Any

from exercises.shared.four_by_three import FLOOR, TRANSITIONS, draw_policy, rewards

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def picture(solution: Any, figure: "Figure") -> None:
    """The first policies on the way from all-Up to the best, on the 4×3 grid."""
    policies = solution.policy_iteration(
        TRANSITIONS, rewards(-0.04), dict.fromkeys(FLOOR, "U"), 1.0
    )
    for done, policy in enumerate(policies[:6]):
        draw_policy(
            figure.add_subplot(2, 3, done + 1), policy, f"Round {done}" if done else "Start"
        )
