import shutil

import pytest

from grader.integrations.nbgrader.dependency import require_nbgrader

require_nbgrader()  # before any test module, so that they all get the quick import


@pytest.fixture(scope="session")
def new_course(tmp_path_factory):
    """Makes a folder with an empty gradebook, which takes nbgrader seconds to create."""
    from tests.integrations.courses import nbgrader

    blank = tmp_path_factory.mktemp("blank")
    nbgrader(blank, "db", "student", "list")
    return lambda: shutil.copytree(blank, tmp_path_factory.mktemp("nbgrader") / "course")


@pytest.fixture(scope="session")
def graded(new_course):
    from tests.integrations.awkward_class import grade_the_class

    return grade_the_class(new_course())


@pytest.fixture
def course(graded, tmp_path):
    """A copy of the graded class whose source imports no Matplotlib, so that none is preloaded."""
    from tests.integrations.awkward_class import notebook
    from tests.integrations.courses import write

    copy = shutil.copytree(graded.course, tmp_path / "copy", symlinks=True)
    write(copy / "source/ps/work.ipynb", notebook())
    return copy
