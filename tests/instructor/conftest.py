import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.instructor.office import BAYES, KNOWN, RETURNS, Office


@pytest.fixture(scope="session")
def known_results(tmp_path_factory):
    """A gradebook with no students that has really graded each of KNOWN, to spare the judge."""
    office = Office(tmp_path_factory.mktemp("known"))
    files = {f"s{number}": text for number, text in enumerate(KNOWN)}
    files["s0/bayes_diagnosis.py"] = BAYES
    office.grade(files)
    with closing(sqlite3.connect(office.gradebook)) as db:
        db.executescript("DELETE FROM attempts; DELETE FROM students; DELETE FROM exercises;")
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
