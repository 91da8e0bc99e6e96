"""An exercise's tests, collected once and run many times."""

import inspect
import signal
import threading
from collections.abc import Callable
from functools import cache
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from grader.core.course import Exercise
from grader.core.errors import GradeboxError
from grader.core.inspection import functions_in
from grader.core.messages import message
from grader.core.results import TestKind
from grader.judge.answer_key import NotRecorded
from grader.judge.fixtures import FIXTURES, FailedCase, Fixtures
from grader.judge.importer import course_module
from grader.sandbox.channel import RunnerLost, SandboxFault

LEAST_JUDGE_SECONDS = 10.0


class Test(NamedTuple):
    label: str  # unique in the course, and the name of its random streams
    part: str
    title: str
    hidden: bool
    body: Callable[[Fixtures], object]
    kind: TestKind = "ordinary"
    corner: str = ""  # the name of a corner or convention that several parts test

    @property
    def is_ordinary(self) -> bool:
        return self.kind == "ordinary"

    def run(self, fixtures: Fixtures, seconds: float) -> list[FailedCase]:
        """No failures means passed. `seconds` bounds our own work on a hostile answer."""
        try:
            _set_alarm(max(seconds, LEAST_JUDGE_SECONDS))
            try:
                with np.errstate(all="ignore"):
                    self.body(fixtures)
                if fixtures.session.lost:
                    raise fixtures.session.lost
            finally:
                _set_alarm(0)
                fixtures.session.close()
        except (KeyboardInterrupt, SandboxFault, NotRecorded):
            raise
        except BaseException as error:  # pytest's own failures are not Exceptions
            return fixtures.failures(error)
        return []


def _overrun(*_: object) -> None:
    raise RunnerLost("timeout", message("checking_timeout"))


@cache
def _handle_alarms() -> None:
    signal.signal(signal.SIGVTALRM, _overrun)


def _set_alarm(seconds: float) -> None:
    if hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread():
        _handle_alarms()
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds)


def label_of(exercise_id: str, name: str, *, hidden: bool) -> str:
    return f"{exercise_id}/{'hidden' if hidden else 'public'}/{name}"


def collect(exercise: Exercise, *, hidden: bool) -> list[Test]:
    name = (
        f"reference.{exercise.id}.test_hidden" if hidden else f"exercises.{exercise.id}.test_public"
    )
    module = course_module(exercise.root, name)
    if _needs_pytest(module):
        from grader.judge.pytest_support import collect_items

        found = collect_items(module)
    else:
        found = [(key, function, _direct(function)) for key, function in _functions(module)]

    parts = [part.name for part in exercise.parts]
    tests = []
    for key, function, body in found:
        # A part that is deleted from the manifest is dropped, if it names a real function.
        part = getattr(function, "part", None)
        if part not in (*parts, *exercise.dropped) and part not in _graded_names(exercise):
            raise GradeboxError(
                f"{module.__file__}: {key} needs @part(...) with one of: {', '.join(parts)}."
            )
        title = (inspect.getdoc(function) or function.__name__).splitlines()[0]
        label = label_of(exercise.id, key, hidden=hidden)
        tests.append(
            Test(label, function.part, title, hidden, body, function.kind, function.corner)
        )
    tested = {test.part for test in tests if test.is_ordinary}
    if untested := [part for part in parts if part not in tested]:
        names = ", ".join(untested)
        raise GradeboxError(f"{module.__file__} has no test for {names}. Add an ordinary one.")
    return sorted(tests, key=lambda test: not test.is_ordinary)


def _graded_names(exercise: Exercise) -> set[str]:
    source = exercise.solution if exercise.solution.is_file() else exercise.stub
    names = functions_in(source) if source.is_file() else {}
    return {*names, *(name.partition(".")[0] for name in names)}


def _functions(module: ModuleType) -> list[tuple[str, Any]]:
    members = vars(module).items()
    return [(key, each) for key, each in members if key.startswith("test") and callable(each)]


def _needs_pytest(module: ModuleType) -> bool:
    """Most suites are plain functions of our fixtures, and starting pytest takes 0.2 s."""
    return any(
        key.startswith(("Test", "pytest", "setup_", "teardown_"))
        or type(each).__module__.startswith("_pytest")
        for key, each in vars(module).items()
    ) or any(
        hasattr(function, "pytestmark")
        or not inspect.signature(function).parameters.keys() <= FIXTURES
        for _, function in _functions(module)
    )


def _direct(function: Callable[..., object]) -> Callable[[Fixtures], object]:
    names = list(inspect.signature(function).parameters)
    return lambda fixtures: function(**{name: getattr(fixtures, name) for name in names})
