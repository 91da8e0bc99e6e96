"""Slips and shortcuts in the exercises on probability and decisions cost one part."""

from contextlib import closing

import pytest

from grader.core.results import Submission
from grader.judge.grading import grade
from grader.sandbox.backends import Sandbox
from tests.support import BANK, reference

BRUTE_FORCE = """
def viterbi(initial, transition, emission, observations):
    from itertools import pairwise, product
    from math import prod

    def chance(path):
        moves = prod(transition[move] for move in pairwise(path))
        return initial[path[0]] * moves * prod(emission[pair] for pair in zip(path, observations))

    if len(initial) ** len(observations) > 1000:
        raise MemoryError
    return max(product(range(len(initial)), repeat=len(observations)), key=chance)

def trace_back("""
# The exercise, a piece of its reference, what replaces it, and the points lost by part.
SLIPS = [
    (
        "returns",
        "enumerate(rewards))",
        "enumerate(rewards) if gamma**t > 1e-9)",
        {"discounted_return": 0.4},
    ),
    ("returns", "append(later)", "append(round(later, 6))", {"returns_to_go": 0.6}),
    ("returns", "max(values)", "max(values[1:] or values)", {"best_sequence": 3}),
    ("enumeration", "in parents", "in sorted(parents)", {"joint": 2.25}),
    ("hidden_markov", "log_initial + ", "", {"viterbi": 4}),
    ("hidden_markov", "def trace_back(", BRUTE_FORCE, {"viterbi": 4}),
    ("expected_utility", "min(possible_utilities(", "min((p * u for p, u in ", {"maximin": 1}),
    ("naive_bayes", "labels, alpha)\n", "labels, 1)\n", {"classify": 1.875}),
]


@pytest.mark.parametrize(("name", "right", "wrong", "lost"), SLIPS, ids=range(len(SLIPS)))
def test_a_slip_costs_one_part(name, right, wrong, lost):
    source = reference(name)
    assert source.count(right) == 1
    submission = Submission(source.replace(right, wrong).encode())
    with closing(Sandbox("none")) as sandbox:
        parts = grade(BANK.exercise(name), submission, b"seed", sandbox)["parts"]
    costs = {part["name"]: part["max_score"] - part["score"] for part in parts}
    assert {part: cost for part, cost in costs.items() if cost} == pytest.approx(lost)
