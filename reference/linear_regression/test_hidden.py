import numpy as np

from exercises.linear_regression.test_public import (
    ROUGHLY,
    record,
    test_forecast_is_not_rounded,  # noqa: F401
)
from grader.testing import part

# Coefficients can be tiny. They are built clear of 0, and compared by their ratio.
RELATIVE = {"rel": 1e-4, "abs": 1e-12}


def away_from_zero(rng, *shape):
    return rng.uniform(1, 3, shape) * rng.choice([1, -1], shape)


def table(rng, n, d, scale=1.0, size=1.0):
    """Noisy values of about `size`, from features of about `scale` that are not independent."""
    while True:
        X = rng.normal(size=(n, d)) + rng.normal(size=(n, 1)) + away_from_zero(rng, d)
        if np.linalg.svd(X - X.mean(axis=0), compute_uv=False).min() > 0.7:
            y = X @ away_from_zero(rng, d) + away_from_zero(rng, 1) + rng.normal(0, 0.1, n)
            return X * scale, y * size


def tables(draw, d):
    cases = draw(table, 3, n=12, d=d) + draw(table, 1, n=d + 1, d=d) + draw(table, 1, n=1200, d=d)
    return cases + draw(table, 2, n=12, d=d, scale=1000, size=1000)


def tiny_fits(draw, d):
    return draw(table, 3, n=12, d=d, scale=1000, size=0.001)


def repeated_x(rng):
    x = rng.permutation([1.0, 1, 1, 2, 5, 5])
    return x, away_from_zero(rng, 1) * x + away_from_zero(rng, 1) + rng.normal(0, 0.1, 6)


def lines(draw):
    return [(X[:, 0], sign * y) for X, y in tables(draw, 1) for sign in (1, -1)]


def line_and_points(rng, n, scale=1.0):
    return tuple((away_from_zero(rng, 2) * scale).tolist()), rng.normal(size=n)


def residuals(rng, n, scale=1.0):
    return tuple(rng.normal(size=(2, n)) * scale)


def uneven_record(rng):
    """The times are unevenly spaced, and the future does not follow at once."""
    years, values, _ = record(rng, past=72, first=0, per_year=12)
    kept = np.sort(rng.permutation(72)[:30])
    return years[kept], values[kept], years[-1] + np.sort(rng.uniform(0.5, 3, 4))


@part("fit_line")
def test_slope(solution, draw):
    """The slope is that of the least-squares line."""
    solution.fit_line.agrees_on(lines(draw), view=lambda line: line[0], **ROUGHLY)


@part("fit_line")
def test_intercept(solution, draw):
    """The intercept is that of the least-squares line."""
    solution.fit_line.agrees_on(lines(draw), view=lambda line: line[1:], **ROUGHLY)


@part("fit_line", corner=True)
def test_repeated_x(solution, draw):
    """Samples with the same x all count."""
    solution.fit_line.agrees_on(draw(repeated_x, 3), **ROUGHLY)


@part("fit_line", corner=True)
def test_level_line(solution, draw):
    """If every y is the same, the slope is 0."""
    cases = [(x, np.full(len(x), y[0].round())) for x, y in draw(repeated_x, 3)]
    solution.fit_line.agrees_on(cases, **ROUGHLY)


@part("fit_line", convention="rounding")
def test_line_is_not_rounded(solution, draw):
    """The slope and intercept are not rounded."""
    solution.fit_line.agrees_on([(X[:, 0], y) for X, y in tiny_fits(draw, 1)], **RELATIVE)


@part("predict")
def test_values(solution, draw):
    """Each x gets the value of the line there."""
    cases = draw(line_and_points, 4, n=8) + draw(line_and_points, 1, n=1, scale=1000)
    solution.predict.agrees_on(cases + draw(line_and_points, 1, n=1200), **ROUGHLY)


@part("predict", convention="rounding")
def test_values_are_not_rounded(solution, draw):
    """The values are not rounded."""
    solution.predict.agrees_on(draw(line_and_points, 3, n=8, scale=0.001), abs=1e-8)


@part("mean_squared_error")
def test_errors(solution, draw):
    """The loss is the mean of the squared residuals."""
    cases = draw(residuals, 2, n=1) + draw(residuals, 1, n=1200, scale=1000)
    solution.mean_squared_error.agrees_on(cases + draw(residuals, 3, n=9, scale=5), **ROUGHLY)


@part("mean_squared_error", convention="rounding")
def test_loss_is_not_rounded(solution, draw):
    """The loss is not rounded."""
    solution.mean_squared_error.agrees_on(draw(residuals, 3, n=9, scale=0.001), **RELATIVE)


@part("fit_linear")
def test_weights(solution, draw):
    """The weights are those of the least-squares fit, one for each column."""
    cases = tables(draw, 3) + draw(table, 1, n=40, d=12)
    solution.fit_linear.agrees_on(cases, view=lambda fit: fit[0], **ROUGHLY)


@part("fit_linear")
def test_intercept_of_many(solution, draw):
    """The intercept is that of the least-squares fit."""
    cases = tables(draw, 3) + draw(table, 1, n=40, d=12)
    solution.fit_linear.agrees_on(cases, view=lambda fit: fit[1:], **ROUGHLY)


@part("fit_linear", corner=True)
def test_one_feature(solution, draw):
    """With one feature, the weights are still an array."""
    solution.fit_linear.agrees_on(draw(table, 3, n=9, d=1), **ROUGHLY)


@part("fit_linear", convention="rounding")
def test_fit_is_not_rounded(solution, draw):
    """The weights and intercept are not rounded."""
    solution.fit_linear.agrees_on(tiny_fits(draw, 3), **RELATIVE)


@part("forecast")
def test_trend_and_seasons(solution, draw):
    """The forecast continues the fitted trend and seasons."""
    cases = draw(uneven_record, 4) + draw(record, 1, past=360, first=0, ahead=36, per_year=12)
    solution.forecast.agrees_on(cases, abs=0.006)


@part("forecast", corner=True)
def test_calendar_years(solution, draw):
    """Times near the year 2000 do not let rounding errors spoil the forecast."""
    solution.forecast.agrees_on(draw(record, 20, past=14, first=1990), abs=0.2)
