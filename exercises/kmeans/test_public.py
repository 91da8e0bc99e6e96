import numpy as np

from exercises.shared.integers import holds_integers
from exercises.shared.learning import line, whole
from grader.testing import part


def plane(*points):
    return np.array(points, dtype=float)


X = plane((0, 0), (0, 1), (4, 0), (4, 1))
STUCK = plane((2, 0), (2, 1))
BEST = plane((0, 0.5), (4, 0.5))
OUTLIER = line(0, 0, 0, 10)

# In no round of these runs is a point tied or a cluster empty.
RUNS = [
    (line(0, 2, 4, 10, 14), line(0, 3)),
    (line(-10, -6, -1, 0, 2, 8), line(0, 2, 8)),
    (line(1, 3, 6, 20), line(3, 1)),
    (plane((0, 0), (1, 2), (3, 1), (8, 4), (9, 6)), plane((0, 0), (1, 2))),
    (plane((0, 0), (3, 3), (5, 0), (4, 4)), plane((5, 0), (3, 3))),
]
# Here every cluster also has an odd number of points.
MEDIAN_RUNS = [
    (line(0, 2, 5, 20, 22, 30), line(0, 3)),
    (line(-9, -7, -2, 10, 11, 15), line(15, 12)),
    (plane((0, 0), (3, 3), (5, 0), (6, -1)), plane((3, 3), (5, 0))),
    (plane((1, 1), (5, 5), (1, 8), (0, 9)), plane((1, 8), (5, 5))),
    (plane((0, 0), (-2, 2), (3, 0), (4, 1)), plane((-2, 2), (3, 0))),
]


def points_and_centres(rng, n=3, k=2, d=2):
    """No two of the points are equal, and each is at different distances from the centres."""
    while True:
        X, centres = whole(rng, n, d), whole(rng, k, d)
        distances = np.sort(np.linalg.norm(X[:, None] - centres, axis=2))
        if np.diff(distances).all() and len(np.unique(X, axis=0)) == n:
            return X, centres


def tie(rng, k=3):
    """The only point is midway between two of the centres, and far from the others."""
    point, step = whole(rng, 1, 2), rng.integers(1, 4, size=2)
    return point, point + rng.permutation([step, -step, *(step + 5 + far for far in range(k - 2))])


def clustered(rng, n=4, k=2, empty=None):
    """Points, labels and old centres. Only the cluster `empty` has no points."""
    used = [label for label in range(k) if label != empty]
    return whole(rng, n, 2), rng.permutation(np.resize(used, n)), whole(rng, k, 2) + 0.5


def seeding(rng, reference):
    """No draw is near a running total."""
    while True:
        X, draws = points_and_centres(rng, n=4)[0], rng.integers(1, 10, size=3) / 10
        first, second = (reference.kmeans_plus_plus(X, draws + step) for step in (-0.01, 0.01))
        if np.array_equal(first, second):
            return X, draws


def draw_on_a_total(rng, n=4):
    return line(*rng.permutation(20)[:n]), np.array([rng.integers(1, n) / n])


def even_cluster(rng, n=4):
    return line(*rng.permutation(20)[:n]), line(0)


def tied_medians(rng):
    """Only the first round has a tie, and both clusters are odd if the lower index wins it."""
    step, shift = rng.integers(1, 4) * rng.choice([1, -1]), rng.integers(-5, 6)
    return line(-2, -1, 0, 2) * step + shift, line(-2, 2) * step + shift


def with_a_far_centre(rng):
    return line(*rng.permutation(9)[:3]), rng.permutation(line(0, rng.integers(30, 40)))


def curve(rng, length):
    """Whole costs, whose falls shrink by factors that all differ."""
    shrinks = rng.permutation([2, 3, 4, 5][: length - 2])
    return (np.cumsum([rng.integers(1, 50), *np.cumprod([1, *shrinks])])[::-1].tolist(),)


@part("assign")
def test_nearest_centre(solution, draw):
    """Each point gets the index of its nearest centre, by Euclidean distance."""
    assert solution.assign(X, STUCK) == [0, 1, 0, 1]
    solution.assign.agrees_on([RUNS[-1], MEDIAN_RUNS[2], *draw(points_and_centres, 6, k=3)])


@part("assign", convention="ties")
def test_ties(solution, draw):
    """A point midway between two centres goes to the lower index."""
    solution.assign.agrees_on(draw(tie, 6, k=4))


@part("assign", convention=True)
def test_integer_labels(solution):
    """The labels are integers, not floats."""
    solution.assign.satisfies([(X, STUCK), (X, BEST)], holds_integers)


@part("cost")
def test_worked_costs(solution):
    """The handout's centres have costs of 16, 1, 75 and 100."""
    assert solution.cost(X, STUCK) == 16
    assert solution.cost(X, BEST) == 1
    assert solution.cost(OUTLIER, line(2.5)) == 75
    assert solution.cost(OUTLIER, line(0)) == 100


