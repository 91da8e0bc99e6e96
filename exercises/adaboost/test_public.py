import numpy as np

from exercises.shared.datasets import scatter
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
ERRORS = [3 / 10, 3 / 14, 2 / 11]
ALPHAS = [0.42364893019360184, 0.6496414920651304, 0.7520386983881371]
MODEL = list(zip(ALPHAS, [(0, 2.5, 1), (0, 8.5, 1), (0, 5.5, -1)], strict=True))


def signs(rng, n):
    return rng.permutation([1, -1, *rng.choice([1, -1], n - 2)])


def shares(rng, n):
    return (1 + rng.multinomial(1000 - n, rng.dirichlet(np.ones(n)))) / 1000


def votes(rng, n=5):
    return shares(rng, n), signs(rng, n), signs(rng, n)


def error_rate(rng):
    return (int(rng.integers(5, 900)) / 1000,)


def votes_and_alpha(rng, n=5):
    return *votes(rng, n), round(rng.uniform(0.1, 1.5), 2)


def votes_and_negative_alpha(rng, n=5):
    """Some votes are right and some wrong, or else α would make no difference."""
    y = signs(rng, n)
    return shares(rng, n), y, y * signs(rng, n), -round(rng.uniform(0.1, 1.5), 2)


def exclusive_or(rng):
    """Every stump errs by exactly 1/2."""
    corners = rng.permutation([[0, 0], [0, 1], [1, 0], [1, 1]])
    y = np.where(corners[:, 0] == corners[:, 1], -1, 1)
    return corners + rng.integers(-5, 6, size=2) / 2, y, np.full(4, 1 / 4)


def weighted_samples(rng, n=6, d=2):
    """Samples with repeated values, and in half the draws a constant feature."""
    while True:
        X = rng.choice(scatter(rng, n), size=(n, d))
        if d > 1 and rng.random() < 0.5:
            X[:, rng.integers(d)] = 1.0
        if np.ptp(X, axis=0).any():
            return X, signs(rng, n), shares(rng, n)


def without_ties(rng, reference, rounds):
    """A problem with one best stump in each round: seen in a mirror, it has the same answer."""
    while True:
        X, y = scatter(rng, 9, 2), signs(rng, 9)
        model = reference.fit(X, y, rounds)
        mirrored = [(1 - f, -t, -s) for _, (f, t, s) in reference.fit(-X[:, ::-1], y, rounds)]
        if model[0][0] < 5 and [tuple(stump) for _, stump in model] == mirrored:
            return X, y, rounds


def ensemble(rng, n=5, stumps=3):
    """Some values lie exactly on a threshold. No choice of votes brings the score to 0."""
    X = rng.integers(0, 6, size=(n, 2)) / 2
    hundredths = 2 * rng.integers(5, 60, size=stumps) + (np.arange(stumps) == 0)
    return [
        (int(h) / 100, (int(rng.integers(2)), int(rng.integers(1, 5)) / 2, int(signs(rng, 2)[0])))
        for h in hundredths
    ], X


def contrary_ensemble(rng):
    """The heaviest vote has a negative α."""
    model, X = ensemble(rng)
    (alpha, stump), *rest = sorted(model, reverse=True)
    return [(-alpha, stump), *rest], X


def stump_votes(stump, X):
    """What a stump predicts, once it is seen to be well formed."""
    feature, threshold, sign = stump
    assert feature in range(X.shape[1]), "The feature must be the index of a column of X."
    assert sign in (1, -1), "The sign must be +1 or -1."
    column = X[:, int(feature)]
    below, above = column[column < threshold], column[column >= threshold]
    assert min(len(below), len(above)) > 0, "The threshold must have values on both sides."
    midway = bool(abs(threshold - (below.max() + above.min()) / 2) < 1e-5)
    assert midway, "The threshold must lie midway between two neighbouring values."
    return np.where(column < threshold, sign, -sign)


def has_least_error(reference):
    def check(stump, X, y, weights):
        error, least = (
            weights @ (stump_votes(choice, X) != y)
            for choice in (stump, reference.best_stump(X, y, weights))
        )
        assert error == close_to(least, abs=1e-5), "Another stump has a smaller weighted error."

    return check


