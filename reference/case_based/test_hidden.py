import numpy as np

from exercises.case_based.test_public import (
    EXTREME_K,
    SPARSE_RETRIEVALS,
    consultation,
    pair,
    retrieval,
    scores,
)
from grader.testing import part


def disputed(rng, reference, temperature):
    """A consultation that goes another way at the reciprocal temperature."""
    while True:
        case = consultation(rng, reference, temperatures=[temperature])
        if reference.solve(*case) != reference.solve(*case[:-1], 1 / temperature):
            return case


def garage(rng):
    """Four faults, each with its own age, mileage and usual symptom."""
    ages, miles = rng.permutation(4) * 4, rng.permutation(4) * 40_000
    faults = rng.permutation(np.arange(160) % 4)
    cars = [
        [
            rng.normal(ages[fault], 0.7),
            rng.normal(miles[fault], 7_000) if rng.random() < 0.9 else None,
            f"symptom{fault if rng.random() < 0.8 else rng.integers(4)}",
        ]
        for fault in faults
    ]
    outcomes = [f"fault{fault}" for fault in faults]
    return cars[:120], outcomes[:120], cars[120:], outcomes[120:]


@part("similarity")
def test_fresh_pairs(solution, draw):
    """Fresh cases, some with missing values."""
    solution.similarity.agrees_on(draw(pair, 80))


@part("retrieve")
def test_fresh_retrievals(solution, reference, draw):
    """Fresh case bases. Then k = 1, and missing values."""
    solution.retrieve.agrees_on(draw(retrieval, 10, reference=reference, size=15))
    solution.retrieve.agrees_on(SPARSE_RETRIEVALS)


@part("attention")
def test_fresh_attention(solution, draw):
    """Fresh similarities, at ordinary and very low temperatures."""
    cases = draw(scores, 10) + draw(scores, 5, temperatures=(0.0001,))
    solution.attention.agrees_on(cases, abs=1e-5)


@part("solve")
def test_fresh_consultations(solution, reference, draw):
    """Fresh case bases where the weights decide. Then k = 1, and fewer than k cases."""
    cases = draw(consultation, 16, reference=reference)
    for temperature in 0.05, 20.0:
        cases += draw(disputed, 2, reference=reference, temperature=temperature)
    solution.solve.agrees_on(cases)
    solution.solve.agrees_on(EXTREME_K)


@part("solve")
def test_withheld_faults(solution, draw):
    """From 120 past repairs, at least 34 of 40 new faults are named."""
    for cars, outcomes, queries, withheld in draw(garage, 1):
        answers = solution.solve(cars, outcomes, queries, [(3, 8), (2, 80_000), (1, None)], 5, 0.1)
        right = sum(answer == truth for answer, truth in zip(answers, withheld, strict=True))
        assert right >= 34, "too many faults are wrong"
