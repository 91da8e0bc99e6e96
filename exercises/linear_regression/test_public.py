import numpy as np

from exercises.shared.datasets import cloud, scatter
from grader.testing import close_to, part

YEARS = np.arange(1970.0, 2006.0, 5)
PPM = np.array([325.68, 331.15, 338.69, 345.90, 354.19, 360.88, 369.48, 379.67])
SLOPE, INTERCEPT = 16111 / 10500, -944607 / 350


def pairs(rng, n=5):
    return tuple(cloud(rng, n, 2).T)


def line_and_points(rng):
    return tuple(scatter(rng, 2).tolist()), scatter(rng, rng.integers(1, 6))


def table(rng, n=6, d=2):
    return cloud(rng, n, d), scatter(rng, n)


def record(rng, past=14, ahead=3, per_year=4):
    """A rising, seasonal, noisy series: (years, values, future years, future values)."""
    t = (np.arange(past + ahead) / per_year).round(2)
    trend = rng.uniform(310, 380) + rng.uniform(0.8, 2) * t + rng.uniform(0.02, 0.05) * t**2
    season = rng.uniform(2, 4) * np.sin(2 * np.pi * (t + rng.random()))
    values = (trend + season + rng.normal(0, 0.3, len(t))).round(2)
    years = (t + rng.integers(1960, 2000)).round(2)
    return years[:past], values[:past], years[past:], values[past:]


@part("fit_line")
def test_mauna_loa_line(solution):
    """Mauna Loa: slope 1.534381 and intercept -2698.877."""
    assert solution.fit_line(YEARS, PPM) == (SLOPE, INTERCEPT)


@part("fit_line")
def test_random_lines(solution, draw):
    """Random points, and a line through just two."""
    two = (np.array([3.0, 1.0]), np.array([1.0, 5.0]))
    solution.fit_line.agrees_on([*draw(pairs, 5), two], abs=1e-4)


@part("predict")
def test_mauna_loa_predictions(solution):
    """345.33 for 1984 and 385.23 for 2010; rounded coefficients give 385.244."""
    years = np.array([1984.0, 2010.0])
    assert solution.predict((SLOPE, INTERCEPT), years) == [345.3346666666667, 385.22857142857146]
    assert solution.predict((1.5344, -2698.9), years[1:]) == [385.244]


@part("predict")
def test_random_predictions(solution, draw):
    """Random lines."""
    solution.predict.agrees_on(draw(line_and_points, 4), abs=1e-5)


@part("mean_squared_error")
def test_mauna_loa_error(solution):
    """Mauna Loa: the eight squares sum to 11.2034, and their mean is 1.4004."""
    fitted = np.linspace(323.8533333333333, 377.5566666666667, 8)
    assert solution.mean_squared_error(PPM, fitted) == close_to(11.203447619047619 / 8, rel=1e-4)


@part("mean_squared_error")
def test_random_errors(solution, draw):
    """Random values and predictions. Then one sample, and a perfect fit."""
    solution.mean_squared_error.agrees_on(draw(pairs, 4))
    solution.mean_squared_error.agrees_on([(YEARS[:1], YEARS[1:2]), (PPM, PPM)])


@part("fit_linear")
def test_one_feature(solution):
    """With one feature, the fit is the Mauna Loa line again. Years count from 1970 here."""
    answer = solution.fit_linear((YEARS - 1970).reshape(8, 1), PPM)
    assert answer == ([SLOPE], INTERCEPT + 1970 * SLOPE)


@part("fit_linear")
def test_random_tables(solution, draw):
    """Random tables with two and three features."""
    solution.fit_linear.agrees_on(draw(table, 3) + draw(table, 2, d=3), rel=1e-3, abs=1e-3)


@part("forecast")
def test_quarterly_records(solution, draw):
    """Short quarterly records, continued for three quarters."""
    solution.forecast.agrees_on([case[:3] for case in draw(record, 4)], abs=0.02)
