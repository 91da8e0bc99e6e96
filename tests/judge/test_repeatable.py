"""Under one seed, a submission gets one result."""

import subprocess
import sys

import pytest

from grader.judge.workers import core_count
from tests.support import grade, reference

RIGHT = reference("returns")
CHANCE = f"""{RIGHT}
import random, numpy as np
def returns_to_go(rewards, gamma):
    bare = [np.random.default_rng().random(), random.Random().random(), hash(("text", None))]
    return [random.random(), np.random.rand(), *bare, *set("abcdef")]
"""
CLASS = {
    "right/returns.py": RIGHT,
    "chance/returns.py": CHANCE,
    "wrong/returns.py": RIGHT.replace("gamma**t", "gamma ** (t + 1)"),
    "slow/returns.py": RIGHT.replace("later = 0.0", "later = 0.0 * sum(range(2_000_000))"),
    "endless/returns.py": RIGHT.replace("later = 0.0", "while True: pass"),
    "booster/adaboost.py": reference("adaboost"),
}


@pytest.mark.thorough
def test_jobs_load_and_the_users_settings_change_nothing(tmp_path):
    calm = grade(tmp_path, CLASS, "--jobs", "1")
    assert [calm[name]["score"] for name in ("right", "slow", "wrong", "endless")] == [10, 10, 6, 7]
    (tmp_path / "conftest.py").write_text("raise SystemExit")
    (tmp_path / "random.py").write_text("raise SystemExit")
    settings = {"PYTHONOPTIMIZE": "2", "PYTHONHASHSEED": "5", "PYTEST_ADDOPTS": "--nonsense"}
    spin = "import time\nend = time.time() + 60\nwhile time.time() < end: pass"
    hogs = [subprocess.Popen([sys.executable, "-c", spin]) for _ in range(4 * core_count())]
    try:
        again = ["--jobs", "3", "-g", "busy.sqlite", "--seed-from", "gradebook.sqlite"]
        busy = grade(tmp_path, {}, *again, env=settings)
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()
    assert busy == calm
