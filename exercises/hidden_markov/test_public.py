import numpy as np

from exercises.shared.networks import random_distribution
from grader.testing import as_array, close_to, part

WEATHER = np.array([[0.7, 0.3], [0.3, 0.7]])
UMBRELLA = np.array([0.5, 0.5]), WEATHER, np.array([[0.9, 0.1], [0.2, 0.8]])
# It starts in state 0 and can only move to the right.
LEFT_TO_RIGHT = (
    np.array([1.0, 0.0, 0.0]),
    np.array([[0.6, 0.4, 0.0], [0.0, 0.5, 0.5], [0.0, 0.0, 1.0]]),
    np.array([[0.8, 0.2], [0.7, 0.3], [0.1, 0.9]]),
)
# Each state has a symbol that it never emits.
TELLTALE = np.array([0.5, 0.5]), WEATHER, np.array([[0.6, 0.4, 0.0], [0.0, 0.3, 0.7]])
DIE = np.array([0.5, 0.5]), WEATHER, np.array([[0.05, 0.1, 0.85], [0.15, 0.02, 0.83]])
LONG_SEQUENCE = *DIE, [0, 0, 0, 1, 1] * 80
SPARSE_CHAINS = [(np.array([[0.0, 1.0], [0.5, 0.5]]),), (LEFT_TO_RIGHT[1],)]


def table(rng, rows, columns):
    """Two columns are in tenths, with no row like another or like its mirror image."""
    if columns > 2:
        return np.array([random_distribution(rng, columns) for _ in range(rows)])
    tenths = 1 + rng.permutation(4)[:rows]
    return np.array([rng.permutation([count, 10 - count]) for count in tenths]) / 10


def chain(rng, states):
    """A chain that settles within 20 steps."""
    while True:
        transition = table(rng, states, states)
        if np.sort(abs(np.linalg.eigvals(transition)))[-2] < 0.55:
            return (transition,)


def slow_chain(rng):
    """It needs 200 to 300 steps to come within 0.0001 of its limit."""
    leave, come_back = rng.permutation([0.01, 0.02])
    return (np.array([[1 - leave, leave], [come_back, 1 - come_back]]),)


def prediction(rng, states, n):
    return table(rng, 1, states)[0], table(rng, states, states), n


def sequence(rng, states, symbols, length):
    """The model starts in its stationary distribution, which is uneven.

    So a transition before the first symbol changes nothing. That convention has its own tests.
    """
    while True:
        transition = table(rng, states, states)
        initial = np.linalg.matrix_power(transition, 1024)[0].round(9)
        is_round = states > 2 or np.array_equal(initial, initial.round(2))
        if is_round and np.ptp(initial) > 0.1:
            emission = table(rng, states, symbols)
            return initial, transition, emission, rng.integers(symbols, size=length).tolist()


def alternating(rng):
    """The chain nearly always changes state, so an early transition reverses the first belief."""
    first = int(rng.choice([1, 2, 8, 9]))
    initial, transition = np.array([first, 10 - first]) / 10, np.array([[0.1, 0.9], [0.9, 0.1]])
    return initial, transition, np.array([[0.6, 0.4], [0.4, 0.6]]), [int(rng.integers(2))] * 2


def decoding(rng, reference, **sizes):
    """The best path is no mirror image of itself, and no single step gives it away."""
    while True:
        case = sequence(rng, **sizes)
        best = reference.viterbi(*case)
        rivals = best[::-1], reference.forward(*case).argmax(axis=1)
        if all(
            log_probability(path, *case) < log_probability(best, *case) - 0.01 for path in rivals
        ):
            return case


def log_probability(path, initial, transition, emission, observations):
    steps = as_array(path, (len(observations),))
    assert set(steps.tolist()) <= set(range(len(initial))), (
        "each entry of a path must be the number of a state"
    )
    states = steps.astype(int)
    factors = [initial[states[:1]], transition[states[:-1], states[1:]]]
    factors = np.concatenate([*factors, emission[states, observations]])
    assert factors.all(), "your path is impossible: one of its steps has probability 0"
    return float(np.log(factors).sum())


def as_likely_as_the_best(reference):
    def check(path, *case):
        best = log_probability(reference.viterbi(*case), *case)
        assert log_probability(path, *case) == close_to(best, rel=1e-5, abs=1e-5), (
            "the log probability of your path, which should be that of the most likely path"
        )

    return check


@part("n_step")
def test_after_a_rainy_day(solution):
    """After a rainy day the distribution is [0.7, 0.3], and then [0.58, 0.42]."""
    for days, distribution in [(1, [0.7, 0.3]), (2, [0.58, 0.42])]:
        assert solution.n_step(np.array([1.0, 0.0]), WEATHER, days) == distribution


