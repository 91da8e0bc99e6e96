from exercises.shared.markets import letters, pairing, rankings
from grader.testing import part

PROPOSERS = {1: list("ADCB"), 2: list("ABCD"), 3: list("ACDB"), 4: list("BADC")}
RECEIVERS = {"A": [3, 4, 2, 1], "B": [3, 2, 4, 1], "C": [1, 3, 4, 2], "D": [2, 4, 3, 1]}
RESULT = {1: "C", 2: "B", 3: "A", 4: "D"}
# Two stable matchings: one is every proposer's first choice, and the other every receiver's.
OPPOSED = {1: ["A", "B"], 2: ["B", "A"]}, {"A": [2, 1], "B": [1, 2]}
ONE_PAIR = {1: ["A"]}, {"A": [1]}
# A holds proposer 0, which is easily taken for holding nobody.
FROM_ZERO = {0: ["A", "B"], 1: ["A", "B"]}, {"A": [0, 1], "B": [1, 0]}
SMALL_MATCHINGS = [(*ONE_PAIR, {1: "A"}), (*FROM_ZERO, {0: "B", 1: "A"})]
SMALL_DISTRICTS = [
    (*FROM_ZERO, {"A": 1, "B": 1}),
    ({1: ["A", "B"]}, {"A": [], "B": [1]}, {"A": 1, "B": 1}),
]


def market(rng, smallest=3, largest=4):
    size = int(rng.integers(smallest, largest + 1))
    numbers, names = range(1, size + 1), letters(size)
    return rankings(rng, numbers, names), rankings(rng, names, numbers)


def matched_market(rng, largest=4):
    proposers, receivers = market(rng, largest=largest)
    return proposers, receivers, pairing(rng, list(proposers), list(receivers))


def district(rng, students=5, schools=3):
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


@part("blocking_pairs")
def test_worked_stability(solution):
    """The worked result is stable. If 1 and 4 swap partners, then 4 and D block."""
    assert solution.blocking_pairs(PROPOSERS, RECEIVERS, RESULT) == set()
    assert solution.blocking_pairs(PROPOSERS, RECEIVERS, RESULT | {1: "D", 4: "C"}) == {(4, "D")}


@part("blocking_pairs")
def test_random_matchings(solution, draw):
    """Random matchings. Then one pair, and a proposer 0."""
    solution.blocking_pairs.agrees_on(draw(matched_market, 8))
    solution.blocking_pairs.agrees_on(SMALL_MATCHINGS)


@part("proposal_rounds")
def test_worked_rounds(solution):
    """The five rounds of the worked example."""
    rounds = [{1: "A", 2: "A", 3: "A", 4: "B"}, {1: "D", 2: "B"}, {4: "A"}, {4: "D"}, {1: "C"}]
    assert solution.proposal_rounds(PROPOSERS, RECEIVERS) == rounds


@part("proposal_rounds")
def test_random_rounds(solution, draw):
    """Random markets. Then one pair, and a proposer 0."""
    solution.proposal_rounds.agrees_on(draw(market, 8))
    solution.proposal_rounds.agrees_on([ONE_PAIR, FROM_ZERO])


@part("deferred_acceptance")
def test_worked_matching(solution):
    """The worked example ends in 1-C, 2-B, 3-A, 4-D."""
    assert solution.deferred_acceptance(PROPOSERS, RECEIVERS) == RESULT


@part("deferred_acceptance")
def test_random_markets(solution, draw):
    """Random markets. Where several matchings are stable, the proposers get their best."""
    cases = [ONE_PAIR, FROM_ZERO, OPPOSED, *draw(market, 8, largest=5)]
    solution.deferred_acceptance.agrees_on(cases)


@part("admissions")
def test_small_districts(solution):
    """A full school drops its worst student, and nobody is placed against their will or its."""
    students = {1: ["A"], 2: ["A", "B"], 3: ["A"], 4: ["B"], 5: []}
    schools = {"A": [3, 1, 2], "B": [5, 2]}
    places = {1: "A", 2: "B", 3: "A", 4: None, 5: None}
    assert solution.admissions(students, schools, {"A": 2, "B": 2}) == places
    assert solution.admissions(*OPPOSED, {"A": 1, "B": 1}) == {1: "A", 2: "B"}


@part("admissions")
def test_random_districts(solution, draw):
    """Random students and schools, with incomplete lists. Then a student 0, and an empty list."""
    solution.admissions.agrees_on(draw(district, 8) + draw(district, 2, students=12))
    solution.admissions.agrees_on(SMALL_DISTRICTS)
