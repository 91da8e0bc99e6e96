import numpy as np

from exercises.shared.integers import holds_integers
from grader.testing import close_to, part

X = np.arange(10.0).reshape(10, 1)
Y = np.array([1, 1, 1, -1, -1, -1, 1, 1, 1, -1])
GROUPS = [3, 3, 3, 1]
WEIGHTS = [
    np.repeat(weights, GROUPS)
    for weights in (
        [1 / 10] * 4,
        [1 / 14, 1 / 14, 1 / 6, 1 / 14],
        [1 / 22, 1 / 6, 7 / 66, 1 / 22],
        [1 / 8, 11 / 108, 7 / 108, 1 / 8],
    )
]
VOTES = [np.repeat(votes, GROUPS) for votes in ([1, -1, -1, -1], [1, 1, 1, -1], [-1, -1, 1, 1])]
ALL_OR_NONE = [(np.full(2, 0.5), Y[2:4], sign * Y[2:4]) for sign in (1, -1)]
ERRORS = [3 / 10, 3 / 14, 2 / 11]
ALPHAS = [0.42364893019360184, 0.6496414920651304, 0.7520386983881371]
MODEL = list(zip(ALPHAS, [(0, 2.5, 1), (0, 8.5, 1), (0, 5.5, -1)], strict=True))


def signs(rng, n):
    return rng.permutation([1, -1, *rng.choice([1, -1], n - 2)])


def tenths(rng, n):
    return (1 + rng.multinomial(10 - n, rng.dirichlet(np.ones(n)))) / 10


def votes(rng):
    """Some votes are right and some wrong."""
    y = signs(rng, 3)
    return tenths(rng, 3), y, y * signs(rng, 3)


def votes_and_alpha(rng, sign=1):
    return *votes(rng), sign * int(rng.integers(1, 15)) / 10


def distinct_values(rng, n, d):
    return np.column_stack([rng.permutation(9)[:n] - 3.0 for _ in range(d)])


def error_of_a_constant(y, weights):
    return min(weights @ (y == 1), weights @ (y == -1))


def weighted_samples(rng, reference, d):
    """The best stump does better than giving every sample the same label."""
    while True:
        X, y, weights = distinct_values(rng, 4, d), signs(rng, 4), tenths(rng, 4)
        error = weights @ (stump_votes(reference.best_stump(X, y, weights), X) != y)
        if error < error_of_a_constant(y, weights) - 0.01:
            return X, y, weights


def repeated_value(rng):
    """The labels change between two equal values, where no threshold can lie."""
    X = np.cumsum(rng.integers(1, 4, size=3))[[0, 1, 1, 2], None].astype(float)
    return X, np.array([1, 1, -1, -1]) * rng.choice([1, -1]), np.array([0.3, 0.3, 0.2, 0.2])


def constant_feature(rng):
    """Giving every sample the same label would do better than any stump."""
    X = rng.permutation([np.ones(3), np.cumsum(rng.integers(1, 4, size=3))]).T
    return X, np.array([1, -1, 1]) * rng.choice([1, -1]), np.array([0.4, 0.1, 0.5])


def exclusive_or(rng):
    """Every stump errs by exactly 1/2."""
    corners = rng.permutation([[0, 0], [0, 1], [1, 0], [1, 1]])
    y = np.where(corners[:, 0] == corners[:, 1], -1, 1)
    return corners + rng.integers(-5, 6, size=2) / 2, y, np.full(4, 1 / 4)


def without_ties(rng, reference, rounds):
    """Each round has one best stump, which beats a constant, and still has a wrong sample."""
    while True:
        X, y = distinct_values(rng, 7, 2), signs(rng, 7)
        model = reference.fit(X, y, rounds)
        mirrored = [(1 - f, -t, -s) for _, (f, t, s) in reference.fit(-X[:, ::-1], y, rounds)]
        if model[0][0] > 5 or [tuple(stump) for _, stump in model] != mirrored:
            continue
        losses = np.exp(-margins(model, X, y))
        before = zip(model, [np.ones(7), *losses], strict=False)
        if (losses[:-1].max(axis=1) > 1).all() and all(
            error_of_a_constant(y, loss / loss.sum()) > 1 / (1 + np.exp(2 * alpha)) + 0.01
            for (alpha, _), loss in before
        ):
            return X, y, rounds


