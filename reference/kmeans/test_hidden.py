import numpy as np

from exercises.kmeans.test_public import (
    clustered,
    draw_on_a_total,
    even_cluster,
    test_integer_labels,  # noqa: F401
    tie,
    tied_medians,
    with_a_far_centre,
)
from exercises.shared.learning import line
from grader.testing import part
from reference.kmeans import solution as lloyd

# Unrounded coordinates never tie.


def scattered(rng, n, k, d, scale=1.0):
    return rng.normal(size=(n, d)) * scale, rng.normal(size=(k, d)) * scale


def all_sizes(draw):
    cases = draw(scattered, 3, n=40, k=4, d=3) + draw(scattered, 1, n=3, k=5, d=4)
    cases += draw(scattered, 1, n=300, k=12, d=2, scale=1e5)
    return cases + draw(scattered, 2, n=30, k=3, d=2, scale=0.002)


def labelled(rng, n, k, d):
    """No cluster is empty, and their sizes differ."""
    X, centres = scattered(rng, n, k, d)
    return X, rng.permutation([*range(k), *rng.integers(1, k, size=n - k)]), centres


def moves(X, centres, median=False):
    """How many rounds move a centre. It is 0 if a round has a corner or a move too small to see."""
    distances = lloyd.manhattan_distances if median else lloyd.squared_distances
    count = 0
    while True:
        labels = distances(X, centres).argmin(axis=1)
        sizes = np.bincount(labels, minlength=len(centres))
        if not (sizes % 2 if median else sizes).all():
            return 0
        moved = lloyd.recentre(X, labels, centres, np.median if median else np.mean)
        if (moved == centres).all():
            return count
        if abs(moved - centres).max() < 0.02:
            return 0
        centres, count = moved, count + 1


def with_a_settled_cluster(X, centres):
    """Adds a far centre that never moves, on a point of its own."""
    far = np.full((1, X.shape[1]), 90.0)
    return np.vstack([X, far]), np.vstack([far, centres])


def short_run(rng):
    while True:
        X, centres = scattered(rng, 20, 3, 3, scale=2)
        others = [lloyd.k_median(X, centres), lloyd.kmeans(X, X[:3])]
        if moves(X, centres) == 3 and all(
            (end != lloyd.kmeans(X, centres)).any() for end in others
        ):
            return X, centres


def long_run(rng):
    while True:
        X = rng.uniform(0, 30, size=(110, 1))
        centres = np.sort(X, axis=0)[:6]
        if 22 <= moves(X, centres) <= 24:
            return with_a_settled_cluster(X, centres)


def seeding(rng, n, k, scale=1.0):
    return rng.normal(size=(n, 3)) * scale, rng.uniform(0.01, 0.99, k)


def first_and_last(rng):
    X, draws = seeding(rng, 12, 1)
    return [(X, draws / 20), (X, 1 - draws / 20)]


def one_cluster(rng):
    """Its median is none of its points."""
    while True:
        X, centres = scattered(rng, 9, 1, 3)
        if not (np.median(X, axis=0) == X).all(axis=1).any():
            return X, centres


def median_run(rng):
    """Assigning by Euclidean distance would change the last round."""
    while True:
        X, centres = scattered(rng, 14, 2, 3, scale=2)
        if moves(X, centres, median=True) >= 2:
            end = lloyd.k_median(X, centres)
            if (lloyd.recentre(X, lloyd.assign(X, end), end, np.median) != end).any():
                return with_a_settled_cluster(X, centres)


def creeping_medians(rng, rounds=22):
    """In each round two of the middle points change sides, so both clusters stay odd."""
    left = 2.0 * np.arange(2 * rounds + 1)
    right = left + 10 * rounds
    middle = (left[rounds] + right[0]) / 2 - 1.5 + np.arange(2 * rounds)
    X = line(*left, *middle, *right)
    return rng.permutation(X + rng.uniform(-0.1, 0.1, X.shape)), line(left[rounds], right[0])


def depends_on_which_draws(X, draws):
    """Seeding with the last k draws of each row would give other costs."""
    from_the_end = [lloyd.cost_curve(X, draws[:, -k:])[-1] for k in (2, 3)]
    return abs(np.subtract(from_the_end, lloyd.cost_curve(X, draws)[1:3])).max() > 0.1


def restarts(rng, tries):
    """With several restarts, the first alone is best for one k and is beaten for another."""
    while True:
        X, draws = rng.normal(size=(14, 2)) * 3, rng.uniform(0.01, 0.99, (tries, 4))
        starts = [lloyd.kmeans_plus_plus(X, row[:k]) for row in draws for k in range(1, 5)]
        rounds = [moves(X, centres) for centres in starts]
        if min(rounds) == 0 or max(rounds) < 3:
            continue
        first, *others = (np.array(lloyd.cost_curve(X, row[None])) for row in draws)
        if not others:
            return X, draws
        lead = np.min(others, axis=0) - first
        if lead.max() > 0.1 and lead.min() < -0.1 and depends_on_which_draws(X, draws):
            return X, draws


def curve(rng, length, k, scale):
    """Its elbow is at k, and wins narrowly."""
    shrinks = rng.uniform(1.5, 1.9, length - 2)
    shrinks[k - 2] = rng.uniform(1.95, 1.99)
    falls = np.cumprod([1, *shrinks[::-1]])
    return ((np.cumsum([rng.uniform(5, 50), *falls])[::-1] * scale).tolist(),)


