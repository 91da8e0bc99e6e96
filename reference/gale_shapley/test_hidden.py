from exercises.gale_shapley.test_public import (
    FROM_ZERO,
    ONE_PAIR,
    SMALL_DISTRICTS,
    SMALL_MATCHINGS,
    district,
    market,
    matched_market,
)
from grader.testing import part


def full_district(rng):
    """With complete lists and a seat each, the two sides' best stable matchings mostly differ."""
    students, schools = market(rng, smallest=10, largest=12)
    return students, schools, dict.fromkeys(schools, 1)


@part("blocking_pairs")
def test_fresh_matchings(solution, draw):
    """Fresh matchings of up to 8 pairs. Then one pair, and a proposer 0."""
    solution.blocking_pairs.agrees_on(draw(matched_market, 15, largest=8))
    solution.blocking_pairs.agrees_on(SMALL_MATCHINGS)


@part("proposal_rounds")
def test_fresh_rounds(solution, draw):
    """Fresh markets of up to 8 pairs. Then one pair, and a proposer 0."""
    solution.proposal_rounds.agrees_on(draw(market, 15, largest=8))
    solution.proposal_rounds.agrees_on([ONE_PAIR, FROM_ZERO])


@part("deferred_acceptance")
def test_fresh_markets(solution, draw):
    """The proposers' stable matching in fresh markets of up to 20 pairs."""
    solution.deferred_acceptance.agrees_on(draw(market, 12, smallest=8, largest=20))
    solution.deferred_acceptance.agrees_on([ONE_PAIR, FROM_ZERO])


@part("admissions")
def test_fresh_districts(solution, draw):
    """Fresh districts, up to 300 students and 12 schools. Then a student 0, and an empty list."""
    cases = draw(district, 12, students=10, schools=4) + draw(full_district, 10)
    solution.admissions.agrees_on(cases + draw(district, 1, students=300, schools=12))
    solution.admissions.agrees_on(SMALL_DISTRICTS)
