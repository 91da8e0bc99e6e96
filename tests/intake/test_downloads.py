"""Whole downloads through the real command."""

import json
import random
import subprocess
import sys

import pytest

from benchmarks.lms_downloads import LAYOUTS, write_download, zipped
from tests.intake.helpers import RIGHT, STUB, WRONG

CLASS = {f"00{n:05}": {"returns.py": (RIGHT, WRONG, STUB)[n % 3]} for n in range(60)}
MANGLED = [
    ({"returns.py": random.Random(0).randbytes(500)}, "not text"),
    ({"returns.zip": zipped({"returns.py": RIGHT})[:150]}, "cut off"),
    ({"returns.rar": b"Rar!\x1a\x07"}, "RAR"),
    ({"returns.py": RIGHT, "returns (1).py": WRONG}, "differ"),
    ({"returns.ipynb": b'{"cells": [{"cell_type": "co'}, "cut off"),
    ({"returns.zip": zipped({"../returns.py": RIGHT})}, "leaves the archive"),
    ({"returns.zip": zipped({"returns.py": b" " * 5_000_000})}, "bomb"),
]
QUICK = ("canvas", "moodle", "blackboard", "gradescope", "chaoxing")


def gradebox(folder, *arguments):
    command = [sys.executable, "-m", "grader", *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def grade(folder, lms, work, *options):
    download = write_download(lms, folder, work)
    arguments = ["grade", download.path, "--roster", download.roster, "--jobs", 1, "--json"]
    return json.loads(gradebox(folder, *arguments, *options))


def scores(document):
    return {each["student"]: each["score"] for each in document["results"]}


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clean")
    found = scores(grade(folder, "folder", CLASS))
    right, wrong, stub = list(found.values())[:3]
    assert right > wrong > stub == 0
    return folder / "gradebook.sqlite", found


@pytest.mark.parametrize(
    "lms", [pytest.param(each, marks=() if each in QUICK else pytest.mark.full) for each in LAYOUTS]
)
def test_mangled_files_get_a_reason_and_change_no_other_score(tmp_path, clean, lms):
    gradebook, expected = clean
    victims = random.Random(lms).sample(sorted(CLASS), len(CLASS) // 20)
    turn = 3 * LAYOUTS.index(lms)
    damage = {each: MANGLED[(turn + at) % len(MANGLED)] for at, each in enumerate(victims)}
    work = CLASS | {each: files for each, (files, _) in damage.items()}
    document = grade(tmp_path, lms, work, "--seed-from", gradebook)
    assert scores(document) == expected | dict.fromkeys(victims)
    reasons = {case["student"]: case["reason"] for case in document["cases"]}
    assert reasons.keys() == damage.keys()
    for each, (_, why) in damage.items():
        assert why in reasons[each]
