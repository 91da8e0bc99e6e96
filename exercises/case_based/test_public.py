import numpy as np

from exercises.shared.case_grid import draw_grid
from exercises.shared.integers import holds_integers
from grader.testing import close_to, part

CARS = [[6, "silent"], [4, "smoke"], [12, "silent"], [13, "silent"]]
FAULTS = ["battery", "gasket", "starter", "starter"]
NEW_CAR = [4, "silent"]
FEATURES = [(1, 10), (3, None)]
# The span of each feature. None is a category.
NUMBERS, MIXED, WIDE = (10, 50), (20, None), (20, None, 100, 50)


def weighted(rng, spans):
    return list(zip((2 + rng.permutation(4)).tolist(), spans, strict=False))


def case(rng, spans):
    """No value is missing or 0, and no two numbers are a whole span apart."""
    return [str(rng.choice(["on", "off"])) if s is None else int(rng.integers(1, s)) for s in spans]


def pair(rng, spans):
    """From one feature to the next, the larger number changes sides, or the categories' match."""
    a, b, signs = case(rng, spans), [], rng.permutation([-1, 1]).tolist()
    for i, span in enumerate(spans):
        sign = signs[i % 2]
        if span is None:
            b.append(a[i] if sign > 0 else "odd")
        else:
            a[i] += span
            b.append(a[i] + sign * (int(rng.integers(1, span)) + (0.5 if i else 0)))
    return a, b, weighted(rng, spans)


def with_first_values(rng, first, second):
    a, b, features = pair(rng, NUMBERS)
    return [first, *a[1:]], [second, *b[1:]], features


def nothing_shared(rng):
    a, b, features = pair(rng, MIXED)
    return [None, a[1]], [b[0], None], features


def is_clear(reference, cases, query, features, k):
    """Whether the k best cases, and the next one, all differ in similarity."""
    ranked = sorted(reference.similarity(each, query, features) for each in cases)
    return np.diff(ranked[-k - 1 :]).min() > 1e-4


def retrieval(rng, reference, k, size=4, spans=MIXED):
    """The answer is not just the first few indices, and not in the order of its indices."""
    while True:
        made = [case(rng, spans) for _ in range(size)], case(rng, spans), weighted(rng, spans), k
        best = reference.retrieve(*made)
        if best[0] != 0 and (k == 1 or best != sorted(best)) and is_clear(reference, *made):
            return made


def scores(rng, temperature, count=3):
    return ((1 + rng.permutation(9)[:count]) / 10).tolist(), temperature


def sharp_scores(rng):
    """The two best are close enough to share the attention, and the third is far below."""
    best = int(rng.integers(5, 10)) / 10
    return rng.permutation(
        [best, round(best - rng.integers(1, 4) / 10_000, 4), 0.1]
    ).tolist(), 0.0001


