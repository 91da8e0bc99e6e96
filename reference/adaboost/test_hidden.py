import numpy as np

from exercises.adaboost.test_public import (
    ALL_OR_NONE,
    constant_feature,
    ensemble,
    error_of_a_constant,
    exclusive_or,
    has_least_error,
    is_a_best_cut,
    is_midway,
    margins,
    repeated_value,
    signs,
    stump_votes,
    test_integer_feature,  # noqa: F401
)
from exercises.shared.datasets import disc
from grader.testing import close_to, part
from reference.adaboost import solution as boosting

# Weights can be tiny, so they are compared by their ratio.
RELATIVE = {"rel": 1e-4, "abs": 1e-9}


def shares(rng, n):
    weights = rng.uniform(0.2, 1, n)
    return weights / weights.sum()


def votes(rng, n, wrong, scale=1.0):
    """The last sample is among the wrong ones, whose weights are multiplied by `scale`."""
    y, weights = signs(rng, n), shares(rng, n)
    is_wrong = np.append(rng.permutation(n - 1) < wrong - 1, True)
    weights[is_wrong] *= scale
    return weights / weights.sum(), y, np.where(is_wrong, -y, y)


def votes_and_alpha(rng, low, high, **options):
    return *votes(rng, **options), rng.uniform(low, high)


def error_rate(rng, low, high):
    return (rng.uniform(low, high),)


def stump_errors(X, y, weights):
    """Errors by sign, threshold and feature, for distinct values. Running sums keep this quick."""
    errors = weights @ (y == 1) - np.cumsum((weights * y)[X.argsort(axis=0)], axis=0)[:-1]
    return np.array([errors, 1 - errors])


def planted(rng, n, d, feature, below, lead=0.01, scale=1.0):
    """The best stump has `below` samples under its threshold, and wins by at least `lead`.

    It beats a constant, and some sample is still wrong.
    """
    while True:
        X, weights = rng.normal(size=(n, d)) * scale, rng.dirichlet(np.full(n, 2))
        order = X[:, feature].argsort()
        y = np.where(order.argsort() < below, 1, -1) * np.where(rng.random(n) < 0.2, -1, 1)
        errors = stump_errors(X, y, weights)
        least, second = np.sort(errors, axis=None)[:2]
        wins = errors[0, below - 1, feature] == least and second - least > lead
        if wins and 0.02 < least < error_of_a_constant(y, weights) - 0.01:
            return X, y, weights


def weights_decide(rng, d):
    """No stump with the fewest wrong samples has the least weighted error."""
    while True:
        X, y, weights = planted(rng, 10, d, d - 1, 5)
        counts = stump_errors(X, y, np.full(10, 0.1))
        if counts[0, 4, -1] > counts.min() + 0.05:
            return X, y, weights


def few_values(rng):
    """Five values, each three times. The labels change among the rows of the third."""
    X = np.repeat(np.arange(5.0), 3)[:, None] + rng.integers(-9, 9)
    return X, np.repeat([1, -1], [8, 7]), shares(rng, 15)


def close_call(rng, d):
    """Two stumps differ by less than 0.0001, around an error that rounds the same way."""
    X = np.sort(rng.normal(size=(4, d)), axis=0)
    gap = rng.uniform(1e-5, 2e-5)
    return X, np.array([1, -1, 1, -1]), np.array([0.3, 0.2 - gap, 0.2 + gap, 0.3])


def narrow_gap(rng, d):
    """The best threshold lies between two very close values, whose rows are far apart."""
    X = np.sort(rng.normal(size=(6, d)), axis=0)[[0, 2, 4, 1, 3, 5]]
    X[:, 0] = np.array([3e-5, -3, -1, 2, 5, 7e-5]) + int(rng.integers(-50, 50)) / 100
    return X, np.repeat([1, -1], 3), shares(rng, 6)


def from_every_side(cases):
    """Each case, mirrored, and with its labels swapped: no end or sign is favoured."""
    return [case for X, y, w in cases for case in [(X, y, w), (-X, y, w), (X, -y, w), (-X, -y, w)]]


