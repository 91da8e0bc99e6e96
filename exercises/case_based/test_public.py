import numpy as np

from grader.testing import close_to, part

CARS = [[6, "silent"], [4, "smoke"], [12, "silent"], [13, "silent"]]
FAULTS = ["battery", "gasket", "starter", "starter"]
NEW_CAR = [4, "silent"]
FEATURES = [(1, 10), (3, None)]
SPARSE_RETRIEVALS = [(CARS, NEW_CAR, FEATURES, 1), ([[None, None], *CARS], [4, None], FEATURES, 5)]
EXTREME_K = [(CARS, FAULTS, [NEW_CAR], FEATURES, k, 1.0) for k in (1, 9)]


def random_features(rng):
    weights = rng.integers(1, 6, size=3).tolist()
    return list(zip(weights, [10, int(rng.integers(40, 90)), None], strict=True))


def random_case(rng, missing=0.0):
    case = [round(rng.uniform(0, 12), 2), round(rng.uniform(0, 99), 1), "abc"[rng.integers(3)]]
    return [None if rng.random() < missing else value for value in case]


def pair(rng):
    return random_case(rng, 0.15), random_case(rng, 0.15), random_features(rng)


def ranked_similarities(reference, cases, query, features):
    return sorted((reference.similarity(case, query, features) for case in cases), reverse=True)


def retrieval(rng, reference, size=5):
    while True:
        cases = [random_case(rng) for _ in range(size)]
        query, features, k = random_case(rng), random_features(rng), int(rng.integers(2, 5))
        ranked = ranked_similarities(reference, cases, query, features)
        if np.diff(ranked[: k + 1]).max() < -1e-4:
            return cases, query, features, k


def scores(rng, temperatures=(0.05, 0.2, 0.5, 2.0)):
    return rng.random(rng.integers(2, 6)).round(2).tolist(), float(rng.choice(temperatures))


def consultation(rng, reference, size=6, temperatures=(0.05, 0.3, 2.0)):
    """Arbitrary outcomes, so that k and the temperature decide, but never narrowly."""
    while True:
        cases, query, features, k = retrieval(rng, reference, size)
        outcomes = rng.choice(["x", "y", "z"], size).tolist()
        temperature = float(rng.choice(temperatures))
        weights = reference.attention(
            ranked_similarities(reference, cases, query, features)[:k], temperature
        )
        chosen = np.array(outcomes)[reference.retrieve(cases, query, features, k)]
        totals = sorted(np.dot(weights, chosen == outcome) for outcome in "xyz")
        if totals[-1] - totals[-2] > 1e-3:
            return cases, outcomes, [query], features, k, temperature


@part("similarity")
def test_cars(solution):
    """The worked example's four similarities."""
    for car, expected in zip(CARS, [0.95, 0.25, 0.8, 0.775], strict=True):
        assert solution.similarity(car, NEW_CAR, FEATURES) == expected


@part("similarity")
def test_random_pairs(solution, draw):
    """Missing values, zeros, differences beyond the span and random cases."""
    others = [[None, "silent"], [0, "smoke"], [30, "silent"], [None, None]]
    solution.similarity.agrees_on([(NEW_CAR, other, FEATURES) for other in others] + draw(pair, 8))


@part("retrieve")
def test_nearest_cars(solution):
    """The worked example retrieves cases 0, 2 and 3, and has only four to give."""
    assert solution.retrieve(CARS, NEW_CAR, FEATURES, 3) == [0, 2, 3]
    assert solution.retrieve(CARS, NEW_CAR, FEATURES, 9) == [0, 2, 3, 1]


@part("retrieve")
def test_random_retrievals(solution, reference, draw):
    """Random case bases. Then k = 1, and missing values."""
    solution.retrieve.agrees_on(draw(retrieval, 5, reference=reference))
    solution.retrieve.agrees_on(SPARSE_RETRIEVALS)


@part("attention")
def test_attention_to_cars(solution):
    """The worked example's attention at T = 0.1 and T = 1."""
    assert solution.attention([0.95, 0.8, 0.775], 0.1) == close_to([0.716, 0.160, 0.124], abs=1e-3)
    assert solution.attention([0.95, 0.8, 0.775], 1.0) == close_to([0.370, 0.319, 0.311], abs=1e-3)


@part("attention")
def test_random_attention(solution, draw):
    """Random similarities, a single case and a very low temperature."""
    edges = [([0.4], 1.0), ([0.9, 0.1, 0.9], 0.0001)]
    solution.attention.agrees_on(draw(scores, 5) + edges, abs=1e-5)


@part("solve")
def test_battery_or_starter(solution):
    """Battery at T = 0.1, and starter at T = 1."""
    assert solution.solve(CARS, FAULTS, [NEW_CAR, CARS[1]], FEATURES, 3, 0.1) == [
        "battery",
        "gasket",
    ]
    assert solution.solve(CARS, FAULTS, [NEW_CAR], FEATURES, 3, 1.0) == ["starter"]


@part("solve")
def test_random_consultations(solution, reference, draw):
    """Random case bases, k and temperatures. Then k = 1, and fewer than k cases."""
    cases = [(CARS, FAULTS, [NEW_CAR], FEATURES, 3, 50.0)]
    solution.solve.agrees_on(cases + draw(consultation, 10, reference=reference))
    solution.solve.agrees_on(EXTREME_K)
