"""How a failure is chosen and worded."""

import dataclasses
import json

import numpy as np
import pytest

from grader.authoring.scaffold import new_course
from grader.core.messages import wording
from grader.judge import assertions
from grader.judge.calls import Call, Request
from grader.judge.explain import explain
from grader.judge.fixtures import FailedCase
from grader.judge.formatting import Paste
from grader.sandbox import wire
from tests.support import gradebox, write


def explained(answer, actual, relation, expected, source, message=""):
    call = Call("f", Request.of([1]), wire.encode(answer))
    with pytest.raises(assertions.Mismatch) as caught:
        assertions.check(actual, relation, expected, 1, source, lambda: message)
    failure = explain("", FailedCase(1, call, caught.value), {})
    return {name: wording(text) for name, text in failure.items()}


def test_a_measure_of_the_answer_is_not_shown_as_the_expected_answer():
    failure = explained(["A", "B"], 9, "<=", 7, "assert cost <= least", "the cost of your path")
    assert failure["expected"] == ""
    assert failure["message"] == "The cost of your path.\n  yours:    9\n  expected: at most 7"


@pytest.mark.parametrize(
    "actual, relation, source, told",
    [
        (2, "==", "assert solution.f(1)['s'] == 3", "The test compares `f(1)['s']`."),
        (False, "", "assert solution.f(1) is None", "The test requires `f(1) is None`."),
        (2, "==", "", "the form that it compares"),
    ],
)
def test_an_assertion_without_a_message_is_put_into_words(actual, relation, source, told):
    assert told in explained({"s": 2}, actual, relation, 3, source)["message"]


def test_a_column_is_told_from_a_flat_list_by_its_shape():
    column = np.ones((2, 1))
    failure = explained(column, column, "==", [1, 1], "assert answer == [1, 1]")
    assert failure["difference"] == "the shape is (2, 1), not (2,)"


def test_none_keeps_the_tests_own_words():
    said = explained(None, False, "", None, "assert path", "There is a path.")["message"]
    assert said.startswith("There is a path.\n") and "`return` is missing" in said


@dataclasses.dataclass
class Counter:
    count: int

    def up(self):
        self.count += 1

    def read(self):
        return self.count


def test_two_methods_of_one_object_share_it_when_pasted():
    counter, seen = Counter(4), []
    program = Paste().program("f", [counter.up, counter.read], {})
    exec(program, {"f": lambda up, read: seen.append(up() or read())})
    assert seen == [5]


SUITE = """
from grader.testing import part

@part("mean")
def test_worked(solution):
    assert solution.mean([2] * {length}) == 2

@part("mean")
def test_small(solution):
    assert solution.mean([2]) == 2

@part("median")
def test_median(solution):
    assert solution.median([2]) == 2
"""


@pytest.mark.parametrize("length, shown", [(8, "test_worked"), (500, "test_small")])
def test_the_worked_example_is_shown_unless_it_is_much_longer(tmp_path, length, shown):
    new_course(tmp_path)
    suite = {"exercises/averages/test_public.py": SUITE.format(length=length)}
    write(tmp_path, suite | {"averages.py": "def mean(values): return 0"})
    said = gradebox("check", "averages.py", "--json", cwd=tmp_path, status=1).stdout
    assert json.loads(said)["results"][0]["parts"][0]["failures"][0]["test"] == shown
