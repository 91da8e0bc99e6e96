import numpy as np

from exercises.shared import networks
from exercises.shared.networks import SPRINKLER, sprinkler_state
from grader.testing import close_to, part

EVIDENCE = {"S": True, "W": True}
START = sprinkler_state(True, True, False, True)
# Draws are moved by this much each way, to prove that rounding cannot change an answer.
MARGIN = 2e-6


def one_variable(rng, size, children):
    """A variable with this many children."""
    while True:
        network = networks.random_network(rng, size)
        for variable in networks.some(rng, list(network), size):
            if sum(variable in parents for parents, _ in network.values()) == children:
                return network, variable, networks.random_state(rng, list(network))


def forced(rng, value):
    """B is true, which is impossible unless A has this value."""
    a, b = (rng.integers(1, 10, size=2) / 10).tolist()
    network = {"A": ([], {(): a}), "B": (["A"], {(value,): b, (not value,): 0.0})}
    return network, "A", {"A": value, "B": True}


def chain(rng, size, observed, rows):
    network, query, evidence, draws = networks.fixed_evidence_problem(rng, size, observed, rows)
    start = networks.random_state(rng, list(network)) | evidence
    return network, query, evidence, {name: start[name] for name in network}, draws


def one_sweep(rng, reference, size, observed):
    """The state changes."""
    while True:
        network, _, evidence, start, (draws,) = chain(rng, size, observed, rows=1)
        low, high = (
            reference.sweep(network, start, evidence, (draws + nudge).tolist())
            for nudge in (-MARGIN, MARGIN)
        )
        if low == high != start:
            return network, start, evidence, draws.tolist()


def follow_the_leader(rng, value):
    """A is sure to change to this value, and B nearly always copies A."""
    a, c = (rng.integers(4, 7, size=2) / 10).tolist()
    network = {"A": ([], {(): a}), "B": (["A"], {(True,): 0.9, (False,): 0.1}), "C": ([], {(): c})}
    start = {"A": not value, "B": not value, "C": True}
    return network, start, {"C": True}, [0.01 if value else 0.99, 0.5, 0.99]


def without_evidence(rng, value):
    """C is resampled too."""
    network, start, _, draws = follow_the_leader(rng, value)
    return network, start, {}, draws


def state_in_another_order(rng, value):
    """The state lists B before A. Only B changes, unless B is resampled first."""
    network, start, evidence, (extreme, middling, unused) = follow_the_leader(rng, value)
    return network, {name: start[name] for name in "BAC"}, evidence, [middling, extreme, unused]


def unused_draw(rng, value):
    network, evidence, draws = networks.evidence_first(rng, value)
    return network, evidence | {"B": not value}, evidence, draws


def both_values(draw, make, count):
    return draw(make, count, value=True) + draw(make, count, value=False)


def coin_and_evidence(name):
    """A network of a fair coin and an evidence variable, a state, and the evidence."""
    return {name: ([], {(): 0.5}), "Z": ([], {(): 0.9})}, {name: True, "Z": True}, {"Z": True}


def draw_on_the_boundary(name):
    return *coin_and_evidence(name), [0.5, 0.5]


def run(rng, reference, size, observed, rows, burn_in):
    """The query is true in some of the counted states, and false in others."""
    while True:
        *question, draws = chain(rng, size, observed, rows)
        estimate = reference.gibbs(*question, draws - MARGIN, burn_in)
        if 0 < estimate < 1 and estimate == reference.gibbs(*question, draws + MARGIN, burn_in):
            return *question, draws, burn_in


def slow_start(rng, value):
    """A and B copy each other. They have this value from the first sweep until the fifth."""
    network, start, evidence, first = follow_the_leader(rng, value)
    draws = np.array([first, *[[0.5] * 3] * 3, [1 - first[0], 0.5, 0.5]])
    return network, "A", evidence, start, draws.round(2), 2


def worked_run(rng, reference):
    while True:
        draws = networks.for_either_indexing(
            SPRINKLER, EVIDENCE, networks.random_draws(rng, 200, 4)
        )
        case = SPRINKLER, "C", EVIDENCE, START, draws, 10
        if abs(reference.gibbs(*case) - 18 / 103) < 0.02:
            return case


def check_estimates(solution, reference, cases):
    """The burn-in may be off by one sweep here, since a test of its own charges for that."""

    def check(answer, *arguments):
        *question, burn_in = arguments
        right, *others = (reference.gibbs(*question, burn_in + extra) for extra in (0, -1, 1))
        if not any(answer == close_to(other) for other in others):
            assert answer == right

    solution.gibbs.satisfies(cases, check)


@part("blanket_conditional")
def test_one_child(solution, draw):
    """A child's factor is the probability of its current value."""
    solution.blanket_conditional.agrees_on(draw(one_variable, 6, size=2, children=1))


