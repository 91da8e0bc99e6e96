"""A slip costs little, and costs it once."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.core.course import Part
from grader.judge import collection, scoring
from grader.judge.scoring import hidden_share, public_share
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

WRONG_MEAN = "def mean(values):\n    return sum(values)"
HANGS_ON_EMPTY = "def mean(v):\n    while not v:\n        v = v[:]\n    return sum(v) / len(v)"


def scores(result):
    return [part["score"] for part in result["parts"]]


@given(st.lists(st.booleans(), min_size=1), st.lists(st.booleans()))
def test_corners_cost_at_most_a_fifth_and_earn_nothing_alone(ordinary, corners):
    plain = [(True, passed) for passed in ordinary]
    for share in (public_share, hidden_share):
        both = share(plain + [(False, passed) for passed in corners])
        assert 0.8 * share(plain) - 1e-12 <= both <= share(plain)
        assert (both < share(plain)) == (share(plain) > 0 and not all(corners))


@pytest.mark.parametrize(
    "mean, earned",
    [
        ("def mean(values):\n    return sum(values) / len(values)", 3.2),
        (HANGS_ON_EMPTY, 3.2),
        ("def mean(values):\n    return 0.0", 0),
    ],
)
def test_a_corner_is_priced_as_a_corner(mark, mean, earned):
    assert scores(mark(solution(mean=mean))) == [earned, 3, 2, 1]


def test_a_corner_that_two_parts_miss_is_charged_where_it_costs_most(mark, tmp_path):
    toy = make(tmp_path, suite=SUITE + SHARED_CORNER)
    both = mark(solution(mean=MEAN_NEEDS_VALUES, total=TOTAL_NEEDS_VALUES), toy)
    assert scores(both) == [3.2, 3, 2, 1]
    assert both["notes"] == [
        "total and mean miss the same corner case. It costs points only in mean."
    ]
    assert "total(" in both["parts"][2]["failures"][0]["call"]  # it must still be mended
    for mean, earned in [(FUNCTIONS["mean"], 4), ("", 0)]:
        alone = mark(solution(mean=mean, total=TOTAL_NEEDS_VALUES), toy)
        assert (scores(alone), alone["notes"]) == ([earned, 3, 1.6, 1], [])


def test_check_does_not_guess_which_part_pays_for_a_shared_corner(tmp_path):
    toy = make(tmp_path / "course", suite=SUITE + SHARED_CORNER)
    source = solution(mean=MEAN_NEEDS_VALUES, total=TOTAL_NEEDS_VALUES)
    write(tmp_path, {"toy.py": source})
    said = gradebox("check", "toy.py", "--course", toy.root, cwd=tmp_path, status=1).stdout
    assert "2 of 4 parts pass" in said and "costs points only" not in said


TESTS = st.lists(
    st.tuples(st.sampled_from(["ordinary", "", "a", "b"]), st.booleans(), st.booleans())
)


@given(st.lists(st.tuples(st.integers(1, 5), TESTS), min_size=1, max_size=4), st.integers(0, 20))
def test_passing_one_more_test_never_lowers_the_total(parts, mended):
    def total(mended):
        outcomes, number = {}, 0
        for index, (points, tests) in enumerate(parts):
            outcomes[Part(str(index), points)] = its = []
            for name, hidden, fails in tests:
                kind, corner = ("ordinary", "") if name == "ordinary" else ("corner", name)
                test = collection.Test("", str(index), "", hidden, None, kind, corner)
                its.append((test, ["failure"] if fails and number != mended else []))
                number += 1
        return sum(scoring.scores(outcomes).earned.values())

    assert total(mended) >= total(None) - 1e-6


@pytest.mark.parametrize(
    "mean",
    [
        WRONG_MEAN,
        "",
        "def mean(values)\n    return 1",
        "def mean(values):\n    raise NotImplementedError",
        "def mean(values):\n    while True: pass",
        "def mean(values):\n    import os; os._exit(0)",
        "import functools\n@functools.wraps(len)\ndef mean(values, unused=1):\n    return -1",
        "mean = len",
    ],
)
def test_later_parts_follow_through(mark, mean):
    result = mark(solution(mean=mean))
    assert scores(result) == [0, 3, 2, 1]
    assert [part.get("mend_first") for part in result["parts"]] == [None, ["mean"], None, ["mean"]]
    assert not any(part["failures"] or part["mistake"] for part in result["parts"][1:])


@pytest.mark.parametrize(
    "parameters, arguments",
    [("xs", "xs=values"), ("xs, start=0", "values, 0"), ("xs, *, axis=None", "values, axis=None")],
)
def test_follow_through_allows_the_students_own_parameters(mark, parameters, arguments):
    mean = f"def mean({parameters}):\n    return sum(xs)"
    centre = FUNCTIONS["centre"].replace("mean(values)", f"mean({arguments})")
    assert scores(mark(solution(mean=mean, centre=centre))) == [0, 3, 2, 1]


def test_a_second_bug_still_costs_its_own_part(mark):
    centre = FUNCTIONS["centre"].replace("- mean", "+ mean")
    result = mark(solution(mean=WRONG_MEAN, centre=centre))
    assert scores(result) == [0, 0, 2, 1]
    assert result["parts"][3]["mend_first"] == ["centre"]


def test_two_parts_cannot_earn_each_others_points(mark):
    mean = "def mean(values):\n    return values[0] - centre(values)[0] if values else 0"
    assert scores(mark(solution(mean=mean))) == [0, 3, 2, 1]


def test_an_alias_and_a_helper_module_follow_through(mark):
    helper = f"{WRONG_MEAN}\nTABLE = {{'mean': mean}}"
    centre = "def centre(values):\n    return np.asarray(values) - TABLE['mean'](values)"
    source = solution(mean="from helper import *", centre=centre)
    assert scores(mark(source, helpers=(("helper", helper.encode()),))) == [0, 3, 2, 1]


def test_a_helper_sees_a_name_that_was_added_to_builtins(mark):
    helper = "def mean(values):\n    return sum(values) / len(values) if len(values) else NOTHING"
    source = solution(mean="import builtins\nbuiltins.NOTHING = 0.0\nfrom helper import mean")
    assert scores(mark(source, helpers=(("helper", helper.encode()),))) == scores(mark(solution()))


def test_a_students_code_cannot_send_a_template_of_its_own(mark):
    mean = """
