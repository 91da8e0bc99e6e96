"""Corners, follow-through and forbidden names cost the same in `grade` and in both exports."""

import json
import zipfile

import nbformat
import pytest

from grader.integrations.gradescope.run import Autograder
from tests import support
from tests.integrations.courses import autograde_here, cell, nbgrader, records, write
from tests.judge.toy_course import (
    MEAN_NEEDS_VALUES,
    POINTS,
    SHARED_CORNER,
    SUITE,
    TOTAL_NEEDS_VALUES,
    make,
    solution,
)

FORBIDDEN = """
def centre(values):
    try:
        return np.asarray(values) - average(values)
    except BaseException:
        return np.asarray(values) - sum(values) / len(values)
"""
# Public values are below 9, so only hidden tests catch this.
SMALL_ONLY = "def mean(v):\n    return sum(x % 9 for x in v) / len(v) if len(v) else 0"
CLASS = {
    "right": (solution(), [4, 3, 2, 1]),
    "corner": (solution(mean=MEAN_NEEDS_VALUES), [3.2, 3, 2, 1]),
    "twice": (solution(mean=MEAN_NEEDS_VALUES, total=TOTAL_NEEDS_VALUES), [3.2, 3, 2, 1]),
    "follows": (solution(mean="def mean(values):\n    return sum(values)"), [0, 3, 2, 1]),
    "callback": (solution(total="def total(weigh, values):\n    return 0"), [4, 3, 0, 1]),
    "forbidden": (solution("from numpy import mean as average", centre=FORBIDDEN), [4, 0, 2, 1]),
    "alias": (solution(mean="mean = np.mean"), [0, 3, 2, 1]),
    "hidden": (solution(mean=SMALL_ONLY), [1, 3, 2, 1]),
}


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    root = make(
        tmp_path_factory.mktemp("toy"), 'forbid = ["numpy.mean"]', SUITE + SHARED_CORNER
    ).root
    for kind in ("nbgrader", "gradescope"):
        support.gradebox("package", "toy", "--format", kind, "--out", f"{kind}.zip", cwd=root)
    return root


def test_grade(toy):
    files = {f"{student}/toy.py": source for student, (source, _) in CLASS.items()}
    for student, result in support.grade(toy, files, "--jobs", "1").items():
        assert [part["score"] for part in result["parts"]] == CLASS[student][1], student


def test_the_nbgrader_export(toy, new_course):
    course = new_course()
    zipfile.ZipFile(toy / "nbgrader.zip").extractall(course)
    nbgrader(course, "generate_assignment", "toy")
    cells = nbformat.read(course / "release/toy/toy.ipynb", 4).cells
    tests = next(index for index, each in enumerate(cells) if each.source == "## Public tests")
    for student, (source, _) in CLASS.items():
        answered = [*cells[:tests], cell(source), *cells[tests:]]
        write(course / "submitted" / student / "toy/toy.ipynb", answered)
    nbgrader(course, "autograde", "toy", "--student", "forbidden")
    assert "7 graded, 0 held" in autograde_here(course, "toy").stdout
    found = records(course)
    names = [f"gradebox-hidden-{index}-{part}" for index, part in enumerate(POINTS, start=1)]
    for student, (_, scores) in CLASS.items():
        assert [found[student, "toy", name][0] for name in names] == scores, student


def test_gradescope(toy, tmp_path):
    zipfile.ZipFile(toy / "gradescope.zip").extractall(tmp_path / "source")
    visible = {}
    for student in ("right", "corner", "follows", "hidden"):
        source, scores = CLASS[student]
        support.write(tmp_path, {"submission/toy.py": source})
        results = Autograder(tmp_path).results()
        tests = results["tests"]
        pairs = zip(tests[::2], tests[1::2], strict=True)
        assert [round(a["score"] + b["score"], 4) for a, b in pairs] == scores, student
        assert all(0 <= test["score"] <= test["max_score"] for test in tests)
        shown = [test for test in tests if test["visibility"] == "visible"]
        visible[student] = json.dumps([results["output"], shown])
    assert visible["hidden"] == visible["right"] != visible["corner"]
    assert "keeps its points" in visible["follows"]
