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
    ("returns", "append(later)", "append(round(later, 6))", {"returns_to_go": 0.3}),
    ("returns", "max(values)", "max(values[1:] or values)", {"best_sequence": 3}),
    ("enumeration", "in parents", "in sorted(parents)", {"joint": 3}),
    ("hidden_markov", "log_initial + ", "", {"viterbi": 4}),
    ("hidden_markov", "def trace_back(", BRUTE_FORCE, {"viterbi": 4}),
    ("expected_utility", "min(possible_utilities(", "min((p * u for p, u in ", {"maximin": 1}),
    ("naive_bayes", "labels, alpha)\n", "labels, 1)\n", {"classify": 1.875}),
    ("gibbs", "values[burn_in:]", "values", {"gibbs": 3}),
    ("gibbs", "values[burn_in:]", "values[burn_in + 2 :]", {"gibbs": 3}),
]
# Right algorithms that miss one corner or convention.
CORNERS = [
    ("enumeration", "    return prod(\n", "    return (lambda g: round(prod(g), 6))(\n"),
    ("gibbs", "in enumerate(network):", "in enumerate([v for v in network if v not in evidence]):"),
    ("gibbs", "if variable not in evidence:", "if evidence and variable not in evidence:"),
    ("gibbs", "values[burn_in:]", "values[burn_in + 1 :]"),
    ("gibbs", "values = []", "values = [start[query]]"),
    ("gibbs", "    return prod([", "    if not children: return 1.0\n    return prod(["),
    (
        "likelihood_weighting",
        "in enumerate(network):",
        "in enumerate([v for v in network if v not in evidence]):",
    ),
    ("sampling", "for sample in samples\n", "for sample in samples[::-1]\n"),
    ("hidden_markov", "predicted = initial", "predicted = initial @ transition"),
    ("hidden_markov", "np.log(initial)", "np.log(initial @ transition)"),
    ("returns", "for rewards in sequences]", "for rewards in zip(*zip(*sequences))]"),
    (
        "expected_utility",
        "    return tree\n",
        "    return tree if isinstance(tree, float) else None\n",
    ),
    (
        "value_iteration",
        "utilities) for cell, actions in transitions.items() if actions",
        "utilities) if actions else None for cell, actions in transitions.items()",
    ),
    ("policy_iteration", "    return policies\n", "    return policies[1:] or policies\n"),
]


def points_lost(name, right, wrong):
    source = reference(name)
    assert source.count(right) == 1
    submission = Submission(source.replace(right, wrong).encode())
    with closing(Sandbox("none")) as sandbox:
        parts = grade(BANK.exercise(name), submission, b"seed", sandbox)["parts"]
    costs = {part["name"]: part["max_score"] - part["score"] for part in parts}
    return {part: cost for part, cost in costs.items() if cost}


@pytest.mark.parametrize(("name", "right", "wrong", "lost"), SLIPS, ids=range(len(SLIPS)))
def test_a_slip_costs_one_part(name, right, wrong, lost):
    assert points_lost(name, right, wrong) == pytest.approx(lost)


@pytest.mark.parametrize(("name", "right", "wrong"), CORNERS, ids=range(len(CORNERS)))
def test_a_missed_corner_costs_at_most_one_point(name, right, wrong):
    (cost,) = points_lost(name, right, wrong).values()
    assert cost <= 1
