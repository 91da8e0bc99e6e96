from itertools import combinations, permutations

import numpy as np
import pytest
from matching.games import HospitalResident, StableMarriage

from exercises.gale_shapley.test_public import market
from exercises.shared.markets import letters, rankings
from exercises.top_trading_cycles.test_public import dormitory
from reference.gale_shapley import solution as stable
from reference.top_trading_cycles import solution as trading


def district(rng, students=5, schools=3):
    """Incomplete lists on both sides, and perhaps too few seats."""
    numbers, names = range(1, students + 1), letters(schools)
    wishes = {
        student: ranking[: rng.binomial(min(schools, 6), 0.8)]
        for student, ranking in rankings(rng, numbers, names).items()
    }
    lists = {
        school: ranking[: rng.binomial(students, 0.85)]
        for school, ranking in rankings(rng, names, numbers).items()
    }
    capacities = {school: int(rng.integers(1, 2 * students // schools)) for school in names}
    return wishes, lists, capacities


@pytest.mark.parametrize("seed", range(15))
def test_deferred_acceptance_matches_the_matching_library(seed):
    proposers, receivers = market(np.random.default_rng(seed), largest=9)
    solved = StableMarriage.create_from_dictionaries(proposers, receivers).solve(optimal="suitor")
    expected = {proposer.name: receiver.name for proposer, receiver in solved.items()}
    assert stable.deferred_acceptance(proposers, receivers) == expected
    assert stable.blocking_pairs(proposers, receivers, expected) == set()
    rounds = stable.proposal_rounds(proposers, receivers)
    assert {p: r for proposals in rounds for p, r in proposals.items()} == expected


@pytest.mark.parametrize("seed", range(15))
def test_admissions_match_the_matching_library(seed):
    students, schools, capacities = district(np.random.default_rng(seed), students=20, schools=4)
    # The library wants lists that are mutual and not empty.
    wishes = {s: [c for c in ranking if s in schools[c]] for s, ranking in students.items()}
    lists = {c: [s for s in ranking if c in students[s]] for c, ranking in schools.items()}
    wishes = {student: ranking for student, ranking in wishes.items() if ranking}
    solved = HospitalResident.create_from_dictionaries(wishes, lists, capacities).solve("resident")
    placed = {student.name: school.name for school, held in solved.items() for student in held}
    assert stable.admissions(students, schools, capacities) == dict.fromkeys(students) | placed


def is_in_the_core(preferences, holdings, allocation):
    for size in range(1, len(holdings) + 1):
        for group in combinations(holdings, size):
            for beds in permutations(holdings[student] for student in group):
                gains = [
                    preferences[student].index(allocation[student])
                    - preferences[student].index(bed)
                    for student, bed in zip(group, beds, strict=True)
                ]
                if min(gains) >= 0 and max(gains) > 0:
                    return False
    return True


@pytest.mark.parametrize("seed", range(20))
def test_trading_finds_the_only_allocation_in_the_core(seed):
    preferences, holdings = dormitory(np.random.default_rng(seed), largest=5)
    everything = [dict(zip(holdings, b, strict=True)) for b in permutations(holdings.values())]
    core = [option for option in everything if is_in_the_core(preferences, holdings, option)]
    assert core == [trading.top_trading_cycles(preferences, holdings)]
