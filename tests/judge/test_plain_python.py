"""A file means what Python says it means. A repair is noted, and newer Python is held."""

import json
import sys

import pytest

from grader.core.python_versions import new_features
from tests.judge.toy_course import (
    FUNCTIONS,
    MEAN_NEEDS_VALUES,
    SHARED_CORNER,
    SUITE,
    TOTAL_NEEDS_VALUES,
    make,
    solution,
)
from tests.support import gradebox, write

STUB = "def mean(values):\n    raise NotImplementedError"
only_on_3_11 = pytest.mark.skipif(sys.version_info >= (3, 12), reason="the code is not newer here")


def with_first(statements, before=""):
    body = "".join(f"    {line}\n" for line in statements.splitlines())
    return solution(before, mean=FUNCTIONS["mean"].replace("    if not", f"{body}    if not"))


@pytest.mark.parametrize(
    "statements, before",
    [
        (
            "assert table[2] == 2",
            "def table(n): return table(n - 1) + [n] if n else [0]\ntable = table(3)",
        ),
        ("assert f.__annotations__['x'] is int", "def f(x: int): pass"),
        ("assert max == 3", "max = 3"),
        ("pile = list(range(300_000))\nwhile len(pile) > 299_000: drop(pile)", "drop = list.pop"),
        (
            "with tempfile.TemporaryFile() as f:\n"
            "  f.write(b'x'); f.seek(0); assert f.read() == b'x'",
            "import tempfile",
        ),
        (
            "with tempfile.NamedTemporaryFile('w') as f:\n"
            "  f.write('x'); assert open(f.name).read() == 'x'",
            "import tempfile",
        ),
        (
            "with tempfile.TemporaryDirectory() as d:\n"
            "  np.save(d + '/a', [7]); assert np.load(d + '/a.npy') == 7",
            "import tempfile",
        ),
        (
            "n, p = tempfile.mkstemp()\nos.fdopen(n, 'w').write('x')\n"
            "assert os.path.getsize(p) == 1\nos.remove(p)",
            "import os, tempfile",
        ),
        ("np.savetxt('a.txt', [7])\nassert np.loadtxt('a.txt') == 7", ""),
        (
            "assert json.loads(Path('a').read_text()) == 7",
            "import json\nfrom pathlib import Path\nPath('a').write_text('7')",
        ),
    ],
)
def test_what_runs_in_python_runs_here_with_no_note(mark, statements, before):
    result = mark(with_first(statements, before))
    assert (result["score"], result["notes"]) == (10, [])


@pytest.mark.parametrize(
    "source, score, note",
    [
        (solution() + "sum = 0", 10, "hides the function sum"),
        (solution() + "spread = spread([1])", 10, "hides the function spread"),
        (solution().replace("(values):", "(values: pd.Series):", 1), 10, "type hints on line 4"),
        (solution().replace("    ", "\u3000\u3000"), 10, "Line 5 of toy.py has a full-width space"),
        (solution() + "exit()\ndef spread(values): pass", 10, "comes after an error or an exit()"),
        (solution() + "def spread(values): pass", 9, "spread is defined twice, on lines 20 and 22"),
        (solution().replace("**2, centre", "**2，centre"), 9, "Switch your input method"),
    ],
)
def test_a_repair_or_a_likely_cause_is_noted(mark, source, score, note):
    result = mark(source)
    assert result["score"] == score and note in " ".join(result["notes"])


@only_on_3_11
@pytest.mark.parametrize(
    "source",
    [
        with_first('print(f"{" ".join("ab")}")'),
        with_first("print(f'{\"\\n\".join([])!r:>{2}}')"),
        with_first("import math; math.sumprod([], [])"),
        with_first("batched([], 1)", "from itertools import batched"),
        with_first("(1).is_integer()"),
        with_first("Numbers", "type Numbers = list[float]"),
        solution().replace("def mean(", "def mean[T: float]("),
        with_first("Box()", "class Box[T: (int, float)]: pass"),
        with_first("sumprod([], [])", "from math import *"),
        with_first('f"""{1 # one\'s }\n}"""'),
        with_first("A()", "from typing import override\nclass A:\n  @override\n  def f(): pass"),
        with_first("M", 'K = f"{"a"}"\nM = K + "x"'),
        with_first("M", "nope\n" * 40 + 'K = f"{"a"}"\nM = K + "x"'),
        with_first("values = values * K + [9] * (1 - K)", 'K = 0\nK = len(f"{"a"}")'),
        solution(mean=STUB) + FUNCTIONS["mean"].replace("mean(", "mean[T]("),
        with_first(
            "A().f()",
            'class A:\n  def f(self): raise NotImplementedError\nclass A:\n  def f(self): f"{"a"}"',
        ),
    ],
)
def test_work_that_needs_a_newer_python_is_held_with_the_reason(mark, source):
    result = mark(source)
    assert result["score"] is None and "needs Python 3.12" in result["fault"]


@pytest.mark.parametrize(
    "source, score",
    [
        (with_first('print(f"{values")'), 6),
        (with_first('print(f"{" ".join("ab")}"'), 6),
        (with_first("import math; math.sumproduct([], [])"), 6),
        (solution(spread="") + 'print(f"{" ".join("ab")}")', 9),
        (solution(mean=STUB) + 'print(f"{" ".join("ab")}")', 6),
        (solution() + 'print(f"{" ".join("ab")}")', 10),
        (with_first("sumprod([], [])", "from os import *"), 6),
        (with_first('f"{1 # one}"'), 6),
        (with_first("1 / 0", "try: pass\nexcept ValueError, e: pass"), 6),
    ],
)
def test_an_error_in_any_python_is_not_held(mark, source, score):
    assert mark(source)["score"] == score


