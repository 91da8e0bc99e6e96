import csv
import json
import subprocess

import pytest
from click.testing import CliRunner

from grader.cli import main
from grader.core.errors import NoSandbox
from grader.judge.pool import GradingPool
from tests.office import GRADEBOX, RIGHT


@pytest.mark.thorough
def test_the_demo_grades_a_varied_class_and_can_be_run_again(tmp_path):
    def run(*words):
        done = subprocess.run([GRADEBOX, *words], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    folder = tmp_path / "gradebox-demo"
    assert "$ gradebox grade gradebox-demo/submissions" in run("demo")
    grades = (folder / "grades.csv").read_text(encoding="utf-8-sig")
    statuses = {row["status"] for row in csv.DictReader(grades.splitlines())}
    assert statuses == {"graded", "needs a look", "nothing handed in"}
    results = json.loads(run("report", "-f", "json", "-g", folder / "gradebook.sqlite"))["results"]
    parts = [(each["exercise"], part) for each in results for part in each["parts"]]
    assert {part["verdict"] for _, part in parts} == {
        "passed",
        "wrong",
        "error",
        "missing",
        "timeout",
    }
    diagnosed = {exercise for exercise, part in parts if part["mistake"]}
    assert diagnosed == {"bayes_diagnosis", "returns", "adaboost", "kuhn_cfr"}
    assert len(list(folder.glob("report/students/*.html"))) == 24

    (folder / "submissions" / "027008" / "returns.py").write_text(RIGHT, encoding="utf-8")
    assert "Ran 0;" in run("demo")
    assert (folder / "submissions" / "027008" / "returns.py").read_text(encoding="utf-8") == RIGHT


def test_the_demo_keeps_out_of_a_folder_in_use(tmp_path):
    (tmp_path / "roster.csv").write_text("mine")
    result = CliRunner().invoke(main, ["demo", str(tmp_path)])
    assert result.exit_code == 2
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_without_a_sandbox_grade_refuses_and_the_demo_says_so(tmp_path, own_course, monkeypatch):
    real = GradingPool.grade

    def grade(self, job):
        if self.confined:
            raise NoSandbox("this is not Linux")
        return real(self, job)

    monkeypatch.setattr(GradingPool, "grade", grade)
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(main, ["--course", str(own_course), "demo", "here", "-j", "1"])
    assert result.exit_code == 0, result.output
    assert "No sandbox here: this is not Linux" in result.output
    assert "without a sandbox" in (tmp_path / "here/report/index.html").read_text(encoding="utf-8")
    refused = CliRunner().invoke(main, ["grade", "here/submissions"])
    assert refused.exit_code == 2
    assert "--unconfined" in refused.stderr
