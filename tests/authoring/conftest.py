import pytest

from grader.authoring.scaffold import new_course


@pytest.fixture
def course(tmp_path):
    """A new course, whose one exercise is `averages`."""
    new_course(tmp_path / "course")
    return tmp_path / "course"