@part("assign")
def test_nearest_centre(solution, draw):
    """Each point gets the index of its nearest centre, by Euclidean distance."""
    solution.assign.agrees_on(all_sizes(draw))


@part("assign", convention="ties")
def test_ties(solution, draw):
    """A point midway between two centres goes to the lower index."""
    solution.assign.agrees_on(draw(tie, 8, k=5))


@part("cost")
def test_squared_distances(solution, draw):
    """The cost adds up each point's squared distance to its nearest centre."""
    solution.cost.agrees_on(all_sizes(draw), abs=1e-9)


@part("update_centres")
def test_means(solution, draw):
    """Each centre moves to the mean of its own points."""
    cases = draw(labelled, 4, n=14, k=4, d=3) + draw(labelled, 1, n=300, k=12, d=2)
    solution.update_centres.agrees_on(cases, abs=1e-5)


@part("update_centres", corner="empty cluster")
def test_empty_cluster(solution, draw):
    """An empty cluster keeps its centre."""
    cases = [case for empty in range(4) for case in draw(clustered, 2, n=7, k=4, empty=empty)]
    solution.update_centres.agrees_on(cases)


@part("kmeans")
def test_rounds(solution, draw):
    """The two steps repeat until no centre moves."""
    cases = [with_a_settled_cluster(*case) for case in draw(short_run, 3)]
    solution.kmeans.agrees_on(cases + list(draw(short_run, 7)), abs=1e-5)


@part("kmeans")
def test_slow_run(solution, draw):
    """A run that needs many rounds is followed to its end."""
    solution.kmeans.agrees_on(draw(long_run, 1), abs=1e-5)


@part("seed_probabilities")
def test_chances(solution, draw):
    """A point's probability is proportional to its squared distance from the nearest centre."""
    cases = [(X, X[: len(centres)]) for X, centres in all_sizes(draw) if len(X) > len(centres)]
    solution.seed_probabilities.agrees_on(cases, abs=1e-5)


@part("kmeans_plus_plus")
def test_first_draw(solution, draw):
    """The first draw gives every point the same probability."""
    [ends] = draw(first_and_last, 1)
    solution.kmeans_plus_plus.agrees_on(draw(seeding, 20, n=12, k=1) + ends)


@part("kmeans_plus_plus")
def test_later_draws(solution, draw):
    """Each later draw picks a point by its distance from all the centres so far."""
    cases = draw(seeding, 8, n=25, k=5) + draw(seeding, 2, n=130, k=6, scale=0.01)
    solution.kmeans_plus_plus.agrees_on(cases)


@part("kmeans_plus_plus", convention=True)
def test_draw_on_a_total(solution, draw):
    """A point is not picked if its cumulative probability only equals the draw."""
    solution.kmeans_plus_plus.agrees_on(draw(draw_on_a_total, 6, n=8))


@part("manhattan_cost")
def test_manhattan_distances(solution, draw):
    """The cost adds up each point's Manhattan distance to its Manhattan-nearest centre."""
    solution.manhattan_cost.agrees_on(all_sizes(draw))


@part("k_median")
def test_one_cluster(solution, draw):
    """A cluster's centre is the median of each coordinate."""
    solution.k_median.agrees_on(draw(one_cluster, 4))


@part("k_median")
def test_median_rounds(solution, draw):
    """Points go to the nearest centre by Manhattan distance, until no centre moves."""
    solution.k_median.agrees_on(draw(median_run, 4) + draw(creeping_medians, 1))


@part("k_median", convention=True)
def test_even_cluster(solution, draw):
    """The median of an even count is midway between the two middle values."""
    solution.k_median.agrees_on(draw(even_cluster, 8, n=6))


@part("k_median", convention="ties")
def test_median_ties(solution, draw):
    """In k-median, a point midway between two centres goes to the lower index."""
    solution.k_median.agrees_on(draw(tied_medians, 5))


@part("k_median", corner="empty cluster")
def test_empty_median(solution, draw):
    """In k-median, an empty cluster keeps its centre."""
    solution.k_median.agrees_on(draw(with_a_far_centre, 5))


@part("cost_curve")
def test_one_restart(solution, draw):
    """J(k) is the final cost of k-means, started from k-means++ with the first k draws."""
    solution.cost_curve.agrees_on(draw(restarts, 5, tries=1))


@part("cost_curve")
def test_best_restart(solution, draw):
    """J(k) is the least cost over the restarts."""
    [(X, draws)] = draw(restarts, 1, tries=3)
    solution.cost_curve.agrees_on([(X, np.roll(draws, turn, axis=0)) for turn in range(3)])


@part("elbow")
def test_elbows(solution, draw):
    """The elbow is the k with the largest ratio of its fall in cost to the next fall."""
    shapes = [(3, 2, 1), (5, 2, 1), (5, 4, 1), (8, 5, 1e6), (8, 6, 1e-3), (14, 13, 1), (14, 7, 1)]
    solution.elbow.agrees_on(
        case
        for length, k, scale in shapes
        for case in draw(curve, 2, length=length, k=k, scale=scale)
    )
