import numpy as np

from exercises.adaboost.test_public import (
    contrary_ensemble,
    ensemble,
    error_rate,
    exclusive_or,
    has_least_error,
    signs,
    stump_votes,
    votes,
    votes_and_alpha,
    votes_and_negative_alpha,
    weighted_samples,
)
from exercises.shared.datasets import disc, scatter
from grader.testing import close_to, part
from reference.adaboost import solution as boosting


def stump_errors(X, y, weights):
    """Every stump's error, least first. Running sums keep this quick for every student's rounds."""
    order = X.argsort(axis=0)
    errors = weights @ (y == 1) - np.cumsum((weights * y)[order], axis=0)[:-1]
    errors = errors[np.diff(np.sort(X, axis=0), axis=0) > 0]
    return np.sort([*errors, *(1 - errors)])


def is_boosted(model, X, y, rounds):
    """Follows the student's own choice of stumps, so that any way of breaking ties passes."""
    assert len(model) == rounds
    weights = np.full(len(y), 1 / len(y))
    for alpha, stump in model:
        predictions = stump_votes(stump, X)
        error = boosting.weighted_error(weights, y, predictions)
        assert error == close_to(stump_errors(X, y, weights)[0], abs=1e-5)
        right_alpha = boosting.classifier_weight(error)
        assert alpha == close_to(right_alpha, abs=1e-4)
        weights = boosting.update_weights(weights, y, predictions, right_alpha)


def inseparable(rng):
    """No round's least error is 0 or 1/2, so a fit that would stop there runs every round."""
    while True:
        n = rng.integers(12, 20)
        X, y = scatter(rng, n, rng.integers(2, 4)), signs(rng, n)
        # Stumps either side of a lone value differ by its weight, so they cannot both err by 1/2.
        distinct = len(np.unique(X[:, 0])) == n
        if distinct and stump_errors(X, y, np.full(n, 1 / n))[0] > 0.1:
            return X, y, int(rng.integers(2, 7))


def only_model(X, y, rounds):
    """The model, or None if some round has a tie."""
    weights, model = np.full(len(y), 1 / len(y)), []
    for _ in range(rounds):
        least, second = stump_errors(X, y, weights)[:2]
        if second - least < 2e-5:
            return None
        alpha, stump = boosting.classifier_weight(least), boosting.best_stump(X, y, weights)
        weights = boosting.update_weights(weights, y, boosting.vote(stump, X), alpha)
        model.append((alpha, stump))
    return model


def learnable_disc(rng):
    """Free of ties, so that every right solution has the same accuracy on the unseen points."""
    while True:
        (X, y), (unseen, labels) = disc(rng, 80), disc(rng, 400)
        model = only_model(X, y, 15)
        if model and np.mean(boosting.predict(model, unseen) == labels) > 0.77:
            return X, y, unseen, labels


@part("weighted_error")
def test_fresh_errors(solution, draw):
    """Fresh weights and predictions."""
    solution.weighted_error.agrees_on(draw(votes, 8, n=15))


@part("classifier_weight")
def test_fresh_alphas(solution, draw):
    """Fresh errors, from tiny to worse than guessing."""
    solution.classifier_weight.agrees_on([*draw(error_rate, 8), (0.001,), (0.75,)])


@part("update_weights")
def test_fresh_updates(solution, draw):
    """Fresh weights, predictions and α of either sign."""
    cases = draw(votes_and_alpha, 8, n=12) + draw(votes_and_negative_alpha, 2, n=12)
    solution.update_weights.agrees_on(cases)


@part("best_stump")
def test_fresh_stumps(solution, reference, draw):
    """Fresh samples with up to four features, and some on which no stump beats guessing."""
    cases = draw(weighted_samples, 14, n=12, d=4) + draw(weighted_samples, 16, n=5, d=1)
    solution.best_stump.satisfies(cases + draw(exclusive_or, 1), has_least_error(reference))


@part("fit")
def test_fresh_models(solution, draw):
    """On fresh samples, every round has a stump of least error and the α that it earns."""
    solution.fit.satisfies(draw(inseparable, 5), is_boosted)


@part("fit")
def test_learns_a_disc(solution, draw):
    """Fifteen rounds on 80 points learn a disc well enough to get 75% of new points right."""
    [(X, y, unseen, labels)] = draw(learnable_disc, 1)
    model = solution.fit(X, y, 15)
    is_boosted(model, X, y, 15)
    model = [(alpha, (int(feature), cut, sign)) for alpha, (feature, cut, sign) in model]
    assert np.mean(boosting.predict(model, unseen) == labels) > 0.75


@part("predict")
def test_fresh_ensembles(solution, draw):
    """Fresh ensembles of up to 25 stumps."""
    cases = draw(ensemble, 8, n=20, stumps=4) + draw(ensemble, 2, n=200, stumps=25)
    solution.predict.agrees_on(cases + draw(contrary_ensemble, 4))