def ensemble(rng, offset=0.5, sign=1):
    """The first stump outweighs the other two. With no offset, a value lies on its threshold."""
    X = distinct_values(rng, 3, 2)
    feature, facing = int(rng.integers(2)), int(rng.choice([1, -1]))
    heavy = (feature, float(np.median(X[:, feature])) + offset, facing)
    light = [(1 - feature, int(rng.integers(-3, 5)) + 0.5, -facing) for _ in range(2)]
    return list(zip([sign * 0.9, 0.3, 0.2], [heavy, *light], strict=True)), X


def stump_votes(stump, X):
    """What a stump predicts, once it is seen to be well formed."""
    feature, threshold, sign = stump
    assert feature in range(X.shape[1]), "The feature must be the index of a column of X."
    assert sign in (1, -1), "The sign must be +1 or -1."
    return np.where(X[:, int(feature)] < threshold, sign, -sign)


def margins(model, X, y):
    """y·f(x) for each sample, after each round."""
    return y * np.cumsum([alpha * stump_votes(stump, X) for alpha, stump in model], axis=0)


def has_least_error(reference):
    def check(stump, X, y, weights):
        error, least = (
            weights @ (stump_votes(choice, X) != y)
            for choice in (stump, reference.best_stump(X, y, weights))
        )
        assert error == close_to(least), "the weighted error of your stump, and the least possible"

    return check


def is_midway(stump, X, _y, _weights):
    feature, threshold, _ = stump
    values = np.unique(X[:, int(feature)])
    assert len(values) > 1, "Your stump uses a constant feature."
    above = np.clip(np.searchsorted(values, threshold), 1, len(values) - 1)
    assert threshold == close_to(values[above - 1 : above + 1].mean(), abs=1e-5), (
        "your threshold, and the point midway between the values beside it"
    )


def is_a_best_cut(reference):
    def check(stump, X, y, weights):
        assert len(set(stump_votes(stump, X))) == 2, "Your threshold has every value on one side."
        has_least_error(reference)(stump, X, y, weights)

    return check


@part("weighted_error")
def test_weights_of_wrong_samples(solution, draw):
    """The error is the total weight of the samples that are predicted wrongly."""
    thirds = np.full(3, 1 / 3), np.array([1, 1, -1]), np.array([1, -1, -1])
    solution.weighted_error.agrees_on([*draw(votes, 6), thirds, *ALL_OR_NONE])


@part("weighted_error")
def test_worked_errors(solution):
    """The worked example's stumps have errors of 3/10, 3/14 and 2/11."""
    for weights, predictions, error in zip(WEIGHTS, VOTES, ERRORS, strict=False):
        assert solution.weighted_error(weights, Y, predictions) == error


@part("classifier_weight")
def test_worked_alphas(solution):
    """The worked example's α: 0.4236, 0.6496 and 0.7520."""
    for error, alpha in zip(ERRORS, ALPHAS, strict=True):
        assert solution.classifier_weight(error) == alpha


@part("classifier_weight")
def test_good_stumps(solution):
    """The smaller the error, the larger α is. An error of 1/2 gives α = 0."""
    solution.classifier_weight.agrees_on([(0.1,), (0.2,), (0.4,), (0.49,), (0.5,), (0.01,)])


@part("classifier_weight", corner="negative alpha")
def test_worse_than_guessing(solution):
    """An error above 1/2 gives a negative α."""
    solution.classifier_weight.agrees_on([(0.6,), (0.8,), (0.9,)])


@part("classifier_weight", corner=True)
def test_tiny_errors(solution):
    """A tiny error above 0 is used as it is."""
    solution.classifier_weight.agrees_on([(1e-4,), (1e-6,), (5e-9,)], rel=2e-3)


@part("update_weights")
def test_updates(solution, draw):
    """Wrong samples gain weight, right ones lose it, and the total stays 1."""
    solution.update_weights.agrees_on(draw(votes_and_alpha, 6))


@part("update_weights")
def test_worked_weights(solution):
    """Each round of the worked example gives the weights in the handout's table."""
    for m in range(3):
        assert solution.update_weights(WEIGHTS[m], Y, VOTES[m], ALPHAS[m]) == WEIGHTS[m + 1]


