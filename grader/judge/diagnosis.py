"""Naming a mistake: the student fails the same cases, at the same place, with the same values."""

import inspect
from collections.abc import Sequence
from functools import partial, update_wrapper
from typing import Any, NamedTuple

from grader.core.course import Exercise
from grader.core.errors import GradeboxError
from grader.core.results import NamedMistake
from grader.judge.assertions import NOTHING, Mismatch
from grader.judge.calls import LocalSolution
from grader.judge.compare import DEFAULT, Tolerance, difference
from grader.judge.fixtures import FailedCase, SolutionRaised
from grader.judge.importer import course_module, fresh_reference
from grader.sandbox import wire

LEAST_AGREEMENT = 0.9
CONVINCING_VALUES = 3  # different wrong answers, each the same as the mistake's
CONVINCING_CASES = 5  # where the answers say little, as True or an exception does


class Symptom(NamedTuple):
    """How one case failed, without anything of the code that failed it."""

    place: str | int
    value: bytes
    rel: float
    abs: float

    def matches(self, other: "Symptom") -> bool:
        if self.place != other.place:
            return False
        if self.value == other.value:
            return True
        tolerance = Tolerance(2 * self.rel, 2 * self.abs)
        try:
            return not difference(wire.decode(self.value), wire.decode(other.value), tolerance)
        except Exception:  # the student's value may be anything
            return False


Symptoms = dict[int, Symptom]  # by the position of the failing call in its test


def symptoms_of(failures: Sequence[FailedCase]) -> Symptoms:
    return {fault.position: _symptom(fault) for fault in failures}


def _symptom(fault: FailedCase) -> Symptom:
    error, call = fault.error, fault.call
    answer = call.data if call else b""
    if isinstance(error, SolutionRaised) and call and call.raised:
        return Symptom(f"{call.raised.verdict} {call.raised.type}", b"", *DEFAULT)
    if not isinstance(error, Mismatch):
        return Symptom(fault.verdict, answer, *DEFAULT)
    try:
        value = answer if error.actual is NOTHING else wire.encode(error.actual)
    except wire.WireError:
        value = answer
    return Symptom(error.line, value, *map(float, error.tolerance))


class Variant(NamedTuple):
    """One form of a mistake. A kit has no `function`."""

    mistake: NamedMistake
    replaces: str = ""
    function: Any = None

    def callee(self, exercise: Exercise) -> LocalSolution:
        module = fresh_reference(exercise)
        # A mistake raises the exceptions of the reference that it imported, and not this copy's.
        for name, member in vars(course_module(exercise.root, module.__name__)).items():
            if isinstance(member, type) and issubclass(member, Exception):
                setattr(module, name, member)
        owner, _, method = self.replaces.partition(".")
        if method:  # a partial would not be given the object
            setattr(getattr(module, owner), method, lambda *args, **kw: self.function(*args, **kw))
        else:
            setattr(module, owner, self.function)
        return LocalSolution(module)


def load_variants(exercise: Exercise) -> list[Variant]:
    path = exercise.secret / "mistakes.py"
    if not path.is_file():
        return []
    module = course_module(exercise.root, f"reference.{exercise.id}.mistakes")
    reference = course_module(exercise.root, f"reference.{exercise.id}.solution")
    variants = []
    for function in vars(module).values():
        if inspect.isfunction(function) and (original := vars(function).get("like")):
            owner, _, method = vars(function)["replaces"].partition(".")
            if not hasattr(
                getattr(reference, owner, None) if method else reference, method or owner
            ):
                raise GradeboxError(f"{path}: {function.__name__} replaces nothing in solution.py.")
            message = " ".join((inspect.getdoc(original) or "").split())
            if not message:
                raise GradeboxError(f"{path}: {original.__name__} needs a docstring for students.")
            name = original.__name__.replace("_", " ")
            for setting in vars(function)["settings"]:
                form = update_wrapper(partial(function, **setting), function)
                variants.append(
                    Variant({"name": name, "message": message}, vars(function)["replaces"], form)
                )
    return variants


class Observed(NamedTuple):
    """How a student and a variant fare on one test."""

    student: Symptoms
    variant: Symptoms
    is_ordinary: bool

    @property
    def matches(self) -> list[Symptom]:
        both = self.variant.keys() & self.student.keys()
        return [self.variant[at] for at in both if self.variant[at].matches(self.student[at])]


def agreement(tests: Sequence[Observed]) -> float:
    """A test that the variant passes is left out: it may show a corner that was missed too."""
    relevant = [test for test in tests if test.variant]
    cases = sum(len(test.variant.keys() | test.student.keys()) for test in relevant)
    return sum(len(test.matches) for test in relevant) / cases if cases else 1.0


def is_convincing(tests: Sequence[Observed]) -> bool:
    """One coincidence is not enough to tell a student what they did."""
    if any(test.is_ordinary and test.student and not test.variant for test in tests):
        return False  # a different slip can agree with the mistake wherever the mistake shows
    matches = [symptom for test in tests for symptom in test.matches]
    if len({symptom.value for symptom in matches}) >= CONVINCING_VALUES:
        return True
    if any(test.student.keys() != test.variant.keys() for test in tests):
        return False
    # A corner may have only one input. Passing all the ordinary tests is evidence too.
    only_corners = not any(test.student and test.is_ordinary for test in tests)
    return len(matches) >= (1 if only_corners else CONVINCING_CASES)
