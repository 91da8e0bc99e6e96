import shutil

import pytest

from grader.notebooks.library import require_nbgrader

require_nbgrader()  # before any test module, so that they all get the quick import


@pytest.fixture(scope="session")
def new_course(tmp_path_factory):
    """Makes a folder with an empty gradebook, which takes nbgrader seconds to create."""
    from tests.notebooks.courses import nbgrader

    blank = tmp_path_factory.mktemp("blank")
    nbgrader(blank, "db", "student", "list")
    return lambda: shutil.copytree(blank, tmp_path_factory.mktemp("nbgrader") / "course")
