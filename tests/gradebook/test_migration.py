"""What the first release stored opens whole. format1/make.py made the files."""

import json
import sqlite3
import stat
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from grader.gradebook import migrations
from tests.office import Office
from tests.support import gradebox

FORMAT1 = Path(__file__).with_name("format1")
RELEASED = json.loads((FORMAT1 / "marks.json").read_text())


@pytest.fixture
def old(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    zipfile.ZipFile(FORMAT1 / "files.zip").extractall(tmp_path)
    office = Office(tmp_path)
    office.sql((FORMAT1 / "gradebook.sql").read_text("utf-8").replace("FOLDER", str(tmp_path)))
    return office


def contents(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone(), list(db.iterdump())


def columns(path):
    query = """SELECT m.name, c.name, c.type, c."notnull", c.pk
               FROM sqlite_master m LEFT JOIN pragma_table_info(m.name) c ORDER BY 1, c.cid"""
    with closing(sqlite3.connect(path)) as db:
        return db.execute(query).fetchall()


def assert_the_released_marks(document):
    for key in ("results", "students"):
        fields = RELEASED[key][0]
        assert [{name: each[name] for name in fields} for each in document[key]] == RELEASED[key]
    assert [each["id"] for each in document["cases"]] == RELEASED["cases"]


def test_a_gradebook_keeps_its_marks_and_is_backed_up_first(old, known_results):
    before = contents(old.gradebook)
    assert_the_released_marks(old.document())
    assert_the_released_marks(old.document())
    [backup] = old.folder.glob("*.bak")
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert contents(backup) == before
    assert columns(old.gradebook) == columns(known_results)


def test_a_migration_that_fails_changes_nothing(old, monkeypatch):
    def fail_at_the_end(db, step=migrations.STEPS[1]):
        step(db)
        db.execute("DELETE FROM attempts")
        raise OSError("the power failed")

    before = contents(old.gradebook)
    with monkeypatch.context() as patch:
        patch.setitem(migrations.STEPS, 1, fail_at_the_end)
        old.refusal("report")
    assert contents(old.gradebook) == before
    assert_the_released_marks(old.document())


def test_old_feedback_files_rulings_and_decisions_are_all_there(old):
    old.run("report", "--format", "html")
    page = (old.folder / "report/students/001.html").read_text("utf-8")
    assert "forgot to sort" in page
    assert "median([" in page
    assert "Fair enough." in page
    assert "override withdrawn" in old.run("attempts", "Ann").stdout
    old.run("attempts", "Cy", "--save", "out")
    assert "cells" in json.loads((old.folder / "out/averages-1/original.ipynb").read_text())
    old.run("settle", old.run("cases", "--settled").stdout.split()[0], "--undo")
    assert old.document("-e", "averages")["results"][4]["status"] == "review"


def test_the_course_and_the_hand_in_give_the_same_marks_today(old):
    old.run("grade", "handin-009.zip", "--jobs", 1)
    assert_the_released_marks(old.document())
    document = json.loads(old.run("regrade", "--json", "--jobs", 1).stdout)
    assert document["moved"] == []
    assert_the_released_marks(document)
    old.gradebook = old.folder / "new.sqlite"
    old.run("grade", "handin-009.zip", "--course", "course", "--jobs", 1)
    assert [(e["student"], e["score"]) for e in old.document()["results"]] == [("009", 4)]


def test_a_workspace_keeps_its_progress_and_can_be_checked(old):
    home = old.folder / "workspace"
    assert "1/2" in gradebox("list", cwd=home).stdout.replace(" of ", "/")
    checked = gradebox("check", "averages", "--json", cwd=home, status=1)
    [result] = json.loads(checked.stdout)["results"]
    assert [part["verdict"] for part in result["parts"]] == ["passed", "wrong"]
    assert "two in the middle" in gradebox("hint", "averages", cwd=home).stdout  # the second hint
