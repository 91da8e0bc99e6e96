"""Runs an exercise's suites on the functions of the notebook that imports this.

It travels in an exported assignment's support file, so it imports neither nbgrader nor IPython.
"""

import base64
import contextlib
import io
import shutil
import sys
import tempfile
import warnings
import zipfile
from itertools import chain
from pathlib import Path
from typing import Any

from grader.core.course import Course
from grader.core.messages import wording
from grader.integrations.nbgrader import secret_cell
from grader.integrations.nbgrader.secret_cell import secrets_in, source_candidates
from grader.judge.calls import LocalSolution
from grader.judge.collection import Test
from grader.judge.explain import explain
from grader.judge.fixtures import FailedCase
from grader.judge.prepared_suite import PreparedSuite
from grader.judge.recording import replay

RECORDING = ".gradebox/recording"
SEED = "reference/seed"

Outcomes = list[tuple[Test, list[FailedCase]]]


class TestsFailed(AssertionError):
    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of the judge's frames."""
        return str(self).splitlines()


class Tests:
    def __init__(self, support: str, exercise: str) -> None:
        self._folder = tempfile.TemporaryDirectory()
        with zipfile.ZipFile(support) as archive:
            names = [name for name in archive.namelist() if not name.startswith("grader/")]
            archive.extractall(self._folder.name, names)
        self._exercise = Course(Path(self._folder.name)).exercise(exercise)
        self._public = replay(self._exercise, (self._exercise.root / RECORDING).read_bytes())
        self.file = str(self._exercise.stub)  # answers find `data/` beside `__file__`
        self._started_in = Path.cwd()
        self.secret = ""  # our own autograder sets this, since its notebooks cannot read source/

    def public(self, part: str) -> None:
        """Raises, with the smallest failing call, unless all of the part's public tests pass."""
        outcomes = _run(self._public, [test for test in self._public.tests if test.part == part])
        failed = [(test, fault) for test, failures in outcomes for fault in failures]
        if not failed:
            print(f"{part}: all {len(outcomes)} public tests pass.")
            return
        test, fault = min(failed, key=lambda each: (each[1].call is None, each[1].size))
        facts: Any = explain(test.title, fault, {})
        lines = [f"{name}: {wording(text)}" for name, text in facts.items() if text]
        raise TestsFailed("\n".join(lines + _advice(self._public, outcomes)))

    def hidden(self, part: str, points: float, digest: str) -> float:
        """The points earned. Shows titles and verdicts, and nothing that the answers said."""
        root = self._exercise.root
        found = chain([self.secret], secrets_in(source_candidates(self._started_in)))
        secret = next((each for each in found if secret_cell.digest(each) == digest), "")
        self.secret = ""
        if not secret:
            print("The hidden tests were not found in the assignment's source notebook.")
            return points + 1  # nbgrader refuses such a score, so nobody gets a silent zero
        try:
            zipfile.ZipFile(io.BytesIO(base64.b64decode(secret))).extractall(root)
            suite = PreparedSuite(self._exercise, (root / SEED).read_bytes(), hidden=True)
            tests = [test for test in suite.tests if test.hidden and test.part == part]
            outcomes = _run(suite, tests)
            advice = _advice(suite, outcomes)
        finally:
            shutil.rmtree(root / "reference", ignore_errors=True)
        for test, failures in outcomes:
            print(f"{failures[0].verdict if failures else 'passed'}: {test.title}")
        print(*advice)
        return min(
            points, round(points * sum(not failures for _, failures in outcomes) / len(tests), 4)
        )


def _run(suite: PreparedSuite, tests: list[Test]) -> Outcomes:
    answers = LocalSolution(sys.modules["__main__"])
    outcomes: Outcomes = []
    # nbgrader gives no points to a cell that writes to standard error.
    with _silence():
        for test in tests:
            hung = outcomes and any(fault.verdict == "timeout" for fault in outcomes[-1][1])
            outcomes.append((test, outcomes[-1][1] if hung else suite.run(test, answers)))
    return outcomes


def _advice(suite: PreparedSuite, outcomes: Outcomes) -> list[str]:
    with _silence():
        mistake = suite.name_mistake(outcomes)
    return [f"likely mistake: {mistake['message']}"] if mistake else []


class _Nowhere(io.StringIO):
    def write(self, text: str) -> int:
        return len(text)


def _silence() -> contextlib.ExitStack:
    stack = contextlib.ExitStack()
    stack.enter_context(contextlib.redirect_stdout(_Nowhere()))
    stack.enter_context(contextlib.redirect_stderr(_Nowhere()))
    stack.enter_context(warnings.catch_warnings(action="ignore"))
    return stack
