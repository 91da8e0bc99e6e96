"""The supervised learners' references, held against scikit-learn."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import approx_fprime
from scipy.special import expit
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import AdaBoostClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import log_loss, mean_squared_error
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from exercises.shared.datasets import blobs, cloud, disc
from reference.adaboost import solution as adaboost
from reference.lda import solution as lda
from reference.linear_classifier import solution as logistic
from reference.linear_regression import solution as regression


@pytest.fixture(params=range(3))
def rng(request):
    return np.random.default_rng(request.param)


class LeastErrorStump(DecisionTreeClassifier):
    """scikit-learn's stumps minimise impurity, not error. This one tries every cut instead."""

    def fit(self, X, y, sample_weight):
        cuts = [
            (sample_weight[np.where(X[:, f] <= value, sign, -sign) != y].sum(), f, value, sign)
            for f in range(X.shape[1])
            for value in np.unique(X[:, f])[:-1]
            for sign in (1, -1)
        ]
        _, f, value, sign = min(cuts, key=lambda cut: round(cut[0], 9))
        return super().fit(
            X * (np.arange(X.shape[1]) == f), np.where(X[:, f] <= value, sign, -sign)
        )


def test_adaboost_matches_scikit_learn(rng):
    X, y = disc(rng, 40)
    unseen = rng.uniform(-3, 3, (100, 2))
    oracle = AdaBoostClassifier(LeastErrorStump(max_depth=1), n_estimators=8).fit(X, y)
    model = adaboost.fit(X, y, 8)
    assert_allclose([2 * alpha for alpha, _ in model], oracle.estimator_weights_)
    assert_array_equal(adaboost.predict(model, unseen), oracle.predict(unseen))


def test_adaboost_follows_the_handout_on_zero_error_and_zero_score():
    X, y = np.array([[0.0], [1.0]]), np.array([1, -1])
    assert adaboost.fit(X, y, 2) == [(pytest.approx(np.log(1e10) / 2), (0, 0.5, 1))] * 2
    assert_array_equal(adaboost.predict([(1, (0, 0.5, 1)), (1, (0, 0.5, -1))], X), [-1, -1])


def test_least_squares_matches_scikit_learn(rng):
    X, y = cloud(rng, 30, 4), rng.normal(size=30)
    oracle = LinearRegression().fit(X, y)
    assert_allclose(np.hstack(regression.fit_linear(X, y)), [*oracle.coef_, oracle.intercept_])
    fitted = LinearRegression().fit(X[:, :1], y).predict(X[:, :1])
    assert_allclose(regression.predict(regression.fit_line(X[:, 0], y), X[:, 0]), fitted)
    assert_allclose(regression.mean_squared_error(y, fitted), mean_squared_error(y, fitted))


def test_forecast_continues_a_noiseless_series(rng):
    t = np.arange(60) / 12
    values = np.polyval(rng.uniform(1, 2, 3), t) + np.sin(2 * np.pi * t + rng.random())
    assert_allclose(regression.forecast(1990 + t[:48], values[:48], 1990 + t[48:]), values[48:])


def test_logistic_loss_and_gradient_match_their_definitions(rng):
    X, y, theta = rng.normal(size=(20, 3)), rng.permutation(20) % 2, rng.normal(size=4)

    def loss(theta):
        return log_loss(y, expit(X @ theta[:3] + theta[3]))

    arguments = theta[:3], theta[3], X, y
    assert_allclose(logistic.logistic_loss(*arguments), loss(theta))
    assert_allclose(np.hstack(logistic.gradient(*arguments)), approx_fprime(theta, loss), atol=1e-6)


def test_gradient_descent_reaches_scikit_learns_optimum(rng):
    X, unseen = rng.normal(size=(2, 80, 3))
    y = (X[:, 0] + 2 * rng.normal(size=80) > 0).astype(int)
    oracle = LogisticRegression(C=1e12, tol=1e-10).fit(X, y)
    expected = np.append(oracle.coef_, oracle.intercept_)
    assert_allclose(np.hstack(logistic.fit(X, y, 1.0, 300)), expected, atol=1e-4)
    X, unseen = X * [1, 100, 0.1] + 7, unseen * [1, 100, 0.1] + 7
    expected = make_pipeline(StandardScaler(), oracle).fit(X, y).predict(unseen)
    assert_array_equal(logistic.classify(X, y, unseen, 1.0, 300), expected)


@pytest.mark.parametrize("sizes", [[9, 14], [8, 11, 15, 20]])
def test_lda_matches_scikit_learn(rng, sizes):
    X, y = blobs(rng, sizes, 4, apart=1)
    k, unseen = len(sizes) - 1, rng.normal(size=(50, 4))
    oracle = LinearDiscriminantAnalysis(solver="eigen").fit(X, y)
    assert_allclose(lda.within_scatter(X, y), len(X) * oracle.covariance_)
    assert_allclose(lda.between_scatter(X, y), len(X) * (np.cov(X.T, ddof=0) - oracle.covariance_))
    found = list(zip(lda.fisher_directions(X, y, k, 0), oracle.scalings_.T, strict=False))
    if k == 1:
        found.append((lda.fisher_direction(X, y, 0), oracle.scalings_[:, 0]))
    for ours, theirs in found:
        assert_allclose(abs(ours @ theirs), np.linalg.norm(ours) * np.linalg.norm(theirs))
    distances = oracle.transform(unseen)[:, None] - oracle.transform(oracle.means_)
    assert_array_equal(lda.classify(X, y, unseen, 0), np.square(distances).sum(2).argmin(1))
