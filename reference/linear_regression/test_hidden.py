import numpy as np

from exercises.linear_regression.test_public import (
    PPM,
    YEARS,
    line_and_points,
    pairs,
    record,
    table,
)
from grader.testing import as_array, part


@part("fit_line")
def test_fresh_lines(solution, draw):
    """Fresh points."""
    solution.fit_line.agrees_on(draw(pairs, 4) + draw(pairs, 4, n=40), abs=1e-4)


@part("predict")
def test_fresh_predictions(solution, draw):
    """Fresh lines."""
    solution.predict.agrees_on(draw(line_and_points, 8), abs=1e-5)


@part("mean_squared_error")
def test_fresh_errors(solution, draw):
    """Fresh values and predictions. Then one sample, and a perfect fit."""
    solution.mean_squared_error.agrees_on(draw(pairs, 3) + draw(pairs, 3, n=30))
    solution.mean_squared_error.agrees_on([(YEARS[:1], YEARS[1:2]), (PPM, PPM)])


@part("fit_linear")
def test_fresh_tables(solution, draw):
    """Fresh tables with up to six features."""
    cases = draw(table, 3, n=10) + draw(table, 3, n=100, d=6)
    solution.fit_linear.agrees_on(cases, rel=1e-3, abs=1e-3)


@part("forecast")
def test_fresh_records(solution, draw):
    """Fresh quarterly records."""
    solution.forecast.agrees_on([case[:3] for case in draw(record, 4, past=24)], abs=0.02)


@part("forecast")
def test_held_out_years(solution, draw):
    """Thirty years of monthly values predict the next three years to within 0.6 ppm."""
    for *arguments, truth in draw(record, 2, past=360, ahead=36, per_year=12):
        residuals = as_array(solution.forecast(*arguments), (36,)) - truth
        assert np.sqrt(np.mean(residuals**2)) < 0.6
