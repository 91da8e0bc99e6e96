import shutil

import pytest

from tests.support import gradebox


@pytest.fixture(scope="session")
def pristine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pristine")
    gradebox("start", "work", "returns", "adaboost", cwd=folder)
    return folder / "work"


@pytest.fixture
def workspace(pristine, tmp_path):
    return shutil.copytree(pristine, tmp_path / "work")
