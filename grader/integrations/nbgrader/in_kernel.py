"""Runs an exercise's suites on the functions of the notebook that imports this.

It travels in an exported assignment's support file, so it imports neither nbgrader nor IPython.
"""

import base64
import contextlib
import io
import shutil
import tempfile
import warnings
import zipfile
from collections.abc import Container
from itertools import chain
from pathlib import Path
from typing import Any

from grader.core.course import Course, Part
from grader.core.messages import message, wording
from grader.integrations.nbgrader import secret_cell
from grader.integrations.nbgrader.notebook_answers import NotebookAnswers
from grader.integrations.nbgrader.secret_cell import secrets_in, source_candidates
from grader.judge.collection import Test
from grader.judge.explain import explain
from grader.judge.fixtures import FailedCase
from grader.judge.prepared_suite import PreparedSuite
from grader.judge.recording import replay
from grader.judge.scoring import Outcomes, has_failed, scores, share_earned
from grader.sandbox.channel import RunnerLost

RECORDING = ".gradebox/recording"
SEED = "reference/seed"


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
        self._answers = NotebookAnswers(self._exercise.forbid)
        self._graded: dict[str, tuple[float, list[str]]] = {}  # each part's share, and its feedback
        self._counted: dict[Part, Outcomes] = {}
        self._failed: dict[str, bool] = {}  # each function that failed, and whether it was stopped
        self._started_in = Path.cwd()
        self.secret = ""  # our own autograder sets this, since its notebooks cannot read source/

    def public(self, part: str) -> None:
        """Raises, with the smallest failing call, unless all of the part's public tests pass."""
        outcomes = self._run(self._public, part)
        failed = [(test, fault) for test, failures in outcomes for fault in failures]
        if not failed:
            print(f"{part}: all {len(outcomes)} public tests pass.")
            return
        test, fault = min(failed, key=lambda each: (each[1].call is None, each[1].size))
        facts: Any = explain(test.title, fault, {})
        lines = [f"{name}: {wording(text)}" for name, text in facts.items() if text]
        raise TestsFailed("\n".join(lines + _advice(self._public, outcomes)))

    def hidden(self, part: str, points: float, digest: str) -> float:
        """The points earned by all of the part's tests. Shows nothing that the answers said."""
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
            for each in self._exercise.parts:  # in order, though a student moved or deleted a cell
                if each.name not in self._graded:
                    self._graded[each.name] = 0.0, []  # this stands if nbgrader interrupts it
                    self._graded[each.name] = self._grade(suite, each)
                if each.name == part:
                    break
        finally:
            shutil.rmtree(root / "reference", ignore_errors=True)
        share, feedback = self._graded[part]
        print(*feedback, sep="\n")
        return min(points, round(points * share, 4))

    def _grade(self, suite: PreparedSuite, graded: Part) -> tuple[float, list[str]]:
        part = graded.name
        outcomes, feedback = self._run(suite, part), []
        if has_failed(outcomes) and self._failed and suite.key.reference:
            with self._answers.replacing(self._failed, suite.key.reference) as used:
                followed = self._run(suite, part)
            if used and share_earned(followed) >= share_earned(outcomes):
                outcomes, names = followed, [name for name in self._failed if name in used]
                kept = message("follow_through", functions=", ".join(names))
                mend = message("mend_first", function=names[0])
                feedback.append(wording(mend if has_failed(followed) else kept))
        for test, failures in outcomes:
            feedback.append(f"{failures[0].verdict if failures else 'passed'}: {test.title}")
            for case in failures:
                is_function = case.call and case.call.action in ("", "call") and "." not in part
                name = case.call.name if case.call and is_function else part
                stopped = isinstance(case.error, RunnerLost)
                self._failed[name] = self._failed.get(name, False) or stopped
        passed = self._graded.keys() - self._failed.keys() - {part}
        # Earlier cells keep their points, so this one adds the rest of the total.
        before = sum(scores(self._counted).earned.values())
        self._counted[graded] = outcomes
        share = (sum(scores(self._counted).earned.values()) - before) / graded.points
        return share, feedback + _advice(suite, outcomes, passed)

    def _run(self, suite: PreparedSuite, part: str) -> Outcomes:
        """As in a runner, a hang or a forbidden call in an ordinary test ends the part."""
        outcomes: list[tuple[Test, list[FailedCase]]] = []
        ended: list[FailedCase] = []
        with _silence():  # nbgrader gives no points to a cell that writes to standard error
            for test in suite.tests_of(part):
                failures = ended or suite.run(test, self._answers)
                outcomes.append((test, failures))
                if failures and test.is_ordinary and isinstance(failures[0].error, RunnerLost):
                    ended = failures
        return outcomes


def _advice(suite: PreparedSuite, outcomes: Outcomes, passed: Container[str] = ()) -> list[str]:
    with _silence():
        mistake = suite.name_mistake(outcomes, passed=passed)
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
