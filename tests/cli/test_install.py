"""Outside the checkout, with no development dependency."""

import json
import subprocess
import sys

import pytest

from tests.support import BANK, ROOT, gradebox

pytestmark = pytest.mark.xdist_group("installed")


@pytest.mark.thorough
def test_the_wheel_installs_one_package_and_runs_the_demo(installed, tmp_path):
    record = next(installed.glob("lib/*/site-packages/gradebox-*/RECORD")).read_text()
    tops = {line.partition("/")[0] for line in record.splitlines()}
    assert {top for top in tops if not top.endswith(".dist-info")} == {"grader", ".."}
    command = [installed / "bin/gradebox"]
    listed = json.loads(gradebox("list", "--json", cwd=tmp_path, command=command).stdout)
    assert sorted(each["id"] for each in listed["exercises"]) == BANK.ids
    assert "gradebox grade" in gradebox("demo", cwd=tmp_path, command=command).stdout


@pytest.mark.full
def test_the_demo_runs_from_a_git_url(tmp_path):
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    subprocess.run([tmp_path / "venv/bin/pip", "install", f"git+{ROOT.as_uri()}"], check=True)
    done = gradebox("demo", cwd=tmp_path, command=[tmp_path / "venv/bin/gradebox"])
    assert "gradebox grade" in done.stdout


def test_the_checkouts_script_is_the_same_command(tmp_path):
    script = gradebox("list", "--json", cwd=tmp_path, command=[sys.executable, ROOT / "cli.py"])
    assert script.stdout == gradebox("list", "--json", cwd=tmp_path).stdout