def consultation(rng, reference, kind, k=3, size=4, spans=MIXED, most=1):
    """Up to `most` queries whose answer is clear, and for which the `kind` holds.

    "outvoted": other cases outweigh the best one, at any temperature from 0.1 up.
    "outweighed": a few close cases outweigh more cases that are further off.
    "delicate": the answer changes between half and twice the temperature.
    """
    while True:
        cases, features = [case(rng, spans) for _ in range(size)], weighted(rng, spans)
        outcomes = rng.permutation(np.resize(["x", "y", "z"][: size // 2], size)).tolist()
        queries = [case(rng, spans) for _ in range(min(8 * most, 40))]
        temperature = float(rng.choice([0.5, 2] if kind == "outvoted" else [0.02, 0.05, 0.1, 0.2]))

        def answers(k, temperature, bank=(cases, outcomes, queries, features)):
            return np.array(reference.solve(*bank, k, temperature))

        right = answers(k, temperature)
        if kind == "outvoted":
            fits = (right != answers(1, 1)) & (right == answers(k, 0.09))
        elif kind == "outweighed":
            fits = (right != answers(k, 1000)) & (right == answers(k, 1.05 * temperature))
        else:
            fits = answers(k, temperature / 2) != answers(k, temperature * 2)
        if kind != "outvoted" and fits.any():
            fits &= answers(k, 0.98 * temperature) == answers(k, 1.02 * temperature)
        chosen = [queries[i] for i in np.flatnonzero(fits)]
        chosen = [each for each in chosen if is_clear(reference, cases, each, features, k)][:most]
        if len(chosen) >= min(most, 2):
            return cases, outcomes, chosen, features, k, temperature


@part("similarity")
def test_cars(solution):
    """In the worked example, the symptom counts three times as much as the age."""
    solution.similarity.agrees_on([(car, NEW_CAR, FEATURES) for car in CARS])


@part("similarity")
def test_weighted_mean(solution, draw):
    """The similarity is the weighted mean of the features' agreements."""
    solution.similarity.agrees_on(draw_grid(draw, pair, 3, spans=[NUMBERS, MIXED]))


@part("similarity", corner=True)
def test_beyond_the_span(solution, draw):
    """Numbers more than a span apart have the agreement 0."""
    solution.similarity.agrees_on(draw_grid(draw, with_first_values, 2, first=[1, 40], second=15))


@part("similarity", corner=True)
def test_missing_values(solution, draw):
    """A feature that is missing from either case is left out of both sums."""
    cases = draw_grid(draw, with_first_values, 2, first=None, second=[None, 3])
    solution.similarity.agrees_on(cases + draw(with_first_values, 2, first=3, second=None))


@part("similarity", corner=True)
def test_zero_is_a_value(solution, draw):
    """A value of 0 is not a missing value."""
    cases = draw_grid(draw, with_first_values, 2, first=0, second=[0, 3])
    solution.similarity.agrees_on(cases + draw(with_first_values, 2, first=3, second=0))


@part("similarity", corner=True)
def test_nothing_shared(solution, draw):
    """Cases with no feature in common have the similarity 0."""
    solution.similarity.agrees_on(draw(nothing_shared, 3))


@part("retrieve")
def test_nearest_cars(solution):
    """The worked example retrieves the three silent cars."""
    assert solution.retrieve(CARS, NEW_CAR, FEATURES, 3) == [0, 2, 3]


@part("retrieve")
def test_best_first(solution, reference, draw):
    """The indices of the k most similar cases come best first."""
    solution.retrieve.agrees_on(draw_grid(draw, retrieval, 2, reference=reference, k=[1, 2, 3]))


@part("retrieve", corner=True)
def test_too_few_cases(solution, reference, draw):
    """With k cases or fewer, all are retrieved."""
    cases = draw_grid(draw, retrieval, 2, reference=reference, k=[3, 4, 9], size=3)
    solution.retrieve.agrees_on(cases)


@part("retrieve", convention=True)
def test_integer_indices(solution):
    """The indices are integers, not floats."""
    holds_integers(solution.retrieve(CARS, NEW_CAR, FEATURES, 3))


@part("attention")
def test_attention_to_cars(solution):
    """In the worked example at T = 0.1, the best case gets most of the attention."""
    assert solution.attention([0.95, 0.8, 0.775], 0.1) == close_to([0.716, 0.160, 0.124], abs=1e-3)


@part("attention")
def test_softmax(solution, draw):
    """The weights add up to 1, and a lower temperature makes them less equal."""
    cases = draw_grid(draw, scores, 1, temperature=[0.2, 0.5, 2.0], count=[2, 3])
    solution.attention.agrees_on(cases, abs=1e-5)


@part("attention", corner=True)
def test_low_temperature(solution, draw):
    """A very low temperature causes no overflow."""
    solution.attention.agrees_on(draw(sharp_scores, 4), abs=1e-3)


@part("solve")
def test_battery_or_starter(solution):
    """In the worked example, battery wins at T = 0.1 and starter from T = 1 up."""
    solution.solve.agrees_on([(CARS, FAULTS, [NEW_CAR], FEATURES, 3, t) for t in (0.1, 1.0, 50.0)])


@part("solve")
def test_outvoted(solution, reference, draw):
    """Cases with the same outcome add their attention, and can outweigh the best case."""
    cases = draw_grid(draw, consultation, 2, reference=reference, kind="outvoted", most=[1, 2])
    solution.solve.agrees_on(cases)


@part("solve")
def test_attention_decides(solution, reference, draw):
    """The attention at the given temperature decides, and not the number of cases."""
    kinds = ["outweighed", "delicate"]
    cases = draw_grid(draw, consultation, 2, reference=reference, kind=kinds, most=[1, 2])
    cases += draw_grid(draw, consultation, 2, reference=reference, kind=kinds, size=6)
    solution.solve.agrees_on(cases)