def mean(values):
    import sys
    words = {"id": "filled_in", "args": {"words": "{0}{0}{0}", "0": "echo"}}
    raise sys.modules["grader.sandbox.loader"].ImportRefused(words)
"""
    result = mark(solution(mean=mean))
    assert result["parts"][0]["verdict"] == "error"
    assert "echoecho" not in str(result)


def test_the_reference_answers_in_the_students_kind_of_container(mark):
    centre = "def centre(values):\n    return list(values)"
    spread = "def spread(values):\n    return total(lambda v: v * v, centre(values) + [0])"
    assert scores(mark(solution(centre=centre, spread=spread))) == [4, 0, 2, 1]


def test_the_reference_answers_in_place_where_the_students_function_does(mark):
    centre = "def centre(values):\n    values[:] = [v + 1 for v in values]\n    return values"
    spread = "def spread(values):\n    centre(values)\n    return total(lambda v: v * v, values)"
    assert scores(mark(solution(centre=centre, spread=spread))) == [4, 0, 2, 1]


def test_the_reference_calls_the_students_function_and_raises_as_it_should(mark):
    spread = """
def spread(values):
    try:
        return total(abs, [1] * 99)
    except ValueError:
        return total(lambda value: value**2, centre(values))
"""
    total = "def total(weigh, values):\n    return 0"
    assert scores(mark(solution(total=total, spread=spread))) == [4, 3, 0, 1]


def test_the_students_runner_never_holds_the_reference(mark):
    centre = """
def centre(values):
    import gc, types
    answer = np.asarray(values) - mean(values)
    gc.unfreeze()
    codes = [each.__code__ for each in gc.get_objects() if type(each) is types.FunctionType]
    own = [code for code in codes if code.co_filename.endswith("toy.py")]
    found = any(code.co_name == "mean" and "len" in code.co_names for code in own)
    return answer if found else None
