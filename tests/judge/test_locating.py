"""The line of a slip is found with no help from the author, and nothing false is said."""

import json
import re

import pytest

from grader.core.results import Submission, add_finding, worded
from grader.judge import grading
from grader.judge.locating import locate
from grader.sandbox import readings
from grader.sandbox.notebook_cells import HEADER
from tests.judge.toy_course import solution
from tests.office import BACKWARDS, RIGHT
from tests.support import gradebox, write


@pytest.fixture
def search(toy, sandbox):
    def searched(source, helpers=()):
        submission = Submission(source.encode(), helpers)
        result = grading.check(toy, submission, sandbox)
        scores = [part["score"] for part in result["parts"]]
        for name, finding in locate(toy, submission, result, sandbox):
            add_finding(result, name, finding)
        assert [part["score"] for part in result["parts"]] == scores
        return [part for part in worded(result)["parts"] if "clues" in part]

    return searched


def mean(*body):
    lines = ["def mean(values):", "if not len(values): return 0.0", *body]
    return solution(mean="\n    ".join(lines))


def centre(*body):
    return solution(centre="\n    ".join(["def centre(values):", *body]))


@pytest.mark.parametrize(
    "source, told",
    [
        (mean("return sum(values) // len(values)  # here"), "operators"),
        (
            mean(
                "t = 0",
                "for i in range(len(values) - 1):  # here",
                "  t += values[i]",
                "return t / len(values)",
            ),
            "",
        ),
        (
            mean("t = 0", "for v in values:", "  t += v", "  return t / len(values)  # here"),
            "inside a loop",
        ),
        (
            mean("for v in values:", "  t = 0  # here", "  t += v", "return t / len(values)"),
            "outside it",
        ),
        (mean("t = sum(values)", "return len(values) / t  # here"), "position"),
        (mean("return sum(values)  # here"), "a step may be missing"),
        (
            mean(
                "t = i = 0",
                "while i < len(values):",
                "  t += values[i]",
                "  i *= 1  # here",
                "return t / i",
            ),
            "operators",
        ),
        (centre("m = mean(values)", "return [m - v for v in values]  # here"), "opposite sign"),
        (centre("m = mean(values)", "return [2 * (v - m) for v in values]  # here"), "is 2 times"),
        (
            centre("m = mean(values)", "return [v - m for v in values[1:]]  # here"),
            "one item is missing",
        ),
        (
            centre(
                "rows = [[]] * len(values)  # here",
                "for row, v in zip(rows, values): row.append(v)",
                "return [row[0] - mean(values) for row in rows]",
            ),
            "one and the same object",
        ),
        (
            centre(
                "out = values  # here",
                "for i in range(len(out)): out[i] = out[i] - mean(values)",
                "return out",
            ),
            "changes the argument `values`",
        ),
    ],
)
def test_the_line_is_found_and_the_fix_is_not_shown(search, source, told):
    [part] = search(source)
    assert source.splitlines()[part["where"]["line"] - 1].endswith("# here"), part["clues"]
    assert told in " ".join(part["clues"])
    assert "values[" not in " ".join(part["clues"])


@pytest.mark.parametrize(
    "source, told",
    [
        (mean("t = sum(values)  # here", "return t  # here"), "a step may be missing"),
        (
            centre(
                "m, out = mean(values), []",
                "for v in values: out.insert(0, v - m)  # here",
                "return out  # here",
            ),
            "reversed",
        ),
        (
            centre("m = mean(values)  # here", "return [v - m + 1 for v in values]  # here"),
            "off by +1",
        ),
    ],
)
def test_lines_that_could_each_be_the_slip_are_listed_and_none_is_singled_out(search, source, told):
    [part] = search(source)
    said = " ".join(part["clues"])
    lines = [n for n, text in enumerate(source.splitlines(), 1) if text.endswith("# here")]
    assert part["where"] is None
    assert [int(n) for n in re.findall(r"toy\.py, line (\d+):", said)] == lines
    assert told in said and "any one of these lines" in said


def test_a_much_larger_edit_that_also_passes_is_no_rival(search):
    # Halving `t` on the last line would pass too.
    source = mean("t = 2 * sum(values)  # here", "return t / len(values)")
    [part] = search(source)
    assert source.splitlines()[part["where"]["line"] - 1].endswith("# here")


