"""A float for an index or a size costs a convention of its own part, and nothing in its callers."""

import pytest

from grader.core.results import Submission
from grader.judge.pool import Job
from tests.support import BANK, ROOT, grade_all, reference

RETYPED = """
import numpy

def retyped(value):
    if isinstance(value, numpy.ndarray):
        return value.astype(KIND)
    if isinstance(value, (list, tuple, set, frozenset)):
        return type(value)(map(retyped, value))
    return KIND(value) if isinstance(value, (int, numpy.integer)) else value

def retyping(function):
    return lambda *args, **kwargs: retyped(function(*args, **kwargs))

PART = retyping(PART)
"""
PARTS = [
    ("adaboost", "best_stump"),
    ("case_based", "retrieve"),
    ("convolution", "output_size"),
    ("dbscan", "neighbours"),
    ("dbscan", "core_points"),
    ("dbscan", "reachable"),
    ("expected_sarsa", "Agent.act"),
    ("hierarchical", "agglomerate"),
    ("kmeans", "assign"),
    ("minimax", "best_branch"),
    ("nearest_neighbours", "Classifier.neighbours"),
    ("normal_form", "dominated"),
    ("q_learning", "epsilon_greedy"),
]


def shares_lost(exercise, part, kind):
    """For the reference and the independent solution, which call different functions."""
    independent = (ROOT / "tests" / "independent" / f"{exercise}.py").read_text("utf-8")
    ending = RETYPED.replace("KIND", kind).replace("PART", part)
    jobs = [
        (index, Job(BANK.exercise(exercise), Submission((source + ending).encode()), b"integers"))
        for index, source in enumerate([reference(exercise), independent])
    ]
    return [
        {
            each["name"]: 1 - each["score"] / each["max_score"]
            for each in result["parts"]
            if each["score"] != each["max_score"]
        }
        for _, result in grade_all(jobs, workers=1)
    ]


@pytest.mark.parametrize(("exercise", "part"), PARTS)
def test_a_float_costs_at_most_a_fifth_of_its_own_part(exercise, part):
    for lost in shares_lost(exercise, part, "float"):
        assert list(lost) == [part] and lost[part] <= 0.2 + 1e-9


@pytest.mark.parametrize(("exercise", "part"), PARTS)
def test_a_numpy_integer_costs_nothing(exercise, part):
    assert shares_lost(exercise, part, "numpy.int32") == [{}, {}]
