import numpy as np

from exercises.shared.datasets import blobs, scatter
from exercises.shared.learning import is_steady
from grader.testing import part

X = np.array([[0.0, 0], [0, 1], [4, 0], [4, 1]])
STUCK = np.array([[2.0, 0], [2, 1]])
BEST = np.array([[0, 0.5], [4, 0.5]])
OUTLIER = np.array([[0.0], [0], [0], [10]])


def on_a_grid(rng, n=6, k=3, d=2, side=6):
    """Points and centres with whole coordinates, so that ties are exact."""
    while True:
        X, centres = (rng.integers(side, size=(count, d)).astype(float) for count in (n, k))
        if len(np.unique(X, axis=0)) > k:
            return X, centres


def clustered(rng, n=5, k=3, d=2):
    """Points, labels and old centres. Half of the draws leave a cluster empty."""
    used = rng.permutation(k)[: k - rng.integers(2)]
    return scatter(rng, n, d), rng.choice(used, n), scatter(rng, k, d)


def start(rng, reference, n=8, k=3, d=2):
    while True:
        X, centres = scatter(rng, n, d), scatter(rng, k, d)
        if is_steady(rng, lambda X, centres=centres: reference.kmeans(X, centres), X):
            return X, centres


def uniform_draws(rng, *shape):
    """The last digit keeps a draw off every multiple of 1/n."""
    return (10 * rng.integers(100, size=shape) + 7) / 1000


def seeding(rng, reference, n=6, k=3):
    while True:
        X, draws = scatter(rng, n, 2), uniform_draws(rng, k)
        if is_steady(rng, lambda X, draws=draws: reference.kmeans_plus_plus(X, draws), X):
            return X, draws


def restarts(rng, reference, sizes=(3, 3, 2), most=4, tries=2):
    while True:
        X, draws = blobs(rng, list(sizes), apart=6)[0], uniform_draws(rng, tries, most)
        if is_steady(rng, lambda X, draws=draws: np.log(reference.cost_curve(X, draws)), X):
            return X, draws


def curve(rng):
    """Costs whose falls shrink by factors that all differ."""
    shrinks = rng.choice([1.1, 1.3, 1.6, 2, 3, 5], size=rng.integers(1, 7), replace=False)
    falls = rng.uniform(2, 9) * np.cumprod([1, *shrinks])
    return (np.cumsum([rng.uniform(5, 50), *falls])[::-1].round(2).tolist(),)


@part("assign")
def test_assignments(solution, draw):
    """The worked example, a tie, and random points."""
    assert solution.assign(X, STUCK) == [0, 1, 0, 1]
    solution.assign.agrees_on([(STUCK, BEST), *draw(on_a_grid, 6)])


@part("assign")
def test_costs(solution, draw):
    """The handout's costs of 16, 1, 75 and 100, then random points."""
    assert solution.cost(X, STUCK) == 16
    assert solution.cost(X, BEST) == 1
    assert solution.cost(OUTLIER, np.array([[2.5]])) == 75
    assert solution.cost(OUTLIER, np.array([[0.0]])) == 100
    solution.cost.agrees_on(draw(on_a_grid, 4))


@part("update_centres")
def test_means(solution, draw):
    """The worked example, then random clusters, some of them empty."""
    assert solution.update_centres(X, np.array([0, 0, 1, 1]), STUCK) == BEST
    solution.update_centres.agrees_on(draw(clustered, 8), abs=1e-5)


@part("kmeans")
def test_lloyd(solution, reference, draw):
    """The worked example's two starts, the mean 2.5, and random starts."""
    assert solution.kmeans(X, STUCK) == STUCK
    assert solution.kmeans(X, X[[0, 2]]) == BEST
    assert solution.kmeans(OUTLIER, OUTLIER[:1]) == [[2.5]]
    solution.kmeans.agrees_on(draw(start, 8, reference=reference), abs=1e-5)


@part("kmeans_plus_plus")
def test_seed_probabilities(solution, draw):
    """The worked example's 0, 1/34, 16/34 and 17/34, then several chosen centres."""
    assert solution.seed_probabilities(X, X[:1]) == [0, 1 / 34, 16 / 34, 17 / 34]
    solution.seed_probabilities.agrees_on(draw(on_a_grid, 4))


@part("kmeans_plus_plus")
def test_seeding(solution, reference, draw):
    """The worked example's draws, then random ones."""
    assert solution.kmeans_plus_plus(X, np.array([0.1, 0.3])) == [[0, 0], [4, 0]]
    solution.kmeans_plus_plus.agrees_on(draw(seeding, 6, reference=reference))


@part("k_median")
def test_manhattan_costs(solution, draw):
    """The handout's plain costs of 15 and 10, then random points."""
    assert solution.manhattan_cost(OUTLIER, np.array([[2.5]])) == 15
    assert solution.manhattan_cost(OUTLIER, np.array([[0.0]])) == 10
    solution.manhattan_cost.agrees_on(draw(on_a_grid, 4))


@part("k_median")
def test_medians(solution, draw):
    """The handout's medians 0 and (2,1), then random starts."""
    assert solution.k_median(OUTLIER, OUTLIER[3:]) == [[0]]
    assert solution.k_median(np.array([[1.0, 1], [2, 3], [2, 0]]), X[:1]) == [[2, 1]]
    solution.k_median.agrees_on(draw(on_a_grid, 10, n=9, side=10))


@part("elbow")
def test_cost_curves(solution, reference, draw):
    """Small clusters, with two restarts for each k."""
    solution.cost_curve.agrees_on(draw(restarts, 4, reference=reference), abs=1e-4)


@part("elbow")
def test_elbows(solution, draw):
    """Random falling curves."""
    solution.elbow.agrees_on([([100, 50, 10, 8, 7],), *draw(curve, 8)])
