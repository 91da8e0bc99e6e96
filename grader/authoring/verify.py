"""Proves that an exercise grades rightly, by grading things whose marks we know."""

import dataclasses
import re
import time
from collections.abc import Iterator
from typing import Any, NamedTuple

from grader.authoring import fairness
from grader.core import inspection
from grader.core.course import Exercise, Limits
from grader.core.messages import wording
from grader.core.results import Result, Submission, worded
from grader.judge.answer_key import NotRecorded
from grader.judge.calls import Call, Solution
from grader.judge.explain import explain
from grader.judge.formatting import Paste
from grader.judge.grading import GradingRun, judge
from grader.judge.prepared_suite import PreparedSuite
from grader.judge.recording import record, replay
from grader.judge.scoring import scores
from grader.sandbox.backends import Sandbox

MOST_FOR_A_TABLE = 0.3
SEEDS_FOR_MISTAKES = 2
HEADROOM = 10
_ENDLESS = ("__getitem__", "__next__")  # with a constant answer, iteration would not stop
_TYPOS = ("NameError", "ImportError", "ModuleNotFoundError")
EMPTY_ANSWERS = """
    None [] {} '' np.array([]) float('nan') np.full(2,np.nan) 0 1 0.5 True False [0] [0.5,0.5]
"""
_ADVICE = {
    r"takes 0 positional arguments but 1|draw\(\) missing": (
        "draw(make, count) calls make(rng), count times."
    ),
    r"takes .* positional argument|missing \d+ required positional|object is not iterable": (
        "A case is a tuple of arguments. With one argument, that is (values,)."
    ),
    r"FixtureLookupError|name '(solution|reference|draw|rng)' is not defined": (
        "A test names its fixtures as parameters: solution, reference, draw, rng."
    ),
    r"WireError|NotPlain": 'That value cannot cross. See "What can cross" in docs/suites.md.',
    r"ModuleNotFoundError": "To allow it, add it to `packages` in exercise.toml.",
}


def seed(number: int) -> bytes:
    return b"verify %d" % number


class Report(NamedTuple):
    problems: list[str]
    advice: list[str]  # what would make the marks fairer
    summary: str  # what was proved. Empty if the exercise could not be run


def verify(suites: list[PreparedSuite], sandbox: Sandbox) -> Report:
    """`suites` are one exercise under several seeds."""
    exercise, seeds = suites[0].exercise, len(suites)
    for number, suite in enumerate(suites):
        if problems := list(_reference(suite, sandbox)):
            return Report([f"On seed {number}: {problem}" for problem in problems], [], "")

    first = suites[0]
    began = time.perf_counter()
    judge(first, Submission(exercise.solution.read_bytes()), sandbox)
    seconds = time.perf_counter() - began
    problems = list(_unearned_by({"The stub": exercise.stub.read_bytes()}, first, sandbox))
    constants = {f"Always returning {x}": _always(exercise, x) for x in EMPTY_ANSWERS.split()}
    weaknesses = [*_unearned_by(constants, first, sandbox), *_public_table(first)]
    is_converted = exercise.existing_tests.is_dir()
    problems += [] if is_converted else weaknesses
    try:
        recording = record(exercise)
        problems += _kit(exercise, recording, first)
        problems += _mistakes([replay(exercise, recording), *suites[:SEEDS_FOR_MISTAKES]], first)
    except NotRecorded as missing:
        problems.append(f"A public test cannot run from the kit. {missing}")
    mistakes = len({variant.mistake["name"] for variant in first.variants})
    summary = (
        f"{seeds} seed{'s' * (seeds != 1)}, {mistakes} mistake{'s' * (mistakes != 1)} named, "
        f"graded in {seconds * 1000:.0f} ms"
    )
    if is_converted:
        advice = [*_stronger(first), *weaknesses]
    else:
        advice = [] if problems else [*fairness.advice(suites, sandbox), *_echoes(first, sandbox)]
    return Report(list(dict.fromkeys(problems)), list(dict.fromkeys(advice)), summary)