@part("weighted_error")
def test_worked_errors(solution):
    """The worked example's errors: 3/10, 3/14 and 2/11."""
    for weights, predictions, error in zip(WEIGHTS, VOTES, ERRORS, strict=False):
        assert solution.weighted_error(weights, Y, predictions) == error


@part("weighted_error")
def test_random_errors(solution, draw):
    """Random weights and predictions, all right and all wrong."""
    solution.weighted_error.agrees_on([*draw(votes, 6), (WEIGHTS[0], Y, Y), (WEIGHTS[0], Y, -Y)])


@part("classifier_weight")
def test_worked_alphas(solution):
    """The worked example's α: 0.4236, 0.6496 and 0.7520."""
    for error, alpha in zip(ERRORS, ALPHAS, strict=True):
        assert solution.classifier_weight(error) == alpha


@part("classifier_weight")
def test_guessing(solution, draw):
    """An error of 1/2 gives α = 0, and α = 1/2 takes an error of 0.2689. Then random errors."""
    assert solution.classifier_weight(0.5) == 0
    assert solution.classifier_weight(0.2689414213699951) == 0.5
    solution.classifier_weight.agrees_on([*draw(error_rate, 5), (0.8,)])


@part("update_weights")
def test_worked_weights(solution):
    """The worked example's weights after each round."""
    for m in range(3):
        assert solution.update_weights(WEIGHTS[m], Y, VOTES[m], ALPHAS[m]) == WEIGHTS[m + 1]


@part("update_weights")
def test_random_updates(solution, draw):
    """Random weights, predictions and α of either sign."""
    solution.update_weights.agrees_on(draw(votes_and_alpha, 6) + draw(votes_and_negative_alpha, 2))


@part("best_stump")
def test_worked_stumps(solution, reference):
    """The worked example's three rounds. In the first, 2.5 and 8.5 are both right."""
    solution.best_stump.satisfies([(X, Y, w) for w in WEIGHTS[:3]], has_least_error(reference))


@part("best_stump")
def test_random_stumps(solution, reference, draw):
    """Unsorted rows, several features, repeated values and constant features."""
    solution.best_stump.satisfies(draw(weighted_samples, 16), has_least_error(reference))


@part("best_stump")
def test_no_stump_beats_guessing(solution, reference, draw):
    """On exclusive or, every stump has an error of 1/2, so any of them is right."""
    solution.best_stump.satisfies(draw(exclusive_or, 1), has_least_error(reference))


@part("fit")
def test_worked_model(solution):
    """Three rounds on the worked example: no errors left, and an exponential loss of 0.5802."""
    model = solution.fit(X, Y, 3)
    assert [alpha for alpha, _ in model] == ALPHAS, "These are the α of the three rounds."
    margins = Y * np.cumsum([alpha * stump_votes(stump, X) for alpha, stump in model], axis=0)
    assert (margins < 0).sum(axis=1) == [3, 3, 0], "These are the samples wrong after each round."
    products_of_z = np.cumprod([0.916515138991168, 0.8206518066482897, 0.7713892158398701])
    assert np.exp(-margins).mean(axis=1) == products_of_z, "This is the loss after each round."


@part("fit")
def test_random_models(solution, reference, draw):
    """Random samples on which each round has a single best stump."""
    cases = draw(without_ties, 4, reference=reference, rounds=3)
    solution.fit.agrees_on(cases + draw(without_ties, 1, reference=reference, rounds=1), abs=1e-5)


@part("fit")
def test_every_round_is_run(solution):
    """Boosting goes on after the ensemble is right on every sample."""
    assert len(solution.fit(X, Y, 6)) == 6, "The model should have one pair for each round."


@part("predict")
def test_worked_predictions(solution):
    """The worked example's ensemble after one, two and three rounds."""
    for rounds, expected in enumerate([VOTES[0], VOTES[1], Y], start=1):
        assert solution.predict(MODEL[:rounds], X) == expected


@part("predict")
def test_random_ensembles(solution, draw):
    """Random ensembles, with some values exactly on a threshold and some α negative."""
    solution.predict.agrees_on(draw(ensemble, 8) + draw(contrary_ensemble, 3))