@part("blanket_conditional")
def test_worked_conditionals(solution):
    """The tables of the variable and its children are all used: 1/21, 11/51, 4/9 and 22/27."""
    for variable, c, r, probability in [
        ("C", True, False, 1 / 21),
        ("R", False, False, 11 / 51),
        ("C", False, True, 4 / 9),
        ("R", True, True, 22 / 27),
    ]:
        state = sprinkler_state(c, True, r, True)
        assert solution.blanket_conditional(SPRINKLER, variable, state) == probability


@part("blanket_conditional")
def test_several_children(solution, draw):
    """Every child gives a factor, from the row for the values of all its parents."""
    cases = draw(one_variable, 4, size=3, children=2) + draw(one_variable, 4, size=3, children=1)
    solution.blanket_conditional.agrees_on(cases)


@part("blanket_conditional", corner=True)
def test_no_children(solution, draw):
    """For a variable with no children, the answer comes from its own table alone."""
    solution.blanket_conditional.agrees_on(draw(one_variable, 4, size=2, children=0))


@part("blanket_conditional", corner=True)
def test_forced_value(solution, draw):
    """A blanket that leaves only one value possible gives 0 or 1."""
    cases = draw(forced, 3, value=True) + draw(forced, 1, value=False)
    solution.blanket_conditional.agrees_on(cases)


@part("sweep")
def test_newest_values(solution, draw):
    """Each variable is conditioned on the new values of the variables before it."""
    solution.sweep.agrees_on(both_values(draw, follow_the_leader, 2))


@part("sweep")
def test_fixed_evidence(solution, reference, draw):
    """The evidence stays fixed, and every other variable is decided by its draw."""
    cases = draw(one_sweep, 8, reference=reference, size=2, observed=1)
    solution.sweep.agrees_on(cases + draw(one_sweep, 8, reference=reference, size=3, observed=1))


@part("sweep")
def test_worked_sweep(solution):
    """Draws of 0.3 for C and 0.1 for R lead to (¬c, s, r, w). With 0.5 for R, there is no rain."""
    for draw_for_rain, rain in [(0.1, True), (0.5, False)]:
        state = solution.sweep(
            SPRINKLER, START, EVIDENCE, [0.3, draw_for_rain, draw_for_rain, 0.99]
        )
        assert state == sprinkler_state(False, True, rain, True)


@part("sweep", corner=True)
def test_no_evidence(solution, draw):
    """With no evidence every variable is resampled."""
    solution.sweep.agrees_on(both_values(draw, without_evidence, 1))


@part("sweep", convention=True)
def test_order_of_the_network(solution, draw):
    """A sweep follows the order of the network, whatever the order of the state."""
    solution.sweep.agrees_on(both_values(draw, state_in_another_order, 2))


@part("sweep", convention=True)
def test_unused_draw(solution, draw):
    """The draw at the position of an evidence variable is not used for another variable."""
    solution.sweep.agrees_on(both_values(draw, unused_draw, 2))


@part("sweep", convention=True)
def test_draw_equal_to_probability(solution):
    """A draw that equals the probability gives False."""
    solution.sweep.agrees_on([draw_on_the_boundary(name) for name in "ABC"])


@part("gibbs")
def test_lone_variable(solution, reference):
    """Each sweep after the burn-in counts once."""
    network, start, evidence = coin_and_evidence("A")
    low, high = [0.1, 0.5], [0.9, 0.5]
    runs = [[low, low, low, high], [high, high, high, low], [high, high, low, high, low]]
    cases = [(network, "A", evidence, start, np.array(run), 2) for run in runs]
    check_estimates(solution, reference, cases)


@part("gibbs")
def test_short_runs(solution, reference, draw):
    """The estimate is the fraction of states after the burn-in in which the query is true."""
    cases = draw(run, 5, reference=reference, size=2, observed=1, rows=5, burn_in=2)
    cases += draw(run, 5, reference=reference, size=3, observed=1, rows=8, burn_in=3)
    check_estimates(solution, reference, cases)


@part("gibbs")
def test_one_chain(solution, reference, draw):
    """Each sweep continues from the previous one, during the burn-in too."""
    check_estimates(solution, reference, both_values(draw, slow_start, 1))


@part("gibbs")
def test_worked_estimate(solution, reference, draw):
    """200 sweeps of the worked example give an estimate near 18/103."""
    check_estimates(solution, reference, draw(worked_run, 1, reference=reference))


@part("gibbs", convention=True)
def test_length_of_the_burn_in(solution, draw):
    """Exactly `burn_in` sweeps are left out, and `start` is not one of them."""
    solution.gibbs.agrees_on(both_values(draw, slow_start, 2))


@part("gibbs", corner=True)
def test_no_burn_in(solution, reference, draw):
    """With no burn-in every sweep counts."""
    solution.gibbs.agrees_on(
        draw(run, 4, reference=reference, size=2, observed=1, rows=5, burn_in=0)
    )
