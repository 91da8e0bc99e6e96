from typing import TYPE_CHECKING, Any

import numpy as np

from exercises.shared.applicants import applicants

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def picture(solution: Any, figure: "Figure") -> None:
    """Each group's rates under one shared threshold, and under a threshold of its own."""
    scores, y, groups = applicants(np.random.default_rng(0), {"A": 400, "B": 400})
    policies = {
        "One threshold": scores >= 0.55,
        "Equal opportunity": solution.fair_decisions(scores, y, groups, 0.85, scores, groups),
    }
    for index, (title, decisions) in enumerate(policies.items(), start=1):
        rates = solution.group_rates(y, np.asarray(decisions, dtype=int), groups)
        axes = figure.add_subplot(1, 2, index)
        for offset, group in [(-0.2, "A"), (0.2, "B")]:
            axes.bar(np.arange(3) + offset, rates[group], width=0.4, label=f"group {group}")
        axes.set_xticks(range(3), ["selection", "TPR", "FPR"])
        axes.set(title=title, ylim=(0, 1))
        axes.legend()