@part("n_step")
def test_rows_are_left(solution, draw):
    """In the transition matrix, the row is the current state and the column is the next state."""
    cases = draw(prediction, 2, states=2, n=1) + draw(prediction, 3, states=2, n=2)
    solution.n_step.agrees_on(cases + draw(prediction, 1, states=3, n=3))


@part("n_step", corner=True)
def test_no_steps(solution, draw):
    """After no steps the distribution is the initial one."""
    solution.n_step.agrees_on(draw(prediction, 3, states=2, n=0))


@part("stationary")
def test_unchanged_by_a_step(solution, draw):
    """The stationary distribution sums to 1, and a step leaves it unchanged."""
    flipping = np.array([[0.2, 0.8], [0.6, 0.4]])
    cases = [(flipping,), (flipping[::-1, ::-1],), (WEATHER,), *draw(chain, 3, states=3)]
    solution.stationary.agrees_on(cases, abs=1e-4)


@part("stationary", corner=True)
def test_slow_chain(solution):
    """A chain that takes hundreds of steps to converge still reaches its limit."""
    solution.stationary.agrees_on([(np.array([[0.98, 0.02], [0.01, 0.99]]),)], abs=1e-4)


@part("stationary", corner=True)
def test_sparse_chains(solution):
    """A chain with transitions of probability 0 has a stationary distribution too."""
    solution.stationary.agrees_on(SPARSE_CHAINS, abs=1e-4)


@part("forward")
def test_two_umbrellas(solution):
    """One umbrella gives rain a probability of 0.818, and a second 0.883."""
    assert solution.forward(*UMBRELLA, [0, 0]) == [[9 / 11, 2 / 11], [621 / 703, 82 / 703]]


@part("forward")
def test_predict_and_weigh(solution, draw):
    """Each belief after the first predicts one step, then uses the new symbol's probability."""
    cases = draw(sequence, 4, states=2, symbols=2, length=2)
    solution.forward.agrees_on(cases + draw(sequence, 2, states=2, symbols=3, length=4))


@part("forward", convention="first step")
def test_first_belief_is_initial(solution, draw):
    """The first belief uses `initial` directly, with no transition before it."""
    solution.forward.agrees_on(draw(alternating, 4))


@part("forward", corner="one observation")
def test_single_belief(solution):
    """A single observation gives a table of one row."""
    solution.forward.agrees_on([(*UMBRELLA, [1])])


@part("forward", corner="zeros")
def test_impossible_states(solution):
    """A state that the model or a symbol rules out has belief 0."""
    solution.forward.agrees_on([(*LEFT_TO_RIGHT, [0, 1, 1]), (*TELLTALE, [0, 1, 2, 1])])


@part("forward", corner="underflow")
def test_long_filter(solution):
    """The beliefs stay exact when the whole sequence is too unlikely for a float."""
    solution.forward.agrees_on([LONG_SEQUENCE], abs=1e-4)


@part("viterbi")
def test_five_days(solution):
    """The most likely path of the worked example is rain, rain, dry, rain, rain."""
    assert solution.viterbi(*UMBRELLA, [0, 0, 1, 0, 0]) == [0, 0, 1, 0, 0]


@part("viterbi")
def test_whole_history(solution, reference, draw):
    """The path is the most likely as a whole, so later symbols can change earlier states."""
    cases = draw(decoding, 6, reference=reference, states=2, symbols=2, length=3)
    cases += draw(decoding, 6, reference=reference, states=3, symbols=2, length=6)
    solution.viterbi.satisfies(cases, as_likely_as_the_best(reference))


@part("viterbi")
def test_too_many_paths(solution, reference, draw):
    """The best path is found even when there are too many paths to try."""
    cases = draw(sequence, 1, states=3, symbols=2, length=30)
    solution.viterbi.satisfies(cases, as_likely_as_the_best(reference))


@part("viterbi", convention="first step")
def test_first_state_is_initial(solution, draw):
    """The path's first state comes from `initial`, with no transition before it."""
    solution.viterbi.agrees_on(draw(alternating, 4))


@part("viterbi", corner="one observation")
def test_single_state(solution):
    """A single observation gives a path of one state."""
    solution.viterbi.agrees_on([(*UMBRELLA, [0]), (*UMBRELLA, [1])])


@part("viterbi", corner="zeros")
def test_impossible_steps(solution, reference):
    """The path takes no step of probability 0."""
    cases = [(*LEFT_TO_RIGHT, [1, 1, 1, 1]), (*TELLTALE, [0, 1, 2, 1])]
    solution.viterbi.satisfies(cases, as_likely_as_the_best(reference))


@part("viterbi", corner="underflow")
def test_long_history(solution, reference):
    """The best path is found even when its probability is too small for a float."""
    solution.viterbi.satisfies([LONG_SEQUENCE], as_likely_as_the_best(reference))
