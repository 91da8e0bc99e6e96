"""What an author's suite can rely on."""

from tests.support import grade, gradebox, verdicts, write

HIDDEN = "reference/averages/test_hidden.py"
MEDIAN = """
from grader.testing import part

@part("median")
def test_median(solution):
    assert solution.median([5, 1, 3]) == 3
"""


def solved(course, mean=""):
    return (course / "reference/averages/solution.py").read_text() + mean


def test_pytests_own_features_work_and_share_nothing(course):
    suite = """
import pytest

@pytest.fixture
def values(tmp_path):
    return [2, 4]

@part("mean")
@pytest.mark.parametrize("extra, expected", [([6], 4), ([0, 0], 1.5)])
def test_mean(solution, values, extra, expected):
    values += extra
    extra.clear()
    assert solution.mean(values) == pytest.approx(expected)

class TestErrors:
    @part("mean")
    def test_nothing(self, solution):
        with pytest.raises(ZeroDivisionError):
            solution.mean([])
"""
    write(course, {HIDDEN: MEDIAN + suite, "pytest.ini": "[pytest]\naddopts = --nonsense"})
    files = {f"right{n}/averages.py": solved(course, f"# {n}") for n in range(2)}
    files["empty/averages.py"] = solved(course, "import numpy\ndef mean(v): return numpy.array([])")
    results = grade(course, files, "--jobs", "1", env={"PYTEST_PLUGINS": "absent"})
    assert [results[name]["score"] for name in ("right0", "right1")] == [10, 10]
    assert results["empty"]["parts"][0]["score"] == 0


def test_a_fault_in_the_suite_is_held_and_is_no_zero(course):
    suite = '@part("mean")\ndef test_mean(solution):\n    assert solution.mean([1]) == typo'
    write(course, {HIDDEN: MEDIAN + suite})
    result = grade(course, {"ada/averages.py": solved(course)})["ada"]
    assert verdicts(result) == ["grader_error", "passed"]
    assert result["score"] is None and "typo" in result["fault"]


def test_a_passed_function_can_be_called_and_counted_and_no_more(course):
    suite = """
@part("mean")
def test_mean(solution, rng):
    asked = []
    def value(index):
        asked.append(index)
        assert len(asked) <= 3, "Too many looks."
        return [1, 2, 6][index]
    assert solution.mean(value, rng) == 3
"""
    mean = "\nplain = mean\ndef mean(values, rng=None):\n    if not rng: return plain(values)\n    "
    right = solved(course, mean + "return sum(map(values, range(3))) / 3 + 0 * rng.random()")
    greedy = (
        "for n in range(9):\n        try: values(0)\n        except ValueError: pass\n    return 3"
    )
    files = {"right/averages.py": right, "greedy/averages.py": solved(course, mean + greedy)}
    write(course, {HIDDEN: MEDIAN + suite, "reference/averages/solution.py": right})
    results = grade(course, files)
    assert (results["right"]["score"], results["greedy"]["score"]) == (10, 7)


def test_an_exercise_can_allow_packages_and_read_its_data(course):
    manifest = course / "exercises/averages/exercise.toml"
    manifest.write_text(
        manifest.read_text().replace('# packages = ["scipy"]', 'packages = ["pandas", "scipy"]')
    )
    mean = """
from pathlib import Path
import pandas as pd
from scipy import special
OFFSET = pd.read_csv(Path(__file__).parent / "data" / "offset.csv")["offset"][0]
def mean(values):
    return pd.Series(values).mean() + special.erf(OFFSET)
"""
    right = solved(course, mean)
    write(course, {"exercises/averages/data/offset.csv": "offset\n0\n"})
    write(course, {"reference/averages/solution.py": right})
    relative = right.replace('Path(__file__).parent / "data" / "offset.csv"', '"data/offset.csv"')
    results = grade(course, {"ada/averages.py": right, "bo/averages.py": relative})
    assert [(each["score"], each["confinement"]) for each in results.values()] == [
        (10, "landlock")
    ] * 2
    gradebox("start", course.parent / "work", cwd=course)
    write(course.parent / "work", {"exercises/averages/averages.py": right})
    gradebox("check", cwd=course.parent / "work")


def test_naps_between_calls_to_the_judge_add_up(course):
    suite = '@part("mean")\ndef test_mean(solution):\n    assert solution.mean([2], abs) == 2\n'
    mean = "\nimport time\ndef mean(values, ask=abs):\n{}    return sum(values) / len(values)\n"
    naps = "    for _ in range(1500 * (ask is not abs)): time.sleep(0.008), ask(1)\n"
    napping = solved(course, mean.format(naps))
    solution = {"reference/averages/solution.py": solved(course, mean.format(""))}
    write(course, {HIDDEN: MEDIAN + suite, **solution})
    assert verdicts(grade(course, {"ada/averages.py": napping})["ada"]) == ["timeout", "passed"]
