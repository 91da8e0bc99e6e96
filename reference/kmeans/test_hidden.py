import numpy as np

from exercises.kmeans.test_public import clustered, curve, on_a_grid, restarts, seeding, start
from grader.testing import part


def hidden_clusters(rng, reference):
    """Points and draws on which the elbow finds the true number of clusters, which goes last."""
    while True:
        count = int(rng.integers(3, 6))
        X, draws = restarts(rng, reference, sizes=[30] * count, most=6, tries=2)
        costs = reference.cost_curve(X, draws)
        falls = -np.diff(costs)
        if falls.min() > 0.1:
            ratios = falls[:-1] / falls[1:]
            if ratios[count - 2] > 1.1 * np.delete(ratios, count - 2).max():
                return X, draws, count


@part("assign")
def test_fresh_assignments(solution, draw):
    """Fresh assignments and costs, with ties."""
    cases = draw(on_a_grid, 6, n=30, k=4, d=3)
    solution.assign.agrees_on(cases)
    solution.cost.agrees_on(cases)


@part("update_centres")
def test_fresh_means(solution, draw):
    """Fresh clusters, some of them empty."""
    solution.update_centres.agrees_on(draw(clustered, 12, n=8, k=5, d=3), abs=1e-5)


@part("kmeans")
def test_fresh_starts(solution, reference, draw):
    """Fresh starts, on up to 200 points."""
    cases = draw(start, 4, reference=reference, n=20, k=4, d=3)
    solution.kmeans.agrees_on(cases + draw(start, 1, reference=reference, n=200, k=5), abs=1e-5)


@part("kmeans_plus_plus")
def test_fresh_seeding(solution, reference, draw):
    """Fresh probabilities and draws."""
    solution.seed_probabilities.agrees_on(draw(on_a_grid, 5, n=12))
    solution.kmeans_plus_plus.agrees_on(draw(seeding, 6, reference=reference, n=25, k=5))


@part("k_median")
def test_fresh_medians(solution, draw):
    """Fresh Manhattan costs and starts."""
    cases = draw(on_a_grid, 6, n=40, k=4, d=3, side=20)
    solution.manhattan_cost.agrees_on(cases)
    solution.k_median.agrees_on(cases)


@part("elbow")
def test_fresh_curves(solution, reference, draw):
    """Fresh falling curves, and small clusters with restarts."""
    solution.elbow.agrees_on(draw(curve, 30))
    cases = draw(restarts, 2, reference=reference, sizes=(6, 6), tries=3)
    solution.cost_curve.agrees_on(cases, abs=1e-4)


@part("elbow")
def test_counts_the_clusters(solution, reference, draw):
    """On about 120 points, the cost curve's elbow is at the true number of clusters."""
    [(X, draws, count)] = draw(hidden_clusters, 1, reference=reference)
    costs = solution.cost_curve(X, draws)
    assert costs == reference.cost_curve(X, draws)
    assert solution.elbow(costs) == count
