"""A sampler is graded on sampling: the exact answer in its place loses the points."""

from pathlib import Path

import pytest

from grader.core.course import Course
from grader.core.results import Submission
from grader.judge.grading import grade
from grader.sandbox.backends import Sandbox

# It is exact wherever enumeration is feasible, and samples honestly on the large networks.
EXACT_INFERENCE = """
import itertools, math

honest = {name}

def exact(network, event):
    total = 0
    for values in itertools.product([True, False], repeat=len(network)):
        state = dict(zip(network, values))
        if event.items() <= state.items():
            total += math.prod(
                abs((not state[name]) - table[tuple(state[parent] for parent in parents)])
                for name, (parents, table) in network.items()
            )
    return total

def {name}(network, query, evidence, *rest):
    if len(network) > 10 or not (seen := exact(network, evidence)):
        return honest(network, query, evidence, *rest)
    posterior = exact(network, evidence | {{query: True}}) / seen
    return {answer}
"""


@pytest.mark.parametrize(
    ("exercise_id", "name", "answer"),
    [
        ("sampling", "rejection_sampling", "posterior, seen"),
        ("likelihood_weighting", "likelihood_weighting", "posterior, seen"),
        ("gibbs", "gibbs", "posterior"),
    ],
)
def test_exact_inference_is_not_a_sampler(exercise_id, name, answer):
    exercise = Course(Path(__file__).parents[2]).exercise(exercise_id)
    fake = EXACT_INFERENCE.format(name=name, answer=answer).encode()
    submission = Submission(exercise.solution.read_bytes() + fake)
    *steps, sampler = grade(exercise, submission, b"seed", Sandbox("none"))["parts"]
    assert all(step["score"] == step["max_score"] for step in steps)
    assert sampler["verdict"] == "wrong"
    assert sampler["score"] == 0
