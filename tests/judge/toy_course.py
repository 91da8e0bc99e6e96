"""A small exercise whose later functions call earlier ones, for testing the scoring."""

from grader.core.course import Course
from tests.support import write

FUNCTIONS = {
    "mean": """
def mean(values):
    if not len(values):
        return 0.0
    return sum(values) / len(values)
""",
    "centre": """
def centre(values):
    return np.asarray(values) - mean(values)
""",
    "total": """
def total(weigh, values):
    if len(values) > 50:
        raise ValueError("too many")
    return sum(weigh(value) for value in values)
""",
    "spread": """
def spread(values):
    return total(lambda value: value**2, centre(values))
""",
}
SUITE = '''
import pytest
from grader.testing import part

def sample(rng):
    return ([1, *rng.integers(2, LARGEST, size=rng.integers(2, 5)).tolist()],)

def square(value):
    return value * value

@part("mean", corner="empty")
def test_empty(solution):
    """The mean of no values is 0."""
    assert solution.mean([]) == 0

@part("mean")
def test_mean(solution, draw):
    """The mean is the total over the count."""
    solution.mean.agrees_on(draw(sample, 6))

@part("centre")
def test_centre(solution, draw):
    """Each value loses the mean."""
    solution.centre.agrees_on(draw(sample, 6))

@part("total")
def test_total(solution, draw):
    """The weights add up, and a long list is refused."""
    for (values,) in draw(sample, 3):
        assert solution.total(square, values) == sum(map(square, values))
    with pytest.raises(ValueError):
        solution.total(square, [1] * 51)

@part("spread")
def test_spread(solution, draw):
    """The squared deviations add up."""
    solution.spread.agrees_on(draw(sample, 6))
'''
SHARED_CORNER = '''
@part("total", corner="empty")
def test_total_of_nothing(solution):
    """The total of no values is 0."""
    assert solution.total(square, []) == 0
'''
MEAN_NEEDS_VALUES = "def mean(values):\n    return sum(values) / len(values)"
TOTAL_NEEDS_VALUES = FUNCTIONS["total"].replace("len(values) > 50", "not 0 < len(values) <= 50")
MISTAKES = '''
from grader.testing import mistake

@mistake("mean")
def forgot_the_empty_list(values):
    """You divide by a count of 0."""
    return sum(values) / len(values)
'''
POINTS = {"mean": 4, "centre": 3, "total": 2, "spread": 1}


def solution(before="", **functions):
    """The right solution, with some functions replaced."""
    return "\n".join(["import numpy as np", before, *(FUNCTIONS | functions).values()])


def make(root, settings="", suite=SUITE):
    parts = "".join(f'[[parts]]\nname = "{name}"\npoints = {n}\n' for name, n in POINTS.items())
    heading = f'format = 1\ntitle = "Toy"\nunit = "One"\n{settings}\n[limits]\ncall_seconds = 0.5\n'
    stub = "".join(
        f"{code.split(':')[0]}:\n    raise NotImplementedError\n" for code in FUNCTIONS.values()
    )
    files = {
        "exercises/course.toml": 'format = 1\ntitle = "Toy"\nunits = ["One"]\n',
        "exercises/toy/exercise.toml": heading + parts,
        "exercises/toy/README.md": "# Toy",
        "exercises/toy/toy.py": stub,
        "exercises/toy/test_public.py": suite.replace("LARGEST", "9"),
        "reference/toy/test_hidden.py": suite.replace("LARGEST", "999"),
        "reference/toy/solution.py": solution(),
        "reference/toy/mistakes.py": MISTAKES,
    }
    return Course(write(root, files)).exercise("toy")
