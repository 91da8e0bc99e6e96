import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

from tests.office import BAYES, BAYES_WRONG, KNOWN, RETURNS, Office
from tests.support import ROOT, gradebox

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a graded class go to one worker, so that it is graded once."""
    for item in items:
        shares = {"graded", "results", "trained"}.intersection(item.fixturenames)
        if shares and not item.get_closest_marker("xdist_group"):
            item.add_marker(pytest.mark.xdist_group(item.path.parent.name))


@pytest.fixture(scope="session")
def open_folder():
    """A folder that other users can enter, unlike pytest's own."""
    with tempfile.TemporaryDirectory(prefix="gradebox-") as folder:
        os.chmod(folder, 0o755)
        yield Path(folder)


def open_python():
    """A Python that other users can run, if there is one: root's may lie in a private home."""
    if all(folder.stat().st_mode & 1 for folder in Path(sys.executable).resolve().parents):
        return sys.executable
    system = shutil.which("python3", path=os.defpath)
    recent = "import sys; sys.exit(sys.version_info < (3, 11))"
    return system if system and subprocess.run([system, "-c", recent]).returncode == 0 else None


@pytest.fixture(scope="session")
def installed(open_folder):
    """A new environment, outside the checkout, with gradebox from a built wheel."""
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", open_folder]
    subprocess.run([*build, ROOT], check=True, capture_output=True)
    home = open_folder / "venv"
    subprocess.run(
        [open_python() or sys.executable, "-m", "venv", "--without-pip", home], check=True
    )
    pip = [sys.executable, "-m", "pip", "--python", home / "bin" / "python", "install", "--quiet"]
    subprocess.run([*pip, "-c", ROOT / "constraints.txt", *open_folder.glob("*.whl")], check=True)
    return home


@pytest.fixture(scope="session")
def known_results(tmp_path_factory):
    """A gradebook with no students that has really graded each of KNOWN, to spare the judge."""
    office = Office(tmp_path_factory.mktemp("known"))
    files = {f"s{number}": text for number, text in enumerate(KNOWN)}
    files |= {"s0/bayes_diagnosis.py": BAYES, "s1/bayes_diagnosis.py": BAYES_WRONG}
    office.grade(files)
    tables = ("attempts", "handins", "downloads", "students", "exercises")
    office.sql("".join(f"DELETE FROM {table};" for table in tables))
    return office.gradebook


@pytest.fixture
def office(tmp_path, known_results, monkeypatch):
    monkeypatch.chdir(tmp_path)
    made = Office(tmp_path)
    shutil.copy(known_results, made.gradebook)
    return made


@pytest.fixture
def own_course(tmp_path):
    """A course of `returns` alone, to be edited."""
    root = tmp_path / "course"
    for folder in (RETURNS.public, RETURNS.secret):
        shutil.copytree(folder, root / folder.relative_to(RETURNS.root))
    shutil.copy(RETURNS.root / "exercises" / "course.toml", root / "exercises")
    return root


@pytest.fixture(scope="session")
def pristine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pristine")
    gradebox("start", "work", "returns", "adaboost", cwd=folder)
    return folder / "work"


@pytest.fixture
def workspace(pristine, tmp_path):
    return shutil.copytree(pristine, tmp_path / "work")
