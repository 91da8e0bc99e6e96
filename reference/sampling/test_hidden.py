from itertools import product

from exercises.sampling.test_public import (
    draw_on_the_boundary,
    in_any_order,
    one_row,
    run,
    samples_and_evidence,
    samples_and_variable,
    single_row,
    test_single_sample,  # noqa: F401
)
from exercises.shared.networks import draws_near_each_row, first_of_pair, second_of_pair
from grader.testing import part


def runs(draw, reference):
    """Exact inference fails the short runs, and cannot finish on the large network."""
    cases = draw(run, 6, reference=reference, size=6, observed=2, rows=41)
    return cases + draw(run, 1, reference=reference, size=30, observed=2, rows=211)


@part("prior_sample")
def test_parents_pick_the_row(solution, draw):
    """A variable is true when its draw is below its probability, given its parents."""
    cases = draw(one_row, 6, size=12)
    for first, second, below in product([True, False], repeat=3):
        cases += draw(draws_near_each_row, 1, values=(first, second), below=below)
    solution.prior_sample.agrees_on(cases)


@part("prior_sample", convention=True)
def test_draw_equal_to_probability(solution, draw):
    """A draw that equals the probability gives False."""
    solution.prior_sample.agrees_on(draw(draw_on_the_boundary, 2))


@part("consistent")
def test_one_observation(solution, draw):
    """The samples with the observed value are kept, including repeated ones."""
    cases = draw(samples_and_evidence, 2, values=[True], copies=4)
    solution.consistent.agrees_on(
        cases + draw(samples_and_evidence, 2, values=[False], copies=4), view=in_any_order
    )


@part("consistent")
def test_two_observations(solution, draw):
    """A sample must agree with every observation."""
    cases = []
    for values in product([True, False], repeat=2):
        cases += draw(samples_and_evidence, 2, values=values, copies=3)
    solution.consistent.agrees_on(cases, view=in_any_order)


@part("consistent", convention=True)
def test_order(solution, draw):
    """The kept samples stay in their order."""
    solution.consistent.agrees_on(draw(samples_and_evidence, 8, values=[True], copies=4))


@part("consistent", corner=True)
def test_no_evidence(solution, draw):
    """Every sample agrees with empty evidence."""
    solution.consistent.agrees_on(
        draw(samples_and_evidence, 1, values=[], copies=2), view=in_any_order
    )


@part("consistent", corner=True)
def test_nothing_agrees(solution):
    """When no sample agrees, or there is none, the list is empty."""
    solution.consistent.agrees_on([([{"B": True}] * 2, {"B": False}), ([], {"B": False})])


@part("frequency")
def test_share(solution, draw):
    """The frequency is the fraction of the samples in which the variable is true."""
    cases = []
    for count, true in [(7, 2), (11, 8), (13, 4), (17, 11)]:
        cases += draw(samples_and_variable, 1, count=count, true=true)
    solution.frequency.agrees_on(cases)


@part("frequency", convention="no samples")
def test_no_samples(solution):
    """With no samples the frequency is None."""
    solution.frequency.agrees_on([([], "D")])


@part("frequency", corner=True)
def test_all_alike(solution):
    """A variable that is never true has frequency 0, and one that is always true has 1."""
    solution.frequency.agrees_on([([{"B": value}] * 3, "B") for value in (False, True)])


@part("rejection_sampling")
def test_estimate_of_query(solution, reference, draw):
    """The estimate of P(query | evidence) counts only the kept samples."""
    solution.rejection_sampling.agrees_on(runs(draw, reference), view=first_of_pair)


@part("rejection_sampling")
def test_estimate_of_evidence(solution, reference, draw):
    """The estimate of P(evidence) is the fraction of all the samples that were kept."""
    solution.rejection_sampling.agrees_on(runs(draw, reference), view=second_of_pair)


@part("rejection_sampling", corner="no samples")
def test_all_rejected(solution, draw):
    """When every sample is rejected the answer is (None, 0.0)."""
    solution.rejection_sampling.agrees_on(draw(single_row, 1, kept=False)[0])
