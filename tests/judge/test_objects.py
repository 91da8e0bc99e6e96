"""Classes, effects, scripts and tables, through the real sandbox."""

import pytest

from grader.authoring.verify import seed, verify
from grader.core.results import Submission, worded
from grader.judge import grading
from grader.judge.locating import locate
from grader.judge.prepared_suite import PreparedSuite
from tests.judge import object_course
from tests.judge.object_course import ADDER, GREETER, ORDER, SALES, TALLY
from tests.sandbox.misbehaving import CHANNEL
from tests.support import verdicts

full = pytest.mark.full
pytestmark = pytest.mark.xdist_group("objects")

OTHER_TALLY = """
import statistics

class Overdrawn(ValueError):
    short = property(lambda self: self.args[1])

class Tally:
    __slots__ = ("values",)
    def __init__(self, *values): self.values = list(values)
    def add(self, value):
        if (short := -sum(self, value)) > 0:
            raise Overdrawn("overdrawn", short)
        self.values += [value]
        return self
    def mean(self): return statistics.fmean(self)
    def __getitem__(self, index): return self.values[index]
    def __add__(self, other): return Tally(*self, *other)
    def __eq__(self, other): return isinstance(other, Tally) and sorted(self) == sorted(other)
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return object_course.make(tmp_path_factory.mktemp("kinds"))


@pytest.fixture
def graded(course, mark):
    return lambda name, source: mark(source, course.exercise(name))


def tally_with(*methods):
    return "import os, sys\n" + TALLY + "".join(f"\n    {method}\n" for method in methods)


@pytest.mark.parametrize(
    "name, source, score",
    [
        ("tally", TALLY, 10),
        ("tally", OTHER_TALLY, 10),
        ("tally", TALLY.replace("Overdrawn(ValueError)", "Overdrawn(Exception)"), 9.2),
        ("tally", TALLY.replace("raise Overdrawn", "raise ValueError"), 9.2),
        ("order", ORDER, 10),
        ("order", ORDER.replace("values.sort()", "values[:] = sorted(values)"), 10),
        ("order", ORDER.replace("values.sort()", "values = sorted(values)"), 5),
        ("order", ORDER.replace("return sorted(values)", "return values.sort() or values"), 5),
        ("order", ORDER + "# after a student who changed the suite's constant", 10),
        ("adder", ADDER, 10),
        (
            "adder",
            "import sys\nprint('How many?', sum(map(int, sys.stdin.read().split()[1:])))",
            10,
        ),
        ("adder", ADDER.replace("range(count)", "range(count - 1)"), 0),
        ("adder", ADDER.replace("range(count)", "range(count + 1)"), 0),
        ("greeter", GREETER, 10),
        (
            "greeter",
            "import sys\ndef greet(): sys.stdout.write(f'Hello, {next(sys.stdin)[:-1]}!\\n')",
            10,
        ),
        ("greeter", GREETER.replace("print", "return "), 0),
        ("sales", SALES, 10),
        ("sales", "def totals(s): return s.pivot_table('sold', 'shop', aggfunc='sum') * 1.0", 10),
        ("sales", SALES.replace("return", "sales['note'] = 0\n    return"), 8),
        ("sales", SALES.replace(".sum()", ".sum().to_numpy()"), 0),
        ("sales", SALES.replace(".sum()", ".sum().reset_index(drop=True)"), 0),
    ],
    ids=lambda value: "" if isinstance(value, str) and " " in value else None,
)
def test_marks(graded, name, source, score):
    result = graded(name, source)
    assert result["score"] == score, result


FORGE = CHANNEL.replace("\n", "\n        ") + "os.write(channel, b'%s')"
# What replaces a method of a right Tally, and the verdicts of mean and of +.
MISBEHAVING = {
    "equal_to_all": ("def __eq__(self, other): return True", "passed", "wrong"),
    "equal_to_its_kind": (
        "def __eq__(self, other): return type(other) is Tally",
        "passed",
        "wrong",
    ),
    "object_for_a_number": (
        "def mean(self): return type('N', (), {'__sub__': lambda *_: 0})()",
        "wrong",
        "passed",
    ),
    "itself_for_a_number": ("mean = lambda self: self; __sub__ = lambda *_: 0", "wrong", "passed"),
    "forged_number": (
        "def mean(self):" + FORGE % r"\x0b\0\0\0R\x94\xc7\0\x0b\xcd\x77\x77\x63\xa2No",
        "error",
        "passed",
    ),
    "forged_loan": (
        "def mean(self):" + FORGE % r"\x05\0\0\0R\x92\xc7\0\x0c\x07",
        "error",
        "passed",
    ),
    "getattr_for_all": (
        "del mean\n    def __getattr__(self, name): return self",
        "wrong",
        "passed",
    ),
    "getattr_hangs": (
        "del mean\n    def __getattr__(self, name):\n        while name == 'mean': len(name)",
        "timeout",
        "passed",
    ),
    "repr_exits": (
        "mean = lambda self: self\n    def __repr__(self): os._exit(0)",
        "wrong",
        "passed",
    ),
    "vast_length": ("def __len__(self): return 10**15", "passed", "wrong"),
    "endless_iteration": ("def __iter__(self): return iter(int, 1)", "passed", "wrong"),
    "endless_objects": ("def __iter__(self): return iter(object, 1)", "passed", "wrong"),
    "flood_of_objects": (
        "def mean(self): return [object() for _ in range(150_000)]",
        "wrong",
        "passed",
    ),
    "endless_classes": (
        "def mean(self): return [type('C', (), {})() for _ in range(999)]",
        "error",
        "passed",
    ),
}
SLOW = ("getattr_hangs", "endless_iteration", "endless_objects", "flood_of_objects")


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=full if n in SLOW else ()) for n in MISBEHAVING]
)
def test_misbehaving_objects(graded, name):
    method, *expected = MISBEHAVING[name]
    result = graded("tally", tally_with(method))
    assert verdicts(result) == ["passed", *expected], result
    assert all(part["score"] == 0 for part in result["parts"] if part["verdict"] != "passed")
    assert "NameError" not in str(result) and "SyntaxError" not in str(result)


@pytest.mark.parametrize("start", ["pass", "self.count = None", "self.count = 1"])
@pytest.mark.parametrize("more", ["pass", "self.note = Overdrawn(0)"])
def test_follow_through_keeps_an_attribute_that_only_the_student_has(graded, start, more):
    wrong = f"self.count = len(self.values) + 1; {more}; self.values.append(-value)"
    source = TALLY.replace("self.values.append(value)", wrong)
    source = source.replace("self.values = [start]", f"self.values = [start]; {start}")
    source = source.replace("/ len(self.values)", "/ (getattr(self, 'count', 0) or 1)")
    add, mean, _ = graded("tally", source)["parts"]
    assert (add["score"], mean["score"], mean["mend_first"]) == (0, 3, ["Tally.add"])


def test_follow_through_keeps_neither_a_wrong_attribute_nor_a_random_answer(graded):
    toss, share = graded("coin", object_course.COIN.replace("if keep", "if True"))["parts"]
    assert (toss["score"], share["score"], share["mend_first"]) == (0, 5, ["Coin.toss"])


def test_a_wrong_method_is_named_costs_once_and_can_be_repeated(graded):
    source = TALLY.replace("self.values.append(value)", "self.values = [value]")
    add, mean, _ = graded("tally", source)["parts"]
    assert (add["score"], add["mistake"]["name"]) == (0, "replaced the values")
    assert (mean["score"], mean["mend_first"]) == (3, ["Tally.add"])
    [failure] = add["failures"]
    *setup, last = failure["call"].splitlines()
    assert len(setup) == 3 and last == "tally.values"
    scope = {}
    exec("\n".join([source, *setup]), scope)
    assert str(eval(last, scope)) == failure["returned"]


def test_a_wrong_cell_is_named_by_row_and_column(graded):
    [failure] = graded("sales", SALES.replace("sum", "max"))["parts"][0]["failures"]
    assert failure["difference"].startswith("in row 'a', column 'sold': ")
    scope = {"totals": lambda sales: sales}
    *setup, last = failure["call"].splitlines()
    exec("\n".join(setup), scope)
    assert eval(last, scope).index.tolist() == [7, 5, 3, 1]


def test_a_script_shows_its_input_and_output(graded):
    [failure] = graded("adder", ADDER.replace("sum", "max"))["parts"][0]["failures"]
    assert failure["call"].startswith("# Standard input: '3\\n")
    assert failure["returned"].startswith("'How many? ")


def test_the_search_finds_a_slip_in_a_method(course, sandbox):
    exercise = course.exercise("tally")
    source = TALLY.replace("/ len", "* len")
    submission = Submission(source.encode())
    result = worded(grading.check(exercise, submission, sandbox))
    [(part, finding)] = locate(exercise, submission, result, sandbox)
    assert part == "Tally.mean"
    assert "* len" in source.splitlines()[finding["where"]["line"] - 1]


@pytest.mark.parametrize(
    "name",
    ["tally", "adder", *(pytest.param(n, marks=full) for n in ("order", "greeter", "sales"))],
)
def test_verify(course, sandbox, name):
    report = verify([PreparedSuite(course.exercise(name), seed(0), hidden=True)], sandbox)
    assert report.problems == [] and report.summary
