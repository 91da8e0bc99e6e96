from exercises.gibbs.test_public import (
    both_values,
    check_estimates,
    draw_on_the_boundary,
    follow_the_leader,
    forced,
    one_sweep,
    one_variable,
    run,
    slow_start,
    test_length_of_the_burn_in,  # noqa: F401
    test_no_evidence,  # noqa: F401
    test_order_of_the_network,  # noqa: F401
    unused_draw,
)
from exercises.shared.networks import random_network
from grader.testing import part
from reference.gibbs import solution as model


def close_draw(rng, value):
    """Only one variable is resampled, and it only just changes to this value.

    All the draws are equal, so that their indexing makes no difference.
    """
    network = random_network(rng, 5)
    variable = next(parents[0] for parents, _ in reversed(network.values()) if parents)
    state = dict.fromkeys(network, value) | {variable: not value}
    chance = model.blanket_conditional(network, variable, state)
    step = min(chance, 1 - chance) / 100
    evidence = {name: value for name in network if name != variable}
    return network, state, evidence, [chance - step if value else chance + step] * len(network)


@part("blanket_conditional")
def test_one_child(solution, draw):
    """A child's factor is the probability of its current value."""
    solution.blanket_conditional.agrees_on(draw(one_variable, 16, size=5, children=1))


@part("blanket_conditional")
def test_several_children(solution, draw):
    """Every child gives a factor, from the row for the values of all its parents."""
    cases = draw(one_variable, 6, size=6, children=2) + draw(one_variable, 6, size=8, children=3)
    solution.blanket_conditional.agrees_on(cases)


@part("blanket_conditional", corner=True)
def test_no_children(solution, draw):
    """For a variable with no children, the answer comes from its own table alone."""
    solution.blanket_conditional.agrees_on(draw(one_variable, 4, size=5, children=0))


@part("blanket_conditional", corner=True)
def test_forced_value(solution, draw):
    """A blanket that leaves only one value possible gives 0 or 1."""
    solution.blanket_conditional.agrees_on(both_values(draw, forced, 1))


@part("sweep")
def test_fixed_evidence(solution, draw):
    """The evidence stays fixed, and every other variable is decided by its draw."""
    solution.sweep.agrees_on(both_values(draw, close_draw, 6))


@part("sweep")
def test_newest_values(solution, reference, draw):
    """The variables are resampled in the network's order, each given the newest values."""
    cases = both_values(draw, follow_the_leader, 1)
    solution.sweep.agrees_on(cases + draw(one_sweep, 14, reference=reference, size=10, observed=3))


@part("sweep", convention=True)
def test_unused_draw(solution, draw):
    """The draw at the position of an evidence variable is not used for another variable."""
    solution.sweep.agrees_on(both_values(draw, unused_draw, 1))


@part("sweep", convention=True)
def test_draw_equal_to_probability(solution):
    """A draw that equals the probability gives False."""
    solution.sweep.agrees_on([draw_on_the_boundary("D")])


@part("gibbs")
def test_runs(solution, reference, draw):
    """The estimate is the fraction of states after the burn-in in which the query is true."""
    cases = both_values(draw, slow_start, 1)
    cases += draw(run, 8, reference=model, size=5, observed=2, rows=16, burn_in=5)
    cases += draw(run, 1, reference=model, size=24, observed=8, rows=60, burn_in=13)
    check_estimates(solution, reference, cases)


@part("gibbs", corner=True)
def test_no_burn_in(solution, draw):
    """With no burn-in every sweep counts."""
    solution.gibbs.agrees_on(draw(run, 2, reference=model, size=4, observed=1, rows=7, burn_in=0))