@part("update_weights", corner="negative alpha")
def test_negative_alpha(solution, draw):
    """A negative α moves weight to the samples that are right."""
    solution.update_weights.agrees_on(draw(votes_and_alpha, 3, sign=-1))


@part("best_stump")
def test_one_feature(solution, reference, draw):
    """On one feature, the stump has the threshold and sign of least weighted error."""
    cases = draw(weighted_samples, 14, reference=reference, d=1) + [(X, Y, w) for w in WEIGHTS[:3]]
    solution.best_stump.satisfies(cases, has_least_error(reference))


@part("best_stump")
def test_several_features(solution, reference, draw):
    """The stump uses whichever feature gives the least weighted error."""
    cases = draw(weighted_samples, 10, reference=reference, d=2)
    solution.best_stump.satisfies(cases, has_least_error(reference))


@part("best_stump", convention=True)
def test_midway(solution, reference, draw):
    """The threshold lies midway between two neighbouring values."""
    solution.best_stump.satisfies(draw(weighted_samples, 5, reference=reference, d=1), is_midway)


@part("best_stump", corner=True)
def test_repeated_values(solution, reference, draw):
    """Equal values stay on the same side, and a constant feature is never used."""
    cases = draw(repeated_value, 3) + draw(constant_feature, 3)
    solution.best_stump.satisfies(cases, is_a_best_cut(reference))


@part("best_stump", corner=True)
def test_no_stump_beats_guessing(solution, reference, draw):
    """A stump is returned even when none does better than guessing."""
    solution.best_stump.satisfies(draw(exclusive_or, 3), has_least_error(reference))


@part("best_stump", convention=True)
def test_integer_feature(solution):
    """The stump's feature is an integer, not a float."""
    feature, _, _ = solution.best_stump(X, Y, WEIGHTS[0])
    holds_integers(feature)


@part("fit")
def test_worked_model(solution):
    """Three rounds on the worked example leave 3, 3 and then 0 samples wrong."""
    model = solution.fit(X, Y, 3)
    assert [alpha for alpha, _ in model] == ALPHAS, "the α of each round"
    assert (margins(model, X, Y) < 0).sum(axis=1) == [3, 3, 0], "the samples wrong after each round"


@part("fit")
def test_rounds(solution, reference, draw):
    """Each round has the best stump for its weights, and the α for that stump's error."""

    def check(model, X, y, rounds):
        assert len(model) == rounds, "the number of rounds in your model"
        pairs = zip(model, reference.fit(X, y, rounds), strict=True)
        for number, ((alpha, stump), (right_alpha, best)) in enumerate(pairs, start=1):
            assert stump_votes(stump, X) == stump_votes(best, X), (
                f"what the stump of round {number} predicts"
            )
            assert alpha == close_to(right_alpha, abs=1e-5), f"the α of round {number}"

    cases = draw(without_ties, 1, reference=reference, rounds=1)
    solution.fit.satisfies(cases + draw(without_ties, 4, reference=reference, rounds=3), check)


@part("fit", convention=True)
def test_every_round_is_run(solution):
    """Every round is run, even after the ensemble is right on all the samples."""

    def check(model, _X, _y, rounds):
        assert len(model) == rounds, "the number of rounds in your model"

    solution.fit.satisfies([(X, Y, 4), (X, Y, 5), (X[2:7], Y[2:7] * [1, 1, -1, 1, -1], 12)], check)


@part("predict")
def test_weighted_votes(solution, draw):
    """Each stump's vote counts in proportion to its α."""
    outvoted = [(0.5, (0, 0.5, 1)), (0.4, (0, 2.5, 1)), (0.3, (0, 1.5, 1))], X[:4]
    solution.predict.agrees_on([*draw(ensemble, 8), outvoted])


@part("predict")
def test_worked_predictions(solution):
    """The worked example's ensemble is right on every sample after its third round."""
    for rounds, expected in enumerate([VOTES[0], VOTES[1], Y], start=1):
        assert solution.predict(MODEL[:rounds], X) == expected


@part("predict", convention=True)
def test_on_the_threshold(solution, draw):
    """A value equal to the threshold does not count as below it."""
    solution.predict.agrees_on(draw(ensemble, 4, offset=0))


@part("predict", corner="negative alpha")
def test_contrary_stump(solution, draw):
    """A negative α reverses the vote of its stump."""
    solution.predict.agrees_on(draw(ensemble, 4, sign=-1))
