"""Checks that an exercise's marks are the ones that a careful teacher would give.

An exercise that fails these still grades, so `verify` reports them as advice unless it is strict.
"""

import ast
from collections.abc import Iterator, Sequence
from typing import Any

from grader.core import inspection
from grader.core.results import Submission
from grader.judge.calls import Call, LocalSolution
from grader.judge.collection import Test
from grader.judge.grading import judge
from grader.judge.importer import fresh_reference
from grader.judge.prepared_suite import PreparedSuite
from grader.judge.scoring import CORNER_SHARE, Outcomes, has_failed, scores, share_earned
from grader.sandbox.backends import Sandbox

MOST_FOR_CORNERS = 0.1  # of the whole exercise, in any one part


def advice(suites: Sequence[PreparedSuite], sandbox: Sandbox) -> Iterator[str]:
    """`suites` are one exercise under several seeds."""
    structure = list(_one_function_a_part(suites[0]))
    yield from structure
    yield from _corners(suites[0])
    if not structure:
        yield from _wholly_wrong_functions(suites[0], sandbox)
        yield from _mistakes(suites)


class _CallLog(LocalSolution):
    def __init__(self, suite: PreparedSuite) -> None:
        super().__init__(fresh_reference(suite.exercise))
        self.names: set[str] = set()

    def make(self, calls: list[Call]) -> None:
        if calls[0].action in ("", "call"):  # a test of one method has to call others
            self.names.add(calls[0].name)
        super().make(calls)


def _one_function_a_part(suite: PreparedSuite) -> Iterator[str]:
    parts = [part.name for part in suite.exercise.parts]
    for name in inspection.tasks(suite.exercise):
        owner, _, method = name.partition(".")
        is_covered = owner in parts or method.startswith("_") or name in suite.dropped_parts
        if name not in parts and not is_covered:
            yield f"{name} has no part of its own, so its failures appear under another name."
    log = _CallLog(suite)
    for test in suite.tests:
        log.names.clear()
        suite.run(test, log)
        if others := sorted(log.names - {test.part}):
            yield f"{test.label} grades {test.part}, but calls {', '.join(others)}."


def _corners(suite: PreparedSuite) -> Iterator[str]:
    exercise, first = suite.exercise, dict[str, Test]()
    corners = [test for test in suite.tests if not test.is_ordinary]
    for test in corners:
        twin = first.setdefault(test.title, test)
        if twin.part != test.part and not (test.corner and test.corner == twin.corner):
            yield (
                f"'{test.title}' is charged in {twin.part} and again in {test.part}. "
                'Give both tests one name, as in corner="ties".'
            )
    for part in exercise.parts:
        is_costly = part.points * CORNER_SHARE > MOST_FOR_CORNERS * exercise.points + 1e-9
        if is_costly and any(test.part == part.name for test in corners):
            yield f"The corners of {part.name} can cost over a tenth of the exercise."


def _wholly_wrong_functions(suite: PreparedSuite, sandbox: Sandbox) -> Iterator[str]:
    """Each must lose all of its own part and, by follow-through, nothing of any other."""
    tree = inspection.parse(suite.exercise.solution)
    tasks = inspection.tasks(suite.exercise)
    parts = [part.name for part in suite.exercise.parts]
    for name, function in inspection.functions_of(tree).items():
        if name not in tasks or name not in parts:
            continue
        right, function.body = function.body, ast.parse("return None").body
        result = judge(suite, Submission(ast.unparse(tree).encode()), sandbox)
        function.body = right
        for part in result["parts"]:
            if part["name"] != name and part["score"] != part["max_score"]:
                yield (
                    f"A wrong {name} also costs points in {part['name']} "
                    f"({part['verdict']}). List a function before those that call it, and keep "
                    "their tests small enough to follow through."
                )


def _mistakes(suites: Sequence[PreparedSuite]) -> Iterator[str]:
    first, priced = suites[0], set()
    for index, variant in enumerate(first.variants):
        if not is_graded(first, index):
            continue
        who = f"The mistake {variant.function.__name__}"
        lost = _parts_lost(first, index, follow_through=True)
        parts = [part for part in first.exercise.parts if part.name in lost]
        earned = scores({part: lost[part.name] for part in parts}).earned
        if len(paying := [part.name for part in parts if earned[part] < part.points]) > 1:
            yield f"{who} costs points in {' and '.join(paying)}."
        public = ([each for each in outcomes if not each[0].hidden] for outcomes in lost.values())
        if variant.mistake not in map(first.name_mistake, public):
            yield f"{who} fails too few different public cases to be named with confidence."
        for name, outcomes in lost.items():
            if not any(cases and test.is_ordinary for test, cases in outcomes):
                priced.add(name)
                for other in _parts_lost(first, index, follow_through=False).keys() - lost.keys():
                    yield f"{who} misses a corner of {name}, which the tests of {other} reach too."
        for suite in suites[1:]:
            for name, outcomes in _parts_lost(suite, index, follow_through=True, only=lost).items():
                if share_earned(outcomes) != share_earned(lost[name]):
                    pairs = zip(outcomes, lost[name], strict=True)
                    label = next(test.label for (test, a), (_, b) in pairs if bool(a) != bool(b))
                    yield f"{who} fails {label} on some seeds only."
    for name in {test.part for test in first.tests if not test.is_ordinary} - priced:
        yield f"No mistake misses only a corner of {name}. Add one, to prove what a corner costs."


def _mend(mistaken: Any, right: Any, name: str) -> None:
    owner, _, method = name.partition(".")
    if method:
        _mend(getattr(mistaken, owner), getattr(right, owner), method)
    elif hasattr(right, name):
        setattr(mistaken, name, getattr(right, name))


def is_graded(suite: PreparedSuite, variant: int) -> bool:
    """False for a mistake that only a dropped part would show."""
    replaced = suite.variants[variant].replaces
    if not suite.dropped_parts or replaced in (part.name for part in suite.exercise.parts):
        return True
    return replaced not in suite.dropped_parts and bool(
        _parts_lost(suite, variant, follow_through=False)
    )


def _parts_lost(
    suite: PreparedSuite,
    variant: int,
    *,
    follow_through: bool,
    only: dict[str, Outcomes] | None = None,
) -> dict[str, Outcomes]:
    """The parts that a mistake fails, or else its outcomes in the parts named."""
    mistaken = suite.variants[variant].callee(suite.exercise)
    lost: dict[str, Outcomes] = {}
    for name in [part.name for part in suite.exercise.parts] if only is None else only:
        outcomes = [(test, suite.run(test, mistaken)) for test in suite.tests_of(name)]
        if has_failed(outcomes) or only:
            lost[name] = outcomes
            if follow_through:
                _mend(mistaken.module, fresh_reference(suite.exercise), name)
    return lost
