"""The fairness and explanation references, held against scikit-learn."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.inspection import permutation_importance
from sklearn.linear_model import LinearRegression
from sklearn.metrics import confusion_matrix, roc_curve
from sklearn.metrics.pairwise import rbf_kernel

from exercises.shared.applicants import applicants
from reference.explanations import solution as explanations
from reference.fairness import solution as fairness

pytestmark = pytest.mark.parametrize("seed", range(3))


def test_rates_and_thresholds_match_scikit_learn(seed):
    scores, y, groups = applicants(np.random.default_rng(seed), {"A": 40, "B": 30, "C": 20})
    decisions = (scores > 0.45).astype(int)
    expected = {}
    for name, threshold in fairness.opportunity_thresholds(scores, y, groups, 0.75).items():
        mask = np.array(groups) == name
        _, tpr, cuts = roc_curve(y[mask], scores[mask], drop_intermediate=False)
        assert threshold == cuts[tpr >= 0.75].max()
        table = confusion_matrix(y[mask], decisions[mask])
        expected[name] = (table[:, 1].sum() / table.sum(), *(table[:, 1] / table.sum(1))[::-1])
    assert fairness.group_rates(y, decisions, groups) == expected
    gaps = np.ptp(list(expected.values()), axis=0)
    assert_allclose(fairness.parity_gap(decisions, groups), gaps[0])
    assert_allclose(fairness.odds_gap(y, decisions, groups), gaps[1:].max())


def test_permutation_importance_matches_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(25, 3)), rng.normal(size=25)
    model = LinearRegression().fit(X, y)
    firsts = []

    def score(model, rows, y):
        firsts.append(rows[:, 0].tolist())
        return -np.mean((model.predict(rows) - y) ** 2)

    oracle = permutation_importance(model, X, y, scoring=score, n_repeats=3, random_state=seed)
    # The baseline is scored first. Every feature then gets the shuffles that the first one got.
    orders = [[firsts[0].index(value) for value in column] for column in firsts[1:4]]
    ours = explanations.permutation_importance(model.predict, X, y, orders)
    assert_allclose(ours, oracle.importances_mean)


def test_local_surrogate_matches_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    x, noise = rng.normal(size=3), rng.normal(size=(50, 3))

    def model(rows):
        return np.sin(rows).prod(axis=1)

    samples = x + 0.5 * noise
    data = samples, model(samples), rbf_kernel(samples, [x], gamma=2).ravel()
    oracle = LinearRegression().fit(*data)
    assert_allclose(explanations.surrogate(samples, x, *data[1:])[1], oracle.predict([x]))
    ours = np.hstack(explanations.explain(model, x, noise, 0.5))
    assert_allclose(ours, [*oracle.coef_, oracle.score(*data)])
