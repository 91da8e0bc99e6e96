import numpy as np

from exercises.hidden_markov.test_public import (
    DIE,
    LEFT_TO_RIGHT,
    TELLTALE,
    alternating,
    as_likely_as_the_best,
    chain,
    log_probability,
    prediction,
    sequence,
    slow_chain,
    test_sparse_chains,  # noqa: F401
)
from grader.testing import as_array, part
from reference.hidden_markov import solution as model

WITH_ZEROS = [(*LEFT_TO_RIGHT, [1, 1, 1, 0, 1, 0]), (*TELLTALE, [0, 2, 0, 1, 1, 2])]


def long_prediction(rng):
    return np.array([0.6, 0.4]), *slow_chain(rng), int(rng.integers(25, 40))


def misleading_chain(rng):
    """NumPy does not list the eigenvalue 1 first, and ten steps are too few."""
    leave = int(rng.integers(30, 36)) / 100
    return (np.array([[1 - leave, leave], [0.45 - leave, 0.55 + leave]]),)


def long_rolls(rng):
    """The start is fixed, so that a slip in the first step does the same on every seed."""
    return *DIE, [0] * 10 + rng.integers(2, size=990).tolist()


def stepwise(initial, transition, emission, observations, combine, follow):
    """The best state by each step's scores, or the path that their pointers give."""
    scores = [initial * emission[:, observations[0]]]
    for symbol in observations[1:]:
        scores.append(combine(scores[-1][:, None] * transition, axis=0) * emission[:, symbol])
    path = [int(each.argmax()) for each in scores]
    for t in reversed(range(len(path) - 1) if follow else ()):
        path[t] = int((scores[t] * transition[:, path[t + 1]]).argmax())
    return path


# Paths that nearly right decoders give, from (initial, transition, emission, observations).
RIVALS = [
    lambda *case: stepwise(*case, combine=np.max, follow=False),
    lambda *case: stepwise(*case, combine=np.sum, follow=False),
    lambda *case: stepwise(*case, combine=np.sum, follow=True),
    lambda *case: model.viterbi(*case)[::-1],
    lambda first, move, *rest: model.viterbi(np.ones_like(first), move, *rest),
    lambda first, *rest: model.viterbi(np.exp(first), *rest),  # no logarithm of `initial`
    lambda first, *rest: model.viterbi(np.exp(np.exp(first)), *rest),  # exp in place of log
    lambda first, move, *rest: model.viterbi(first, move.T, *rest),
    lambda first, move, emit, seen: model.viterbi(first / emit[:, seen[0]], move, emit, seen),
]


def decoding_against(rng, rival):
    while True:
        case = sequence(rng, states=4, symbols=3, length=8)
        best, other = (log_probability(f(*case), *case) for f in (model.viterbi, RIVALS[rival]))
        if other < best - 0.01:
            return case


def first_row(beliefs):
    return as_array(beliefs, (8, None))[0]


@part("n_step")
def test_predictions(solution, draw):
    """In each of the n steps, the row is the current state and the column is the next state."""
    cases = draw(long_prediction, 1)
    for n in (1, 2, 3):
        cases += draw(prediction, 2, states=4, n=n)
    solution.n_step.agrees_on(cases)


@part("n_step", corner=True)
def test_no_steps(solution, draw):
    """After no steps the distribution is the initial one."""
    solution.n_step.agrees_on(draw(prediction, 1, states=4, n=0))


@part("stationary")
def test_unchanged_by_a_step(solution, draw):
    """The stationary distribution sums to 1, and a step leaves it unchanged."""
    cases = draw(misleading_chain, 1) + draw(chain, 2, states=3) + draw(chain, 3, states=6)
    solution.stationary.agrees_on(cases, abs=1e-4)


@part("stationary", corner=True)
def test_slow_chain(solution, draw):
    """A chain that takes hundreds of steps to converge still reaches its limit."""
    solution.stationary.agrees_on(draw(slow_chain, 1), abs=1e-4)


@part("forward")
def test_first_belief(solution, draw):
    """The first belief combines the initial distribution with the first symbol's probability."""
    solution.forward.agrees_on(draw(sequence, 4, states=3, symbols=4, length=8), view=first_row)


@part("forward")
def test_predict_and_weigh(solution, draw):
    """Each belief after the first predicts one step, then uses the new symbol's probability."""
    cases = draw(sequence, 2, states=3, symbols=4, length=8)
    solution.forward.agrees_on(cases + draw(sequence, 2, states=4, symbols=3, length=8))


@part("forward", convention="first step")
def test_first_belief_is_initial(solution, draw):
    """The first belief uses `initial` directly, with no transition before it."""
    solution.forward.agrees_on(draw(alternating, 2))


@part("forward", corner="one observation")
def test_single_belief(solution, draw):
    """A single observation gives a table of one row."""
    solution.forward.agrees_on(draw(sequence, 1, states=3, symbols=4, length=1))


@part("forward", corner="zeros")
def test_impossible_states(solution):
    """A state that the model or a symbol rules out has belief 0."""
    solution.forward.agrees_on(WITH_ZEROS)


@part("forward", corner="underflow")
def test_long_filter(solution, draw):
    """The beliefs stay exact when the whole sequence is too unlikely for a float."""
    solution.forward.agrees_on(draw(sequence, 1, states=5, symbols=8, length=700), abs=1e-4)


@part("viterbi")
def test_whole_history(solution, reference, draw):
    """The path is the most likely as a whole, even when there are too many paths to try."""
    cases = draw(sequence, 1, states=4, symbols=3, length=25)
    for rival in range(len(RIVALS)):
        cases += draw(decoding_against, 2, rival=rival)
    solution.viterbi.satisfies(cases, as_likely_as_the_best(reference))


@part("viterbi", convention="first step")
def test_first_state_is_initial(solution, draw):
    """The path's first state comes from `initial`, with no transition before it."""
    solution.viterbi.agrees_on(draw(alternating, 2))


@part("viterbi", corner="one observation")
def test_single_state(solution):
    """A single observation gives a path of one state."""
    solution.viterbi.agrees_on([(*DIE, [symbol]) for symbol in range(2)])


@part("viterbi", corner="zeros")
def test_impossible_steps(solution, reference):
    """The path takes no step of probability 0."""
    solution.viterbi.satisfies(WITH_ZEROS, as_likely_as_the_best(reference))


@part("viterbi", corner="underflow")
def test_long_history(solution, reference, draw):
    """The best path is found even when its probability is too small for a float."""
    cases = draw(long_rolls, 1)
    solution.viterbi.satisfies(cases, as_likely_as_the_best(reference))
