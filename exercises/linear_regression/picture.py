from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def picture(solution: Any, figure: "Figure") -> None:
    """The Mauna Loa line, continued to 2010."""
    years = np.arange(1970.0, 2006.0, 5)
    ppm = np.array([325.68, 331.15, 338.69, 345.90, 354.19, 360.88, 369.48, 379.67])
    line = solution.fit_line(years, ppm)
    ends = np.array([1968.0, 2010.0])
    axes = figure.add_subplot()
    axes.plot(ends, solution.predict(line, ends), label="your line")
    axes.vlines(years, ppm, solution.predict(line, years), color="tab:red", label="residuals")
    axes.scatter(years, ppm, color="black", s=14, label="measured")
    axes.set(title="CO₂ at Mauna Loa", xlabel="year", ylabel="parts per million")
    axes.legend()
