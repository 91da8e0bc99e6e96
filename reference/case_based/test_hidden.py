from exercises.case_based.test_public import (
    NUMBERS,
    WIDE,
    consultation,
    nothing_shared,
    pair,
    retrieval,
    scores,
    sharp_scores,
    test_integer_indices,  # noqa: F401
    with_first_values,
)
from exercises.shared.case_grid import draw_grid
from grader.testing import part

BANK = {"size": 9, "spans": WIDE, "most": 6}


def with_a_missing_category(rng, side):
    *cases, features = pair(rng, WIDE)
    cases[side][1] = None
    return *cases, features


def close_call(rng, reference):
    """The best case is outvoted, but would not be if one more case were retrieved."""
    while True:
        *bank, k, temperature = case = consultation(rng, reference, "outvoted", **BANK)
        if reference.solve(*case) != reference.solve(*bank, k + 1, temperature):
            return case


def retrievals(draw, reference):
    return draw_grid(draw, retrieval, 3, reference=reference, k=[1, 3, 5], size=12, spans=WIDE)


@part("similarity")
def test_numbers(solution, draw):
    """The agreement of two numbers depends on their difference divided by the span."""
    solution.similarity.agrees_on(draw_grid(draw, pair, 3, spans=[NUMBERS, (80_000, 8, 20)]))


@part("similarity")
def test_categories(solution, draw):
    """The agreement of two categories is 1 or 0."""
    solution.similarity.agrees_on(draw_grid(draw, pair, 3, spans=[(None, None), WIDE]))


@part("similarity", corner=True)
def test_beyond_the_span(solution, draw):
    """Numbers more than a span apart have the agreement 0."""
    solution.similarity.agrees_on(draw_grid(draw, with_first_values, 2, first=[-9, 40], second=15))


@part("similarity", corner=True)
def test_missing_values(solution, draw):
    """A feature that is missing from either case is left out of both sums."""
    cases = draw_grid(draw, with_first_values, 1, first=[None, 3], second=[None, 5])
    solution.similarity.agrees_on(cases + draw_grid(draw, with_a_missing_category, 1, side=[0, 1]))


@part("similarity", corner=True)
def test_zero_is_a_value(solution, draw):
    """A value of 0 is not a missing value."""
    solution.similarity.agrees_on(
        draw_grid(draw, with_first_values, 2, first=[0, 3], second=[0, 5])
    )


@part("similarity", corner=True)
def test_nothing_shared(solution, draw):
    """Cases with no feature in common have the similarity 0."""
    solution.similarity.agrees_on(draw(nothing_shared, 2))


@part("retrieve")
def test_most_similar(solution, reference, draw):
    """The indices are those of the k most similar cases."""
    solution.retrieve.agrees_on(retrievals(draw, reference), view=sorted)


@part("retrieve")
def test_best_first(solution, reference, draw):
    """The most similar case comes first, and the others follow in order."""
    solution.retrieve.agrees_on(retrievals(draw, reference))


@part("retrieve", corner=True)
def test_too_few_cases(solution, reference, draw):
    """With k cases or fewer, all are retrieved."""
    cases = draw_grid(draw, retrieval, 1, reference=reference, k=[6, 7, 20], size=6, spans=WIDE)
    solution.retrieve.agrees_on(cases)


@part("attention")
def test_softmax(solution, draw):
    """The weights add up to 1, and a lower temperature makes them less equal."""
    cases = draw_grid(draw, scores, 1, temperature=[0.05, 0.5, 3.0], count=[1, 3, 7])
    solution.attention.agrees_on([*cases, ([0.7, 0.2, 0.7], 0.3)], abs=1e-5)


@part("attention", corner=True)
def test_low_temperature(solution, draw):
    """A very low temperature causes no overflow."""
    solution.attention.agrees_on(draw(sharp_scores, 6), abs=1e-3)


@part("solve")
def test_outvoted(solution, reference, draw):
    """Cases with the same outcome add their attention, and can outweigh the best case."""
    solution.solve.agrees_on(draw(close_call, 4, reference=reference))


@part("solve")
def test_attention_decides(solution, reference, draw):
    """The attention at the given temperature decides, and not the number of cases."""
    kinds = ["outweighed", "delicate"]
    cases = draw_grid(draw, consultation, 3, reference=reference, kind=kinds, k=[3, 5], **BANK)
    solution.solve.agrees_on(cases)
