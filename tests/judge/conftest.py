import pytest

from grader.core.results import Submission, worded
from grader.judge import grading
from grader.sandbox.backends import Sandbox
from tests.judge import toy_course


@pytest.fixture(scope="session")
def sandbox():
    made = Sandbox("required")
    yield made
    made.close()


@pytest.fixture(scope="session")
def toy(tmp_path_factory):
    return toy_course.make(tmp_path_factory.mktemp("toy"))


@pytest.fixture
def mark(toy, sandbox):
    def graded(source, exercise=toy, helpers=()):
        return worded(grading.grade(exercise, Submission(source.encode(), helpers), b"s", sandbox))

    return graded
