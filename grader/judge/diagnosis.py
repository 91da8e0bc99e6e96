"""Naming a mistake: the student fails the same cases, at the same place, with the same values."""

import inspect
from collections.abc import Callable, Sequence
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

LEAST_AGREEMENT = 0.8
CONVINCING_MATCHES = 3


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
    function: Any = None

    def callee(self, exercise: Exercise) -> LocalSolution:
        module = fresh_reference(exercise)
        setattr(module, self.function.replaces, self.function)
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
            if not hasattr(reference, vars(function)["replaces"]):
                raise GradeboxError(f"{path}: {function.__name__} replaces nothing in solution.py.")
            message = " ".join((inspect.getdoc(original) or "").split())
            if not message:
                raise GradeboxError(f"{path}: {original.__name__} needs a docstring for students.")
            name = original.__name__.replace("_", " ")
            for setting in vars(function)["settings"]:
                form = update_wrapper(partial(function, **setting), function)
                variants.append(Variant({"name": name, "message": message}, form))
    return variants


def diagnose(
    student: Sequence[Symptoms], variants: Sequence[Variant], marks: Callable[[int, int], Symptoms]
) -> NamedMistake | None:
    """`student[t]` and `marks(v, t)` tell how the student and variant v fare on test t."""
    failed = [test for test, found in enumerate(student) if found]
    scores: dict[str, tuple[float, int]] = {}
    for index, variant in enumerate(variants):
        matches = sum(
            mark.matches(student[test][position])
            for test in failed
            for position, mark in marks(index, test).items()
            if position in student[test]
        )
        if not matches:
            continue
        # A test that the variant passes may show a second, unrelated bug of the student's.
        relevant = [test for test in range(len(student)) if marks(index, test)]
        cases = sum(len(marks(index, test).keys() | student[test].keys()) for test in relevant)
        explains_all = set(failed) <= set(relevant)
        if matches >= LEAST_AGREEMENT * cases and (explains_all or matches >= CONVINCING_MATCHES):
            name = variant.mistake["name"]
            scores[name] = max(scores.get(name, (0, 0)), (matches / cases, matches))
    best = [name for name, score in scores.items() if score == max(scores.values())]
    if len(best) != 1:
        return None
    return next(variant.mistake for variant in variants if variant.mistake["name"] == best[0])