@pytest.mark.parametrize(
    "statements, package",
    [
        ("import asyncio; asyncio.run(asyncio.sleep(0))", "asyncio"),
        ("from multiprocessing import Pool; Pool(2)", "multiprocessing"),
        ("from multiprocessing.dummy import Pool; Pool(2)", "multiprocessing"),
        ("from concurrent import futures; futures.ProcessPoolExecutor(2)", "multiprocessing"),
    ],
)
def test_a_package_that_cannot_work_here_is_named(mark, statements, package):
    said = mark(with_first(statements))["parts"][0]["failures"][0]["message"]
    assert f"{package} needs sockets, pipes or new processes" in said


def test_an_answer_with_a_syntax_error_below_its_stub_is_not_called_unwritten(mark):
    part = mark(solution(mean=STUB) + "def mean(values)\n    return 1")["parts"][0]
    assert "mean could not be defined" in part["failures"][0]["message"]


def test_follow_through_works_under_the_second_reading(mark):
    wrong = "def mean(values):\n    return 99"
    needs_k = FUNCTIONS["spread"].replace(":\n", ":\n    K[0]\n", 1)
    source = solution("K = []", mean=wrong, spread=needs_k)
    assert (
        mark(source + "exit()\nK.append(1)")["score"] == mark(source + "K.append(1)")["score"] == 6
    )


@pytest.mark.parametrize("mended_first", [True, False])
def test_mending_a_function_in_one_reading_keeps_follow_through_in_the_other(mark, mended_first):
    right, wrong = FUNCTIONS["mean"], "def mean(values):\n    return 99"
    calls, draft = FUNCTIONS["centre"], "def centre(values):\n    return 0"

    def result(mean):
        (first, centre), below = [(mean, draft), (wrong, calls)][:: 1 if mended_first else -1]
        return mark("\n".join([solution(mean=first, centre=centre), "exit()", *below]))

    assert (result(wrong)["score"], result(right)["score"]) == (6, 10)
    assert not any(part.get("mend_first") for part in result(right)["parts"])


def test_a_second_reading_that_improves_a_part_never_lowers_the_total(mark, tmp_path):
    corners = """
@part("total", corner="empty")
def test_total_of_nothing_again(solution):
    "No values have no weight."
    assert solution.total(abs, []) == 0

@part("total", corner=True)
def test_total_of_zero(solution):
    "The total of one zero is 0."
    assert solution.total(square, [0]) == 0
"""
    toy = make(tmp_path, suite=SUITE + SHARED_CORNER + corners)
    source = solution(mean=MEAN_NEEDS_VALUES, total=TOTAL_NEEDS_VALUES)
    draft = FUNCTIONS["total"].replace("> 50", "> 50 or list(values) == [0]")
    assert mark(f"{source}exit()\n{draft}", toy)["score"] == mark(source, toy)["score"] == 9.2


def test_a_note_that_explains_the_mark_comes_before_the_skipped_lines(mark, tmp_path):
    toy = make(tmp_path, suite=SUITE + SHARED_CORNER)
    source = solution("plt.plot()\n" * 6, mean=MEAN_NEEDS_VALUES, total=TOTAL_NEEDS_VALUES)
    notes = mark(source + "sum = 0", toy)["notes"]
    assert "same corner" in notes[0] and "hides the function sum" in notes[1]


def test_what_hangs_in_the_second_reading_costs_the_first_nothing(mark):
    source = solution("import os\nK = int('1')", mean="def mean(values):\n    return 99")
    source = source.replace("def spread(values):", "def spread(values):\n    K")
    assert mark(source + "exit()\n" + "os._exit(0)\n" * 6)["score"] == mark(source)["score"] == 6


def test_older_syntax_is_not_taken_for_newer():
    source = '''print(f"{a['b']!r:>{w}} {{x}} \\n", "{", f"""{a["b"]}""")  # f"{"a"}"\ntype = 1'''
    assert new_features(source) == []


@pytest.mark.parametrize(
    "last, is_new", [("KeyError", True), ("re.error", True), ("err", False), ("E", False)]
)
def test_except_without_brackets_is_new_only_if_it_ends_in_a_class(last, is_new):
    assert bool(new_features(f"try: pass\nexcept ValueError, {last}: pass")) == is_new


def test_the_kit_warns_a_student_whose_python_is_newer(workspace):
    kit = workspace / ".gradebox/kit.json"
    described = json.loads(kit.read_text())
    assert described["python"] == list(sys.version_info[:2])
    kit.write_text(json.dumps(described | {"python": [3, 10]}))
    said = gradebox("check", "returns", cwd=workspace, status=1).stdout
    assert "the course grades with 3.10" in " ".join(said.split())
    write(workspace, {"exercises/returns/returns.py": "import math\ndef f():\n  math.sumprod"})
    said = gradebox("submit", "--id", "7", cwd=workspace).stdout
    assert "Line 3 of returns.py uses math.sumprod" in " ".join(said.split())
