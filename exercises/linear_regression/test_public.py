import numpy as np

from exercises.shared.learning import whole
from grader.testing import close_to, part

YEARS = np.arange(1970.0, 2006.0, 5)
PPM = np.array([325.68, 331.15, 338.69, 345.90, 354.19, 360.88, 369.48, 379.67])
SLOPE, INTERCEPT = 16111 / 10500, -944607 / 350
# Two decimals are enough here, since tests of their own charge for rounding.
ROUGHLY = {"rel": 1e-4, "abs": 0.006}


def pairs(rng, n=3):
    return rng.permutation(9)[:n] - 2.0, whole(rng, n)


def line_and_points(rng):
    return tuple((whole(rng, 2) + 0.5).tolist()), whole(rng, 3)


def table(rng):
    while True:
        X = whole(rng, 4, 2)
        if np.linalg.svd(X - X.mean(axis=0), compute_uv=False).min() > 1:
            return X, whole(rng, 4)


def short_record(rng, start):
    """Seven values, and two times to predict."""
    times = start + np.array([0, 0.25, 0.5, 0.75, 1.5, 2.25, 3])
    return times, whole(rng, 7) + np.arange(7), start + np.array([3.25, 4])


def parabola(rng):
    """Its weights are whole numbers, so only rounding the forecast itself changes the answer."""
    times, _, _ = short_record(rng, start=0)
    return times, rng.integers(1, 7) * (times - 3) ** 2, 3 + np.array([1, 2, 3]) / 7


def record(rng, past, first, ahead=3, per_year=4):
    """A rising, seasonal, noisy series that starts in the ten years from `first`."""
    t = np.arange(past + ahead) / per_year
    trend = rng.uniform(310, 380) + rng.uniform(0.8, 2) * t + rng.uniform(0.02, 0.05) * t**2
    season = rng.uniform(2, 4) * np.sin(2 * np.pi * (t + rng.random()))
    values = (trend + season + rng.normal(0, 0.3, len(t))).round(1)
    years = t + first + rng.integers(40) / 4
    return years[:past], values[:past], years[past:]


@part("fit_line")
def test_lines(solution, draw):
    """The slope and intercept are those of the least-squares line."""
    solution.fit_line.agrees_on([*draw(pairs, 6), *draw(pairs, 1, n=2)], **ROUGHLY)


@part("fit_line")
def test_mauna_loa_line(solution):
    """The Mauna Loa line has slope 1.534381 and intercept -2698.877."""
    assert solution.fit_line(YEARS, PPM) == close_to((SLOPE, INTERCEPT), **ROUGHLY)


@part("fit_line", corner=True)
def test_repeated_x(solution):
    """Samples with the same x all count."""
    x = np.array([0.0, 0, 2])
    cases = [(x, np.array(y)) for y in ([0.0, 2, 5], [4.0, 0, 0], [1.0, 3, 3])]
    solution.fit_line.agrees_on(cases, **ROUGHLY)


@part("fit_line", corner=True)
def test_level_line(solution, draw):
    """If every y is the same, the slope is 0."""
    cases = [(x, np.full(len(x), y[0])) for x, y in draw(pairs, 3)]
    solution.fit_line.agrees_on(cases, **ROUGHLY)


@part("fit_line", convention="rounding")
def test_line_is_not_rounded(solution):
    """The slope and intercept are not rounded."""
    cases = [(np.array([-1.0, run]), np.array([0.0, 1])) for run in (2, 6, 299)]
    solution.fit_line.agrees_on(cases, abs=1e-7)


@part("predict")
def test_values(solution, draw):
    """Each x gets the value of the line there."""
    solution.predict.agrees_on(draw(line_and_points, 4), **ROUGHLY)


@part("predict")
def test_mauna_loa_predictions(solution):
    """The Mauna Loa line gives 345.33 for 1984 and 385.23 for 2010."""
    years = np.array([1984.0, 2010.0])
    assert solution.predict((SLOPE, INTERCEPT), years) == close_to([345.33, 385.23], abs=0.006)


@part("predict", convention="rounding")
def test_values_are_not_rounded(solution):
    """The values are not rounded."""
    solution.predict.agrees_on([((1 / 3, 0.0), np.array([x])) for x in (1.0, 2.0, 0.1)], abs=1e-7)


@part("mean_squared_error")
def test_errors(solution, draw):
    """The loss is the mean of the squared residuals."""
    solution.mean_squared_error.agrees_on(
        [*draw(pairs, 5), *draw(pairs, 1, n=1), (PPM, PPM)], **ROUGHLY
    )


@part("mean_squared_error")
def test_mauna_loa_error(solution):
    """The Mauna Loa line has a loss of 1.4004."""
    fitted = np.linspace(323.8533333333333, 377.5566666666667, 8)
    assert solution.mean_squared_error(PPM, fitted) == close_to(11.203447619047619 / 8, **ROUGHLY)


@part("mean_squared_error", convention="rounding")
def test_loss_is_not_rounded(solution):
    """The loss is not rounded."""
    cases = [(np.array([miss, 0, 0]), np.zeros(3)) for miss in (1, 0.1, 0.2)]
    solution.mean_squared_error.agrees_on(cases, abs=1e-7)


@part("fit_linear")
def test_tables(solution, draw):
    """The weights and intercept are those of the least-squares fit."""
    solution.fit_linear.agrees_on(draw(table, 5), **ROUGHLY)


@part("fit_linear", corner=True)
def test_one_feature(solution):
    """With the years since 1970 as its one feature, the fit is the Mauna Loa line again."""
    answer = solution.fit_linear((YEARS - 1970).reshape(8, 1), PPM)
    assert answer == close_to(([SLOPE], INTERCEPT + 1970 * SLOPE), **ROUGHLY)


@part("fit_linear", convention="rounding")
def test_fit_is_not_rounded(solution):
    """The weights and intercept are not rounded."""
    cases = [(np.array([[-1.0], [run]]), np.array([0.0, 1])) for run in (2, 6, 29)]
    solution.fit_linear.agrees_on(cases, view=np.hstack)


@part("forecast")
def test_trend_and_seasons(solution, draw):
    """The forecast continues the fitted trend and seasons."""
    cases = draw(short_record, 2, start=0) + draw(short_record, 2, start=1.25)
    solution.forecast.agrees_on(cases, abs=0.006)


@part("forecast", convention="rounding")
def test_forecast_is_not_rounded(solution, draw):
    """The forecast is not rounded."""
    solution.forecast.agrees_on(draw(parabola, 6), abs=1e-5)


@part("forecast", corner=True)
def test_calendar_years(solution, draw):
    """Times near the year 2000 do not let rounding errors spoil the forecast."""
    solution.forecast.agrees_on(draw(record, 6, past=14, first=1990), abs=0.2)
