from exercises.gale_shapley.test_public import district, market, matched_market
from grader.testing import part


def full_district(rng):
    """With complete lists and a seat each, the two sides' best stable matchings mostly differ."""
    students, schools = market(rng, smallest=10, largest=12)
    return students, schools, dict.fromkeys(schools, 1)


@part("blocking_pairs")
def test_fresh_matchings(solution, draw):
    """Fresh matchings of up to 8 pairs."""
    solution.blocking_pairs.agrees_on(draw(matched_market, 15, largest=8))


@part("proposal_rounds")
def test_fresh_rounds(solution, draw):
    """Fresh markets of up to 8 pairs."""
    solution.proposal_rounds.agrees_on(draw(market, 15, largest=8))


@part("deferred_acceptance")
def test_fresh_markets(solution, draw):
    """The proposers' stable matching in fresh markets of up to 20 pairs."""
    solution.deferred_acceptance.agrees_on(draw(market, 12, smallest=8, largest=20))


@part("admissions")
def test_fresh_districts(solution, draw):
    """Fresh districts, up to 300 students and 12 schools."""
    cases = draw(district, 12, students=10, schools=4) + draw(full_district, 10)
    solution.admissions.agrees_on(cases + draw(district, 1, students=300, schools=12))
