"""Trying an existing test file on the solution and the stub, before it grades anyone."""

import contextlib
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader.core.course import Exercise
from grader.core.errors import GradeboxError
from grader.core.messages import wording
from grader.core.results import Submission
from grader.judge.answer_key import PUBLIC_SEED, AnswerKey
from grader.judge.calls import Call, LocalSolution, Solution
from grader.judge.collection import Test
from grader.judge.exact_assertions import is_empty
from grader.judge.existing_tests import ExistingTests, Listed
from grader.judge.fixtures import FailedCase, Fixtures
from grader.judge.grading import judge
from grader.judge.importer import forget_modules, fresh_reference
from grader.judge.pool import worker_sandbox
from grader.judge.prepared_suite import PreparedSuite
from grader.judge.remote import RemoteSolution
from grader.sandbox.channel import RunnerLost
from grader.sandbox.reasons import describe

SECONDS_AT_HOME = 120
_OUR_ACTIONS = ("lookup", "describe", "share_open")
_OUR_FILES = shutil.ignore_patterns("tests", "test_public.py")


@dataclass
class Trial:
    name: str
    title: str
    fault: str = ""  # why the solution fails it
    called: set[str] = field(default_factory=set)  # the solution's functions and classes
    may_be_empty: bool = True
    stub_passes: bool = False
    seconds: float = 0
    longest_call: float = 0


def list_tests(exercise: Exercise, file: str, module: str, exports: Sequence[str]) -> list[Listed]:
    reference = LocalSolution(fresh_reference(exercise))
    fixtures = Fixtures("", reference, AnswerKey(PUBLIC_SEED, None), hidden=False)
    existing = ExistingTests(str(exercise.stub), file, module, exports)
    try:
        return existing.listed(fixtures.solution)
    except (Exception, SystemExit) as error:
        raise GradeboxError(f"{file} cannot be loaded. {describe(error)}") from None


class _Watched:
    def __init__(self, solution: Solution) -> None:
        self._solution = solution
        self.calls: list[tuple[Call, float]] = []

    def make(self, calls: list[Call]) -> None:
        began = time.process_time()
        self._solution.make(calls)
        self.calls.append((calls[0], time.process_time() - began))


def run(exercise: Exercise, trials: list[Trial]) -> None:
    """The exercise has one public test for each trial, in the same order."""
    forget_modules()
    suite = PreparedSuite(exercise, PUBLIC_SEED, hidden=False)
    server = worker_sandbox("optional").server_for(exercise)
    solution, stub = (
        RemoteSolution(server, exercise, Submission(path.read_bytes()))
        for path in (exercise.solution, exercise.stub)
    )
    with contextlib.closing(solution), contextlib.closing(stub):
        for trial, test in zip(trials, suite.tests, strict=True):
            watched = _Watched(LocalSolution(fresh_reference(exercise)))
            for failure in suite.run(test, watched) or _in_runner(suite, test, solution):
                trial.fault = " ".join(describe(failure.error).split())[:200]
            trial.stub_passes = not _in_runner(suite, test, stub)
            calls = [call for call, _ in watched.calls if call.action not in _OUR_ACTIONS]
            trial.called = {call.name.partition(".")[0] for call in calls}
            trial.may_be_empty = any(is_empty(call.value) for call in calls)
            times = [seconds for _, seconds in watched.calls]
            trial.seconds, trial.longest_call = sum(times), max(times, default=0)
            if all(call.action == "share_open" for call, _ in watched.calls) and not trial.fault:
                trial.fault = "it never uses the student's module"


def _in_runner(suite: PreparedSuite, test: Test, remote: RemoteSolution) -> list[FailedCase]:
    try:
        remote.begin_part()
        remote.shared = False
        failures = suite.run(test, remote)
    except RunnerLost as lost:
        failures = [FailedCase(0, None, lost)]
    if failures and isinstance(failures[0].error, RunnerLost):
        remote.close()
    return failures


def require_passing_at_home(
    exercise: Exercise, file: str, module: str, failed: list[Trial]
) -> None:
    """A test that also fails under plain pytest shows a fault in the solution, or in itself."""
    with tempfile.TemporaryDirectory() as folder:
        # The exercise's own folders hold all that the tests and the solution need.
        shutil.copytree(exercise.public, folder, dirs_exist_ok=True, ignore=_OUR_FILES)
        shutil.copytree(exercise.existing_tests, folder, dirs_exist_ok=True)
        shutil.copyfile(exercise.solution, Path(folder, f"{module}.py"))
        command = [sys.executable, "-m", "pytest", "-q", "--tb=short", "-x", file]
        command += ["-k", " or ".join(each.name.rpartition("::")[2] for each in failed)]
        options = {"cwd": folder, "capture_output": True, "text": True, "timeout": SECONDS_AT_HOME}
        with contextlib.suppress(subprocess.TimeoutExpired):
            done = subprocess.run(command, **options)  # type: ignore[call-overload]
            if done.returncode == 1:
                raise GradeboxError(
                    "The solution fails its tests under plain pytest too. Mend that first.\n"
                    + done.stdout[-1500:]
                )


def confirm(exercise: Exercise) -> None:
    """The exercise as written gives the solution full marks, and the stub none."""
    forget_modules()
    suite, sandbox = PreparedSuite(exercise, PUBLIC_SEED, hidden=True), worker_sandbox("optional")
    for path, wanted in ((exercise.solution, exercise.points), (exercise.stub, 0)):
        result = judge(suite, Submission(path.read_bytes()), sandbox)
        if result["score"] != wanted:
            failures = [each for part in result["parts"] for each in part["failures"] if wanted]
            said = [f"{each['test']} {wording(each['message'])}" for each in failures]
            raise GradeboxError(
                f"{path.name} does not get {wanted:g} points when the tests run together, as it "
                "does when each runs alone. Make the tests independent of each other.\n"
                + "\n".join([*said, result["fault"]]).strip()
            )
