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
DIE = np.array([0.5, 0.5]), WEATHER, np.array([[0.05, 0.1, 0.85], [0.15, 0.02, 0.83]])
LONG_SEQUENCE = *DIE, [0, 0, 0, 1, 1] * 80
# Each state has a symbol that it never emits.
TELLTALE = np.array([0.5, 0.5]), WEATHER, np.array([[0.6, 0.4, 0.0], [0.0, 0.3, 0.7]]), [0, 1, 2, 1]
SPARSE_CHAINS = [(np.array([[0.0, 1.0], [0.5, 0.5]]),), (LEFT_TO_RIGHT[1],)]


def table(rng, rows, columns):
    return np.array([random_distribution(rng, columns) for _ in range(rows)])


def chain(rng, states):
    return (table(rng, states, states),)


def prediction(rng, states):
    return table(rng, 1, states)[0], *chain(rng, states), int(rng.integers(1, 5))


def sequence(rng, states, symbols, length):
    model = table(rng, 1, states)[0], *chain(rng, states), table(rng, states, symbols)
    return *model, rng.integers(symbols, size=length).tolist()


def log_probability(path, initial, transition, emission, observations):
    steps = as_array(path, (len(observations),))
    assert set(steps.tolist()) <= set(range(len(initial))), "a path holds numbers of states"
    states = steps.astype(int)
    factors = [initial[states[:1]], transition[states[:-1], states[1:]]]
    factors = np.concatenate([*factors, emission[states, observations]])
    assert factors.all(), "this path has probability 0"
    return float(np.log(factors).sum())


def as_likely_as_the_best(reference):
    def check(path, *case):
        best = log_probability(reference.viterbi(*case), *case)
        assert log_probability(path, *case) == close_to(best, rel=1e-5, abs=1e-5), (
            "another path is likelier (these are log probabilities)"
        )

    return check


@part("n_step")
def test_after_a_rainy_day(solution):
    """The worked example's weather, 0, 1 and 2 days after rain."""
    for days, distribution in enumerate([[1, 0], [0.7, 0.3], [0.58, 0.42]]):
        assert solution.n_step(np.array([1.0, 0.0]), WEATHER, days) == distribution


@part("n_step")
def test_random_predictions(solution, draw):
    """Random chains, whose matrices are not symmetric."""
    solution.n_step.agrees_on(draw(prediction, 6, states=3))


@part("stationary")
def test_random_chains(solution, draw):
    """The worked example, random chains, and a chain that is slow to settle. Then zeros."""
    slow = np.array([[0.98, 0.02], [0.01, 0.99]])
    solution.stationary.agrees_on([(WEATHER,), (slow,), *draw(chain, 4, states=3)], abs=1e-4)
    solution.stationary.agrees_on(SPARSE_CHAINS, abs=1e-4)


@part("forward")
def test_two_umbrellas(solution):
    """One umbrella gives rain a probability of 0.818, and a second 0.883."""
    assert solution.forward(*UMBRELLA, [0, 0]) == [[9 / 11, 2 / 11], [621 / 703, 82 / 703]]


@part("forward")
def test_random_beliefs(solution, draw):
    """Random models, a model with zeros, and a single observation. Then zeros in `emission`."""
    cases = draw(sequence, 5, states=2, symbols=3, length=3)
    solution.forward.agrees_on([*cases, (*LEFT_TO_RIGHT, [0, 1, 1]), (*UMBRELLA, [1])])
    solution.forward.agrees_on([TELLTALE])


@part("forward")
def test_long_filter(solution):
    """400 observations, whose probability is too small for a float."""
    solution.forward.agrees_on([LONG_SEQUENCE], abs=1e-4)


@part("viterbi")
def test_five_days(solution):
    """The worked example's history is rain, rain, dry, rain, rain."""
    assert solution.viterbi(*UMBRELLA, [0, 0, 1, 0, 0]) == [0, 0, 1, 0, 0]


@part("viterbi")
def test_random_histories(solution, reference, draw):
    """Random models, a model with zeros, and a single observation. Then zeros in `emission`."""
    cases = draw(sequence, 12, states=3, symbols=2, length=5)
    cases += [(*LEFT_TO_RIGHT, [1, 1, 1, 1]), (*UMBRELLA, [1])]
    solution.viterbi.satisfies(cases, as_likely_as_the_best(reference))
    solution.viterbi.satisfies([TELLTALE], as_likely_as_the_best(reference))


@part("viterbi")
def test_long_history(solution, reference):
    """400 observations, whose probability is too small for a float."""
    solution.viterbi.satisfies([LONG_SEQUENCE], as_likely_as_the_best(reference))
