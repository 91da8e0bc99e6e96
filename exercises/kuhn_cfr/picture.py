from typing import TYPE_CHECKING, Any

from exercises.shared.poker import exploitability

if TYPE_CHECKING:
    from matplotlib.figure import Figure

ITERATIONS = [1, 3, 10, 30, 100, 300, 1000]


def picture(solution: Any, figure: "Figure") -> None:
    measured = [exploitability(solution.train(count)) for count in ITERATIONS]
    axes = figure.subplots()
    axes.loglog(ITERATIONS, measured, "o-", label="your average strategy")
    axes.loglog(ITERATIONS, [11 / 24 / count**0.5 for count in ITERATIONS], "--", label="1/√T")
    axes.set(xlabel="iterations T", ylabel="exploitability", title="CFR on Kuhn poker")
    axes.legend()