@pytest.mark.parametrize(
    "source, told",
    [
        (
            mean(
                "x = np.ones(2) * 1e308",
                "y = x * 10  # here",
                "return (y - y)[0] + hash(str(values)) % 7",
            ),
            "first appears on line 6",
        ),
        (mean("return valeus[0] @ 'text'  # here"), "does not know this name"),
        (mean("return values.sort()[0] @ 'text'  # here"), "a value is None"),
    ],
)
def test_where_no_edit_helps_the_run_itself_gives_a_clue(search, source, told):
    [part] = search(source)
    assert source.splitlines()[part["where"]["line"] - 1].endswith("# here")
    assert told in " ".join(part["clues"])


def test_a_slip_in_a_helper_module_and_behind_a_callback_is_found(search):
    helper = (
        b"def total(weigh, values):\n    assert True\n    if len(values) > 50: raise ValueError\n"
    )
    helper += b"    return max(weigh(value) for value in values)\n"
    [part] = search(solution(total="from helper import total"), (("helper", helper),))
    assert part["where"] == {"file": "helper.py", "line": 4}


def test_nothing_is_said_of_right_or_unrelated_code(search):
    assert search(solution()) == []
    [part] = search(mean("return hash(str(values)) % 7"))
    assert (part["where"], part["clues"], part["mistake"]) == (None, [], None)


def test_a_runner_that_lies_about_the_line_cannot_break_the_result(search):
    search_class = "__import__('sys').modules['grader.sandbox.edit_search'].EditSearch"
    lie = f"{search_class}.handle = lambda *_: [1, [[0]]]"
    [part] = search(mean(lie, "return sum(values)"))
    assert part["where"] is None


def test_check_shows_the_failure_and_then_the_line(workspace):
    slip = RIGHT.replace("reward + gamma", "reward - gamma")
    line = next(n for n, text in enumerate(slip.splitlines(), 1) if "reward - gamma" in text)
    write(workspace, {"exercises/returns/returns.py": slip})
    said = gradebox("check", "returns", cwd=workspace, status=1).stdout
    assert said.index("Expected") < said.index(f"returns.py, line {line}") < said.index("> ")
    assert "reward + gamma" not in said
    [result] = json.loads(gradebox("check", "returns", "--json", cwd=workspace, status=1).stdout)[
        "results"
    ]
    assert result["parts"][1]["where"] == {"file": "returns.py", "line": line}


def test_grade_does_not_wait_for_the_line_and_the_pages_find_it_once(office):
    office.grade({"ada": BACKWARDS})
    [before] = office.document()["results"]
    assert before["parts"][1]["where"] is None
    assert "Running 1" in office.run("report", "--format", "html").stderr
    [after] = office.document()["results"]
    assert after["parts"][1]["where"]["file"] == "returns.py" and after["score"] == before["score"]
    assert "Running 1" not in office.run("report", "--format", "html").stderr


def test_a_draft_below_an_exit_is_not_searched(search):
    source = mean("return sum(values) // len(values)  # here")
    [part] = search(f"{source}\nexit()\ndef mean(values):\n    return sum(values) * len(values)\n")
    assert source.splitlines()[part["where"]["line"] - 1].endswith("# here")


def test_a_part_is_searched_under_the_reading_that_counted(toy, sandbox):
    source = mean("return 99") + "exit()\ndef mean(values):\n    return sum(values) / len(values)"
    assert grading.check(toy, Submission(source.encode(), ()), sandbox)["parts"][0]["reading"]
    source = source.replace("/ len", "// len")  # now both readings score 0, so one is chosen below
    submission = Submission(source.encode(), ())
    result = grading.check(toy, submission, sandbox)
    result["parts"][0]["reading"] = readings.SECOND
    found = dict(locate(toy, submission, result, sandbox))
    assert found["mean"]["where"]["line"] == len(source.splitlines())


def test_a_slip_in_a_written_module_is_found_beside_its_stub(search):
    module = mean("return sum(values) // len(values)  # here")
    stub = "def mean(values):\n    raise NotImplementedError"
    source = f"{HEADER}\n# %%\n{stub}\n# %% [module a]\n{module}\n# %%\nimport a"
    [part] = search(source)
    assert source.splitlines()[part["where"]["line"] - 1].endswith("# here")
