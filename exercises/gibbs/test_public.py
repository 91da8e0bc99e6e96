import numpy as np

from exercises.shared import networks
from exercises.shared.networks import SPRINKLER, sprinkler_state
from grader.testing import close_to, part

EVIDENCE = {"S": True, "W": True}
START = sprinkler_state(True, True, False, True)
# Draws are nudged by this much each way, to prove that rounding cannot change an answer.
MARGIN = 2e-6
THREE_SWEEPS = np.array(
    [[0.03, 0.37, 0.07, 0.43], [0.97, 0.63, 0.13, 0.57], [0.02, 0.93, 0.17, 0.33]]
)
NO_EVIDENCE = [(SPRINKLER, "C", {}, START, THREE_SWEEPS, burn_in) for burn_in in range(3)]


def one_variable(rng, size):
    network, variable, _ = networks.random_question(rng, size, observed=0)
    return network, variable, networks.random_state(rng, list(network))


def chain(rng, size, observed, rows):
    network, query, evidence, draws = networks.sampling_problem(rng, size, observed, rows)
    start = networks.random_state(rng, list(network)) | evidence
    return network, query, evidence, start, draws


def one_sweep(rng, reference, size, observed):
    while True:
        network, _, evidence, start, (draws,) = chain(rng, size, observed, rows=1)
        low, high = (
            reference.sweep(network, start, evidence, (draws + nudge).tolist())
            for nudge in (-MARGIN, MARGIN)
        )
        if low == high:
            return network, start, evidence, draws.tolist()


def run(rng, reference, size, observed, rows):
    while True:
        *question, draws = chain(rng, size, observed, rows)
        burn_in = int(rng.integers(1, rows // 2))
        low, high = (
            reference.gibbs(*question, draws + nudge, burn_in) for nudge in (-MARGIN, MARGIN)
        )
        if low == high and 0 < low < 1:
            return *question, draws, burn_in


@part("blanket_conditional")
def test_worked_conditionals(solution):
    """The worked example's conditionals: 1/21, 11/51, 4/9 and 22/27."""
    for variable, c, r, probability in [
        ("C", True, False, 1 / 21),
        ("R", False, False, 11 / 51),
        ("C", False, True, 4 / 9),
        ("R", True, True, 22 / 27),
    ]:
        state = sprinkler_state(c, True, r, True)
        assert solution.blanket_conditional(SPRINKLER, variable, state) == probability


@part("blanket_conditional")
def test_random_conditionals(solution, draw):
    """Random networks, and a blanket that leaves only one value possible."""
    forced = SPRINKLER, "R", sprinkler_state(True, False, True, True)
    solution.blanket_conditional.agrees_on([*draw(one_variable, 10, size=4), forced])


@part("sweep")
def test_worked_sweep(solution):
    """Draws of 0.3 for C and 0.1 for R lead to (¬c, s, r, w). With 0.5 for R, there is no rain."""
    for draw_for_rain, rain in [(0.1, True), (0.5, False)]:
        state = solution.sweep(SPRINKLER, START, EVIDENCE, [0.3, 0.99, draw_for_rain, 0.99])
        assert state == sprinkler_state(False, True, rain, True)


@part("sweep")
def test_random_sweeps(solution, reference, draw):
    """Random networks, and a draw of 0 for a value that is impossible."""
    impossible = {"A": ([], {(): 0.0})}, {"A": False}, {}, [0.0]
    cases = draw(one_sweep, 14, reference=reference, size=4, observed=1)
    solution.sweep.agrees_on([*cases, impossible])


@part("gibbs")
def test_short_runs(solution, reference, draw):
    """A few sweeps on random networks, after a burn-in. Then no evidence."""
    solution.gibbs.agrees_on(draw(run, 8, reference=reference, size=4, observed=1, rows=8))
    solution.gibbs.agrees_on(NO_EVIDENCE)


@part("gibbs")
def test_worked_estimate(solution, reference, draw):
    """1,500 sweeps of the worked example come near 18/103."""
    (draws,) = draw(networks.random_draws, 1, rows=1500, size=4)
    case = SPRINKLER, "C", EVIDENCE, START, draws, 0
    estimate = solution.gibbs(*case)
    assert estimate == reference.gibbs(*case)
    assert estimate == close_to(18 / 103, abs=0.08)
