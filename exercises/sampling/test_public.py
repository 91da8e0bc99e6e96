import numpy as np

from exercises.shared import networks
from exercises.shared.networks import SPRINKLER, sampling_problem, sprinkler_state
from grader.testing import part


def one_row(rng, size):
    return networks.random_network(rng, size), networks.random_draws(rng, 1, size)[0].tolist()


def draw_on_the_boundary(rng):
    """The probability is exact in any float format."""
    chance = int(rng.integers(1, 8)) / 8
    return {"A": ([], {(): chance})}, [chance]


def samples_and_evidence(rng, values, copies=1):
    """Every combination of the observed variables' values, with one variable more."""
    *observed, _ = names = networks.some(rng, list("ABC"), len(values) + 1)
    states = networks.all_states(sorted(names)) * copies
    samples = [states[index] for index in rng.permutation(len(states))]
    return samples, dict(zip(observed, values, strict=True))


def in_any_order(samples):
    return sorted(samples, key=lambda sample: sorted(sample.items()))


def samples_and_variable(rng, count, true):
    """The other variable is true in a different number of the samples."""
    asked, other = networks.some(rng, list("AB"), 2)
    columns = {asked: rng.permutation(count) < true, other: rng.permutation(count) <= true}
    return [{name: bool(columns[name][row]) for name in "AB"} for row in range(count)], asked


def run(rng, reference, **sizes):
    """Some samples are rejected, and those that are kept disagree about the query."""
    while True:
        case = sampling_problem(rng, **sizes)
        estimate, kept = reference.rejection_sampling(*case)
        if kept < 1 and estimate not in (None, 0, 0.5, 1, kept):
            return case


def single_row(rng, kept):
    """One run in which A is true and one in which it is false. B is true in both."""
    a, b = (rng.integers(2, 9, size=2) / 10).tolist()
    network = {"A": ([], {(): a}), "B": ([], {(): b})}
    return [(network, "A", {"B": kept}, np.array([[u, 0.05]])) for u in (0.05, 0.95)]


@part("prior_sample")
def test_parents_pick_the_row(solution, draw):
    """The values just sampled for the parents pick the row of the table."""
    solution.prior_sample.agrees_on(draw(one_row, 5, size=2) + draw(one_row, 14, size=3))


@part("prior_sample")
def test_worked_sample(solution):
    """A variable is true when its draw is below its probability, given its parents."""
    sample = solution.prior_sample(SPRINKLER, [0.4, 0.2, 0.71, 0.2])
    assert sample == sprinkler_state(True, False, True, True)


@part("prior_sample", convention=True)
def test_draw_equal_to_probability(solution):
    """A draw that equals the probability gives False."""
    solution.prior_sample.agrees_on([({"A": ([], {(): p})}, [p]) for p in (0.5, 0.25, 0.0)])


@part("consistent")
def test_one_observation(solution, draw):
    """A sample is kept when it has the observed value, whether True or False."""
    cases = draw(samples_and_evidence, 1, values=[True])
    solution.consistent.agrees_on(
        cases + draw(samples_and_evidence, 3, values=[False]), view=in_any_order
    )


@part("consistent")
def test_two_observations(solution, draw):
    """A sample must agree with every observation."""
    states = networks.all_states(["A", "B"])
    cases = [(states, evidence) for evidence in states]
    cases += draw(samples_and_evidence, 2, values=[True, False])
    solution.consistent.agrees_on(
        cases + draw(samples_and_evidence, 2, values=[True, True]), view=in_any_order
    )


@part("consistent")
def test_repeats(solution):
    """A sample that occurs twice is kept twice."""
    samples = [{"A": True}, {"A": False}, {"A": True}]
    assert solution.consistent(samples, {"A": True}) == [{"A": True}, {"A": True}]


@part("consistent", convention=True)
def test_order(solution, draw):
    """The kept samples stay in their order."""
    solution.consistent.agrees_on(draw(samples_and_evidence, 4, values=[True], copies=2))


@part("consistent", corner=True)
def test_no_evidence(solution):
    """Every sample agrees with empty evidence."""
    samples = [{"A": False}, {"A": True}, {"A": False}]
    solution.consistent.agrees_on([(samples[:count], {}) for count in (1, 2, 3)], view=in_any_order)


@part("consistent", corner=True)
def test_nothing_agrees(solution):
    """When no sample agrees, or there is none, the list is empty."""
    solution.consistent.agrees_on([([{"A": False}], {"A": True}), ([], {"A": True})])


@part("frequency")
def test_share(solution, draw):
    """The frequency is the fraction of the samples in which the variable is true."""
    cases = []
    for count, true in [(4, 1), (5, 2), (5, 3), (3, 1)]:
        cases += draw(samples_and_variable, 1, count=count, true=true)
    solution.frequency.agrees_on(cases)


@part("frequency", convention="no samples")
def test_no_samples(solution):
    """With no samples the frequency is None."""
    solution.frequency.agrees_on([([], name) for name in "ABC"])


@part("frequency", corner=True)
def test_all_alike(solution):
    """A variable that is never true has frequency 0, and one that is always true has 1."""
    solution.frequency.agrees_on([([{"A": False}], "A"), ([{"A": True}], "A")])


@part("rejection_sampling")
def test_small_runs(solution, reference, draw):
    """The first estimate counts only the kept samples, and the second counts all of them."""
    cases = draw(run, 5, reference=reference, size=2, observed=1, rows=4)
    cases += draw(run, 3, reference=reference, size=3, observed=2, rows=9)
    solution.rejection_sampling.agrees_on(cases)


@part("rejection_sampling")
def test_worked_estimates(solution):
    """Of 100 evenly spread samples, 30 have the sprinkler on, and 9 of those have rain."""
    draws = networks.even_draws(2, 10, 5, 1)
    assert solution.rejection_sampling(SPRINKLER, "R", {"S": True}, draws) == (0.3, 0.3)


@part("rejection_sampling", corner="no samples")
def test_all_rejected(solution, draw):
    """When every sample is rejected the answer is (None, 0.0)."""
    first, second = draw(single_row, 2, kept=False)
    solution.rejection_sampling.agrees_on(first + second)


@part("rejection_sampling", corner=True)
def test_single_sample(solution, draw):
    """A single kept sample gives an estimate of 0 or 1."""
    solution.rejection_sampling.agrees_on(draw(single_row, 1, kept=True)[0])