def _reference(suite: PreparedSuite, sandbox: Sandbox) -> Iterator[str]:
    exercise = suite.exercise
    run = GradingRun(suite, Submission(exercise.solution.read_bytes()), sandbox, reveal=True)
    call, part, memory = dataclasses.astuple(exercise.limits)
    tight = Limits(call / HEADROOM, part / HEADROOM, memory // HEADROOM)
    run.remote.exercise = dataclasses.replace(exercise, limits=tight)
    result = worded(run.result())
    if result["fault"]:
        yield result["fault"].rstrip() + _advice(result["fault"])
    for note in map(wording, result["notes"]):
        yield note.replace(exercise.stub.name, exercise.solution.name, 1) + _advice(note)
    for each in result["parts"]:
        if each["verdict"] in ("timeout", "memory"):
            limit = "a time limit" if each["verdict"] == "timeout" else "the memory limit"
            yield f"In {each['name']}, the reference uses over a tenth of {limit}."
        for failure in each["failures"][:1]:
            details = (str(text)[:300] for text in failure.values() if text)
            yield f"The reference fails {each['name']} in the sandbox: " + "\n".join(details)


def _advice(fault: str) -> str:
    return next((f"\n{text}" for sign, text in _ADVICE.items() if re.search(sign, fault)), "")


def _stronger(suite: PreparedSuite) -> Iterator[str]:
    """What an exercise made from an existing test file still lacks."""
    exercise = suite.exercise
    suite_file = exercise.secret / "test_hidden.py"
    public = {test.title for test in suite.tests if not test.hidden}
    secret = {test.part for test in suite.tests if test.title not in public}
    if known := [part.name for part in exercise.parts if part.name not in secret]:
        yield (
            f"Students can read every test of {', '.join(known)}, and so can copy the expected "
            f"answers. Add hidden tests on generated inputs to {suite_file}, "
            "with `draw` and `agrees_on`, or `agrees_in` for a class."
        )
    if not suite.variants:
        yield f"No mistake is named for students. Add some to {exercise.secret / 'mistakes.py'}."
    if not all(part.hints for part in exercise.parts):
        yield "Some parts have no hints. Add them to exercise.toml."


def _unearned_by(
    sources: dict[str, bytes], suite: PreparedSuite, sandbox: Sandbox
) -> Iterator[str]:
    earners: dict[str, list[str]] = {}
    for who, source in sources.items():
        for gap in _unearned(judge(suite, Submission(source), sandbox)):
            earners.setdefault(gap, []).append(who)
    for gap, (first, *others) in earners.items():
        yield f"{first} earns {gap}" + f"\nSo do {len(others)} more such answers." * bool(others)


def _always(exercise: Exercise, answer: str) -> bytes:
    """Every function and method gives this answer. So does every attribute, and `==` is true."""
    if exercise.script:
        return f"import numpy as np\na = [input()]\nprint({answer})".encode()
    members: dict[str, list[str]] = {"": []}
    for name in inspection.tasks(exercise):
        owner, _, function = name.rpartition(".")
        members.setdefault(owner, ["__getattr__"]).append(function)
    lines = ["import numpy as np"]
    for owner, names in members.items():
        if owner:
            lines += [
                f"class {owner}:",
                "  def __init__(*a, **k): pass",
                "  __eq__ = lambda *a: True",
            ]
        indent, own = ("  ", "self, ") if owner else ("", "")
        lines += [
            f"{indent}def {name}({own}*a, **k): return {answer}"
            for name in names
            if name not in ("__init__", "__eq__", *_ENDLESS)
        ]
    return "\n".join(lines).encode()


def _echoes(suite: PreparedSuite, sandbox: Sandbox) -> Iterator[str]:
    for position in ("0", "1", "-1"):
        source = _always(suite.exercise, f"a[{position}]")
        for gap in _unearned(judge(suite, Submission(source), sandbox)):
            yield f"Returning an argument unchanged earns {gap}"


def _unearned(result: Result) -> Iterator[str]:
    for part in result["parts"]:
        if part["score"] != 0:
            passed = [test["title"] for test in part["tests"] if test["verdict"] == "passed"]
            yield f"points in {part['name']}. It passes: {' | '.join(passed)}"


class _Table:
    """Learns answers from a teacher. Without one it looks them up, or repeats the last."""

    def __init__(self, teacher: Solution | None) -> None:
        self.teacher = teacher
        self.learnt: list[Call] = []

    def make(self, calls: list[Call]) -> None:
        if self.teacher:
            self.teacher.make(calls)
            self.learnt += calls
            return
        alike = (c for c in self.learnt if (c.name, c.action) == (calls[0].name, calls[0].action))
        known = {c.request.arguments: c.data for c in alike}
        for call in calls:
            call.data = known.get(call.request.arguments) or next(reversed(known.values()), b"\xc0")


def _run_tests(suite: PreparedSuite, callee: Solution) -> dict[str, list[Any]]:
    outcomes: dict[str, list[Any]] = {}
    for test in suite.tests:
        outcomes.setdefault(test.part, []).append((test, suite.run(test, callee)))
    return outcomes


def _public_table(suite: PreparedSuite) -> Iterator[str]:
    table = _Table(suite.key.reference)
    for test in suite.tests:
        if not test.hidden:
            suite.run(test, table)
    table.teacher = None
    outcomes = _run_tests(suite, table)
    exercise = suite.exercise
    score = sum(scores({part: outcomes[part.name] for part in exercise.parts}).earned.values())
    if score > MOST_FOR_A_TABLE * exercise.points:
        passed = [t.label for each in outcomes.values() for t, bad in each if t.hidden and not bad]
        tests = ", ".join(passed[:5]) + (" and others" if passed[5:] else "")
        yield f"A table of the public answers earns {score:g} points, by {tests}."
    for call in table.learnt:
        if call.request.functions and not call.action:
            program = Paste().program(call.name, *call.request.unpack())
            try:
                exec(program, {call.name: lambda *_args, **_kwargs: None})
            except Exception as error:
                yield (
                    f"A public call of {call.name} cannot be pasted into Python "
                    f"({type(error).__name__}). Pass module-level functions or dataclass methods."
                )


def _kit(exercise: Exercise, recording: bytes, live: PreparedSuite) -> Iterator[str]:
    kit = replay(exercise, recording)
    kit.key.public_seed = b"another NumPy"  # whose streams differ from ours
    assert live.key.reference
    for outcomes in _run_tests(kit, live.key.reference).values():
        for test, failures in outcomes:
            if failures:
                said: Any = explain(test.title, failures[0], {})
                yield f"From the kit, the reference fails {test.label}: {wording(said['message'])}"


def _mistakes(suites: list[PreparedSuite], live: PreparedSuite) -> Iterator[str]:
    for index, variant in enumerate(live.variants):
        if not fairness.is_graded(live, index):
            continue
        who = f"The mistake {variant.function.__name__}"
        for suite in suites:
            hidden = suite.tests[-1].hidden
            where = "grade" if hidden else "check"
            parts = _run_tests(suite, live.variant_callee(index))
            failures = [
                f for each in parts.values() for t, bad in each if t.hidden == hidden for f in bad
            ]
            named = {
                part: suite.name_mistake(each, on_any_evidence=True) for part, each in parts.items()
            }
            raised = [f.call.raised for f in failures if f.call and f.call.raised]
            if typos := [each for each in raised if each.type in _TYPOS]:
                # Else every student with a typo of their own would be told of this mistake.
                yield f"{who} is itself broken. {wording(typos[0].message)}."
            elif not failures:
                yield f"{who} passes every {'hidden' if hidden else 'public'} test."
            elif any(fault.verdict == "timeout" for fault in failures):
                yield f"{who} does not finish."
            elif variant.mistake not in named.values():
                yield f"{who} is not named by {where}: another fails alike, or its values vary."
            for part, mistake in named.items():
                if mistake and mistake != variant.mistake:
                    yield f"{who} is taken by {where} for '{mistake['name']}' in {part}."
