"""Driving the installed command, as users do."""

import json
import os
import subprocess
import sys
from pathlib import Path

from grader.core.course import Course
from grader.core.results import worded
from grader.judge.pool import open_pool

ROOT = Path(__file__).parents[1]
BANK = Course.bundled()
HEADLINE = ["bayes_diagnosis", "returns", "adaboost", "kuhn_cfr"]
GRADEBOX = [str(Path(sys.executable).with_name("gradebox"))]


def gradebox(*arguments, cwd, status=0, command=GRADEBOX, env=None, traceback=False, **options):
    done = subprocess.run(
        [*command, *map(str, arguments)],
        cwd=cwd,
        env={**os.environ, **(env or {})},
        capture_output=True,
        text=True,
        timeout=1500,
        **options,
    )
    assert done.returncode == status, done.stdout + done.stderr
    assert ("Traceback (most recent" in done.stderr) == traceback, done.stderr
    return done


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def grade(folder, files, *arguments, **options):
    """Grades `{"student/exercise.py": source}`, and gives the results by student."""
    write(folder / "class", files)
    done = gradebox("grade", "class", "--json", *arguments, cwd=folder, **options)
    results = json.loads(done.stdout)["results"]
    return {result["student"]: result for result in results if result["parts"]}


def reference(exercise):
    return BANK.exercise(exercise).solution.read_text("utf-8")


def verdicts(result):
    return [part["verdict"] for part in result["parts"]]


def grade_all(jobs, workers=None):
    """Gives `(key, result)` for each `(key, Job)`, from the real pool and sandbox."""
    with open_pool(workers) as pool:
        return [(key, worded(result)) for key, result in pool.grade_all(jobs)]