@part("cost")
def test_squared_distances(solution, draw):
    """The cost adds up each point's squared distance to its nearest centre."""
    solution.cost.agrees_on([*draw(points_and_centres, 5), (line(0, 1), line(1 / 3))])


@part("update_centres")
def test_means(solution, draw):
    """Each centre moves to the mean of its own points."""
    assert solution.update_centres(X, np.array([0, 0, 1, 1]), STUCK) == BEST
    solution.update_centres.agrees_on(draw(clustered, 3) + draw(clustered, 3, n=5))


@part("update_centres", corner="empty cluster")
def test_empty_cluster(solution, draw):
    """An empty cluster keeps its centre."""
    cases = [case for empty in range(3) for case in draw(clustered, 1, n=2, k=3, empty=empty)]
    solution.update_centres.agrees_on(cases)


@part("kmeans")
def test_worked_runs(solution):
    """In the worked example, one start is a local optimum and the other finds the best centres."""
    assert solution.kmeans(X, X[[0, 2]]) == BEST
    assert solution.kmeans(X, STUCK) == STUCK


@part("kmeans")
def test_rounds(solution):
    """The two steps repeat until no centre moves."""
    solution.kmeans.agrees_on([*RUNS, (OUTLIER, line(0))])


@part("seed_probabilities")
def test_worked_chances(solution):
    """After the worked example's first centre, the probabilities are 0, 1/34, 16/34 and 17/34."""
    assert solution.seed_probabilities(X, X[:1]) == [0, 1 / 34, 16 / 34, 17 / 34]


@part("seed_probabilities")
def test_chances(solution, draw):
    """A point's probability is proportional to its squared distance from the nearest centre."""
    solution.seed_probabilities.agrees_on(draw(points_and_centres, 6))


@part("kmeans_plus_plus")
def test_worked_seeding(solution):
    """In the worked example, the draws 0.1 and 0.3 pick (0,0) and then (4,0)."""
    assert solution.kmeans_plus_plus(X, np.array([0.1, 0.3])) == [[0, 0], [4, 0]]


@part("kmeans_plus_plus")
def test_later_draws(solution, reference, draw):
    """Each later draw picks a point by its distance from all the centres so far."""
    solution.kmeans_plus_plus.agrees_on(draw(seeding, 10, reference=reference))


@part("kmeans_plus_plus", convention=True)
def test_draw_on_a_total(solution, draw):
    """A point is not picked if its cumulative probability only equals the draw."""
    solution.kmeans_plus_plus.agrees_on(draw(draw_on_a_total, 4))


@part("manhattan_cost")
def test_manhattan_distances(solution, draw):
    """The cost adds up each point's Manhattan distance to its Manhattan-nearest centre."""
    assert solution.manhattan_cost(OUTLIER, line(2.5)) == 15
    assert solution.manhattan_cost(OUTLIER, line(0)) == 10
    solution.manhattan_cost.agrees_on([*draw(points_and_centres, 3), *MEDIAN_RUNS[2:]])


@part("k_median")
def test_worked_medians(solution):
    """The handout's clusters have the centres 0 and (2,1)."""
    assert solution.k_median(OUTLIER, line(10)) == [[0]]
    assert solution.k_median(plane((1, 1), (2, 3), (2, 0)), X[:1]) == [[2, 1]]


@part("k_median")
def test_median_rounds(solution):
    """Points go to the nearest centre by Manhattan distance, until no centre moves."""
    solution.k_median.agrees_on(MEDIAN_RUNS)


@part("k_median", convention=True)
def test_even_cluster(solution, draw):
    """The median of an even count is midway between the two middle values."""
    solution.k_median.agrees_on(draw(even_cluster, 4))


@part("k_median", convention="ties")
def test_median_ties(solution, draw):
    """In k-median, a point midway between two centres goes to the lower index."""
    solution.k_median.agrees_on(draw(tied_medians, 3))


@part("k_median", corner="empty cluster")
def test_empty_median(solution, draw):
    """In k-median, an empty cluster keeps its centre."""
    solution.k_median.agrees_on(draw(with_a_far_centre, 3))


@part("cost_curve")
def test_one_restart(solution):
    """J(k) is the final cost of k-means, started from k-means++ with the first k draws."""
    cases = [(X, np.array([[0.1, 0.3]])), (line(0, 2, 9, 13), np.array([[0.1, 0.9, 0.1]]))]
    solution.cost_curve.agrees_on(cases)


@part("cost_curve")
def test_best_restart(solution):
    """J(k) is the least cost over the restarts."""
    draws = np.array([[0.1, 0.01], [0.1, 0.3]])
    cases = [(X, draws), (X, draws[::-1]), (2 * X, draws), (3 * X, draws[[0, 1, 0]])]
    solution.cost_curve.agrees_on(cases)


@part("elbow")
def test_elbows(solution, draw):
    """The elbow is the k with the largest ratio of its fall in cost to the next fall."""
    cases = [([100, 50, 10, 8, 7],), ([9, 3, 1],), *draw(curve, 12, length=5)]
    solution.elbow.agrees_on(cases)
