from exercises.hidden_markov.test_public import (
    LEFT_TO_RIGHT,
    SPARSE_CHAINS,
    TELLTALE,
    as_likely_as_the_best,
    chain,
    prediction,
    sequence,
)
from grader.testing import part


def sequence_with_zeros(rng):
    return *LEFT_TO_RIGHT, rng.integers(2, size=8).tolist()


@part("n_step")
def test_fresh_predictions(solution, draw):
    """Fresh chains of 4 states."""
    solution.n_step.agrees_on(draw(prediction, 10, states=4))


@part("stationary")
def test_fresh_chains(solution, draw):
    """Fresh chains of 2 and 6 states. Then zeros."""
    solution.stationary.agrees_on(draw(chain, 3, states=2) + draw(chain, 5, states=6), abs=1e-4)
    solution.stationary.agrees_on(SPARSE_CHAINS, abs=1e-4)


@part("forward")
def test_fresh_beliefs(solution, draw):
    """Fresh models, and a model with zeros. Then zeros in `emission`."""
    cases = draw(sequence, 6, states=3, symbols=4, length=8) + draw(sequence_with_zeros, 2)
    solution.forward.agrees_on(cases)
    solution.forward.agrees_on([TELLTALE])


@part("forward")
def test_fresh_long_filter(solution, draw):
    """A fresh sequence of 1,000 symbols."""
    solution.forward.agrees_on(draw(sequence, 1, states=5, symbols=8, length=1000), abs=1e-4)


@part("viterbi")
def test_fresh_histories(solution, reference, draw):
    """Fresh models, and a model with zeros. Then zeros in `emission`."""
    cases = draw(sequence, 20, states=4, symbols=3, length=8) + draw(sequence_with_zeros, 3)
    solution.viterbi.satisfies(cases, as_likely_as_the_best(reference))
    solution.viterbi.satisfies([TELLTALE], as_likely_as_the_best(reference))


@part("viterbi")
def test_fresh_long_history(solution, reference, draw):
    """A fresh sequence of 1,000 symbols."""
    cases = draw(sequence, 1, states=5, symbols=8, length=1000)
    solution.viterbi.satisfies(cases, as_likely_as_the_best(reference))