def cuts(draw, d):
    cases = draw(planted, 1, n=6, d=d, feature=0, below=1, scale=1000)
    cases += draw(planted, 1, n=9, d=d, feature=d // 2, below=4, scale=0.001)
    cases += draw(weights_decide, 1, d=d) + draw(close_call, 1, d=d) + draw(narrow_gap, 1, d=d)
    return from_every_side(cases)


def is_boosted(model, X, y, rounds):
    """Follows the student's own choice of stumps, so that any way of breaking ties passes."""
    assert len(model) == rounds
    losses = np.vstack([np.ones(len(y)), np.exp(-margins(model, X, y))[:-1]])
    for (alpha, stump), loss in zip(model, losses, strict=True):
        weights = loss / loss.sum()
        error = weights @ (stump_votes(stump, X) != y)
        assert max(error - stump_errors(X, y, weights).min(), 0) == close_to(0, abs=1e-5)
        assert alpha == close_to(boosting.classifier_weight(error), abs=1e-5)


def is_clear(X, y, rounds):
    """Each round has one best stump, which beats a constant, and still has a wrong sample."""
    score = np.zeros(len(y))
    for _ in range(rounds):
        weights = np.exp(-y * score) / np.exp(-y * score).sum()
        errors = stump_errors(X, y, weights)
        least, second = np.sort(errors, axis=None)[:2]
        rival = min(second, error_of_a_constant(y, weights))
        if not 0.02 < least < rival - 1e-4 or (y * score > 0).all():
            return False
        side, cut, feature = np.unravel_index(errors.argmin(), errors.shape)
        is_below = X[:, feature].argsort().argsort() <= cut
        score += boosting.classifier_weight(least) * np.where(is_below != side, 1, -1)
    return True


def samples(rng, rounds):
    while True:
        X, y = rng.normal(size=(12, 3)), signs(rng, 12)
        if is_clear(X, y, rounds):
            return X, y, rounds


def points_of_a_disc(rng):
    while True:
        X, y = disc(rng, 40)
        X = X + rng.uniform(-0.004, 0.004, X.shape)  # so that no value repeats
        if is_clear(X, y, 6):
            return X, y, 6


def soon_learnt(rng):
    """Three stumps get every sample right, and no later round's error nears 0 or 1/2."""
    y = np.repeat([1, -1, 1, -1], rng.integers(1, 3, size=4))
    return np.sort(rng.normal(size=(len(y), 1)), axis=0), y, int(rng.integers(55, 65))


def committee(rng, n, stumps, scale=1.0):
    """No value is on a threshold, and no score is near 0."""
    while True:
        X = rng.normal(size=(n, 4))
        model = [
            (rng.uniform(0.1, 1) * scale, (int(rng.integers(4)), rng.normal(0, 0.5), sign))
            for sign in signs(rng, stumps).tolist()
        ]
        score = margins(model, X, 1)[-1]
        if abs(score).min() > 1e-3 * scale and 0.3 < np.mean(score > 0) < 0.7:
            return model, X


def every_vote_counts(rng, stumps):
    """Each stump has a feature to itself and decides one row, on which the others nearly cancel."""
    half = np.resize([1.0, -1.0], stumps - 1)
    X = np.array([np.insert(half, row, rng.choice([1, -1])) for row in range(stumps)])
    model = [(rng.uniform(0.5, 0.501), (feature, 0.0, 1)) for feature in range(stumps)]
    return model, np.vstack([X, -X])


def narrow_win(rng):
    """Two stumps disagree, and their α differ by less than 0.0001."""
    alpha, gap = int(rng.integers(1, 20)) / 10, rng.uniform(1e-5, 2e-5)
    model = [(alpha + 2 * gap, (0, 0.5, 1)), (alpha + gap, (0, 0.5, -1))]
    return model, rng.permutation([[0.0], [1.0], [2.0]])


def both_ways(cases):
    """Each model, and the same with every stump facing the other way."""
    return [
        ([(alpha, (f, cut, sign * turn)) for alpha, (f, cut, sign) in model], X)
        for model, X in cases
        for turn in (1, -1)
    ]


@part("weighted_error")
def test_weights_of_wrong_samples(solution, draw):
    """The error is the total weight of the samples that are predicted wrongly."""
    cases = draw(votes, 4, n=15, wrong=4) + draw(votes, 2, n=15, wrong=13)
    cases += draw(votes, 1, n=1200, wrong=300) + draw(votes, 3, n=9, wrong=2, scale=1e-4)
    solution.weighted_error.agrees_on(cases + ALL_OR_NONE, **RELATIVE)


@part("classifier_weight")
def test_good_stumps(solution, draw):
    """The smaller the error, the larger α is. An error of 1/2 gives α = 0."""
    cases = draw(error_rate, 10, low=0.05, high=0.45) + draw(error_rate, 2, low=0.011, high=0.015)
    solution.classifier_weight.agrees_on(
        [*cases, *draw(error_rate, 2, low=0.495, high=0.499), (0.5,)]
    )


@part("classifier_weight", corner="negative alpha")
def test_worse_than_guessing(solution, draw):
    """An error above 1/2 gives a negative α."""
    cases = draw(error_rate, 10, low=0.55, high=0.9) + draw(error_rate, 1, low=0.9992, high=0.9998)
    solution.classifier_weight.agrees_on(cases)


@part("classifier_weight", corner=True)
def test_tiny_errors(solution, draw):
    """A tiny error above 0 is used as it is."""
    # Loose enough for a solution that adds 1e-10 to every error.
    cases = draw(error_rate, 2, low=1e-5, high=5e-5) + draw(error_rate, 2, low=4e-9, high=6e-9)
    solution.classifier_weight.agrees_on(cases, rel=2e-3)


@part("update_weights")
def test_updates(solution, draw):
    """Wrong samples gain weight, right ones lose it, and the total stays 1."""
    cases = draw(votes_and_alpha, 4, n=12, wrong=4, low=0.1, high=1.5)
    cases += draw(votes_and_alpha, 1, n=1200, wrong=300, low=0.1, high=1.5)
    cases += draw(votes_and_alpha, 2, n=12, wrong=4, low=5.5, high=6.5)
    solution.update_weights.agrees_on(cases, **RELATIVE)


@part("update_weights", corner="negative alpha")
def test_negative_alpha(solution, draw):
    """A negative α moves weight to the samples that are right."""
    cases = draw(votes_and_alpha, 4, n=120, wrong=40, low=-1.5, high=-0.5)
    solution.update_weights.agrees_on(cases, **RELATIVE)


@part("best_stump")
def test_one_feature(solution, reference, draw):
    """On one feature, the stump has the threshold and sign of least weighted error."""
    [(X, y, weights)] = draw(planted, 1, n=140, d=1, feature=0, below=113, lead=0.002)
    solution.best_stump.satisfies([*cuts(draw, 1), (X, y, weights)], has_least_error(reference))


@part("best_stump")
def test_several_features(solution, reference, draw):
    """The stump uses whichever feature gives the least weighted error."""
    cases = cuts(draw, 3) + list(draw(planted, 1, n=10, d=12, feature=11, below=5))
    solution.best_stump.satisfies(cases, has_least_error(reference))


@part("best_stump", convention=True)
def test_midway(solution, draw):
    """The threshold lies midway between two neighbouring values."""
    solution.best_stump.satisfies(draw(planted, 8, n=6, d=1, feature=0, below=3), is_midway)


@part("best_stump", corner=True)
def test_repeated_values(solution, reference, draw):
    """Equal values stay on the same side, and a constant feature is never used."""
    cases = from_every_side(draw(repeated_value, 1) + draw(few_values, 2))
    cases += [(X[:, ::step], y, w) for X, y, w in draw(constant_feature, 1) for step in (1, -1)]
    solution.best_stump.satisfies(cases, is_a_best_cut(reference))


@part("best_stump", corner=True)
def test_no_stump_beats_guessing(solution, reference, draw):
    """A stump is returned even when none does better than guessing."""
    solution.best_stump.satisfies(draw(exclusive_or, 2), has_least_error(reference))


@part("fit")
def test_first_round(solution, draw):
    """The first round gives every sample the same weight."""
    solution.fit.satisfies(draw(samples, 4, rounds=1), is_boosted)


@part("fit")
def test_later_rounds(solution, draw):
    """Each round has the best stump for its weights, and the α for that stump's error."""
    solution.fit.satisfies(draw(samples, 3, rounds=4) + draw(points_of_a_disc, 1), is_boosted)


@part("fit", convention=True)
def test_every_round_is_run(solution, draw):
    """Every round is run, even after the ensemble is right on all the samples."""
    [(X, y, rounds)] = draw(soon_learnt, 1)
    assert len(solution.fit(X, y, rounds)) == rounds


@part("predict")
def test_weighted_votes(solution, draw):
    """Each stump's vote counts in proportion to its α."""
    cases = draw(committee, 3, n=40, stumps=7) + draw(committee, 1, n=150, stumps=9, scale=8)
    solution.predict.agrees_on(cases + draw(every_vote_counts, 1, stumps=27) + draw(narrow_win, 1))


@part("predict", convention=True)
def test_on_the_threshold(solution, draw):
    """A value equal to the threshold does not count as below it."""
    solution.predict.agrees_on(both_ways(draw(ensemble, 6, offset=0)))


@part("predict", corner="negative alpha")
def test_contrary_stump(solution, draw):
    """A negative α reverses the vote of its stump."""
    solution.predict.agrees_on(both_ways(draw(ensemble, 6, sign=-1)))