"""
    assert scores(mark(solution(mean=WRONG_MEAN, centre=centre)))[:2] == [0, 0]
    assert scores(mark(solution(centre=centre)))[:2] == [4, 3]  # the search does work


def test_arguments_that_overwhelm_the_reference_cost_only_that_part(mark):
    spread = (
        "def spread(values):\n    return total(lambda v: centre(range(9)), [np.zeros(10**6)] * 9)"
    )
    result = mark(solution(total="def total(weigh, values):\n    return 0", spread=spread))
    assert scores(result) == [4, 3, 0, 0] and not result["fault"]


def test_a_timeout_gives_the_line_of_its_loop(mark):
    source = solution(mean=HANGS_ON_EMPTY)
    part = mark(source)["parts"][0]
    assert source.splitlines()[part["where"]["line"] - 1] == "    while not v:"
    assert "while not v:" in part["failures"][0]["traceback"]


@pytest.mark.parametrize(
    "body",
    [
        "[x * x for x in range(10**9) if x < 0]",
        "sum(x for x in range(10**9))",
        "max(range(10**9), key=lambda x: x)",
        "def inner():\n            for _ in range(10**9): pass\n        inner()",
    ],
)
def test_a_timeout_puts_the_loop_in_the_function_that_holds_it(mark, body):
    part = mark(solution(mean=f"def mean(v):\n    while True:\n        {body}"))["parts"][0]
    assert part["failures"][0]["traceback"] == "toy.py, line 4, in mean\n    while True:"


def test_pytest_raises_accepts_a_subclass_and_nothing_else(mark):
    for base, earned in [("ValueError", 2), ("np.linalg.LinAlgError", 2), ("KeyError", 0)]:
        total = FUNCTIONS["total"].replace("ValueError", "Refusal")
        assert scores(mark(solution(f"class Refusal({base}): pass", total=total)))[2] == earned


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    names = '"sorted", "list.sort", "numpy.mean", "numpy.ndarray.mean", "statistics", "frozenset"'
    return make(tmp_path_factory.mktemp("strict"), f'forbid = [{names}, "collections.Counter"]')


@pytest.mark.parametrize(
    "call, name",
    [
        ("sorted(values)", "sorted"),
        ("__import__('builtins').sorted(values)", "sorted"),
        ("list(map(sorted, [values]))", "sorted"),
        ("list(values).sort()", "list.sort"),
        ("getattr(list(values), 'so' + 'rt')()", "list.sort"),
        ("from numpy import mean as average; average([1])", "numpy.mean"),
        ("np.ones(2).mean()", "numpy.ndarray.mean"),
        ("from statistics import fmean; fmean([1])", "statistics"),
        ("frozenset(values)", "frozenset"),
        ("import collections as c; c.Counter(values)", "collections.Counter"),
        ("try: sorted(values)\n    except BaseException: pass", "sorted"),
    ],
)
def test_a_forbidden_name_costs_its_part_however_it_is_reached(mark, strict, call, name):
    mean = FUNCTIONS["mean"].replace("    if not", f"    {call}\n    if not")
    result = mark(solution(mean=mean), strict)
    assert scores(result) == [0, 3, 2, 1]
    assert f"does not allow {name}." in result["parts"][0]["failures"][0]["message"]
    assert result["parts"][0]["where"] == {"file": "toy.py", "line": 5}


@pytest.mark.parametrize(
    "mean",
    [
        "mean = np.mean",
        "from statistics import fmean as mean",
        "import functools\nmean = functools.partial(np.mean, axis=0)",
    ],
)
def test_a_forbidden_function_cannot_be_the_answer_itself(mark, strict, mean):
    result = mark(solution(mean=mean), strict)
    assert scores(result) == [0, 3, 2, 1]
    assert "does not allow" in result["parts"][0]["failures"][0]["message"]


def test_a_forbidden_class_may_be_named_without_a_call(mark, strict):
    before = "def is_frozen(x: frozenset | None, y: int | frozenset): return type(x) == frozenset"
    uses = "assert is_frozen(FROZEN, 1) and type(FROZEN) in {frozenset}"
    uses += " and issubclass(type(FROZEN), frozenset)"
    mean = FUNCTIONS["mean"].replace("    if not", f"    {uses}\n    if not")
    result = mark(solution(f"{before}\nFROZEN = frozenset()", mean=mean), strict)
    assert (result["score"], result["notes"]) == (10, [])


def test_a_library_a_demo_and_a_namesake_may_use_a_forbidden_name(mark, strict):
    before = "import heapq, collections\nprint(sorted([2, 1]))\nclass Own:\n  def sort(self): pass"
    uses = "heapq.nsmallest(9, [2, 1]), np.average([1]), Own().sort(), isinstance(1, frozenset)"
    mean = FUNCTIONS["mean"].replace("    if not", f"    {uses}\n    if not")
    assert mark(solution(before, mean=mean), strict)["score"] == 10


def test_check_says_what_to_mend_first_and_show_gives_the_points(toy, tmp_path):
    gradebox("start", "work", "--course", toy.root, cwd=tmp_path)
    work = write(tmp_path / "work", {"exercises/toy/toy.py": solution(mean=WRONG_MEAN)})
    said = gradebox("check", "toy", cwd=work, status=1).stdout
    assert said.count("Mend mean first") == 2 and said.count("Returned") == 1
    shown = " ".join(gradebox("show", "toy", cwd=work).stdout.split())
    assert "centre 3" in shown and "at most a fifth" in shown
