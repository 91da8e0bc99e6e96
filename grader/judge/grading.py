"""The centre of gradebox: (exercise, submission, seed) -> result."""

import sys
import traceback
from collections.abc import Iterator

from grader.core.course import Exercise, Part
from grader.core.errors import GradeboxError
from grader.core.messages import Message, Text, find, in_english, message, message_id
from grader.core.python_versions import dotted
from grader.core.results import (
    Failure,
    NamedMistake,
    PartResult,
    Result,
    Submission,
    TestResult,
    Verdict,
    held,
)
from grader.judge.answer_key import PUBLIC_SEED
from grader.judge.collection import Test
from grader.judge.explain import explain
from grader.judge.fixtures import FailedCase
from grader.judge.prepared_suite import PreparedSuite, prepared_suite
from grader.judge.remote import RemoteSolution
from grader.judge.running import PartRun, SubmissionRun
from grader.judge.scoring import PUBLIC_SHARE, Outcomes, has_failed, scores, smallest
from grader.sandbox import readings
from grader.sandbox.backends import Sandbox
from grader.sandbox.channel import SandboxFault

MAX_STORED_CALL = 20_000
ATTEMPTS = 3
_UNWRITTEN = ("not_written", "absent", "name_absent", "renamed")
_SKIPPED = ("line_skipped", "cell_line_skipped")


def grade(
    exercise: Exercise,
    submission: Submission,
    seed: bytes,
    sandbox: Sandbox,
    *,
    reveal: bool = False,
) -> Result:
    """Public and hidden tests. A fault of ours gives a held result, never a zero."""
    try:
        result = judge(prepared_suite(exercise, seed, hidden=True), submission, sandbox, reveal)
    except GradeboxError:
        raise
    except (Exception, SandboxFault):
        return held(exercise, traceback.format_exc())
    for part in result["parts"]:
        for failure in part["failures"]:
            if len(in_english(failure["call"])) > MAX_STORED_CALL and not reveal:
                failure["call"] = message("call_too_long")
    return result


def check(exercise: Exercise, submission: Submission, sandbox: Sandbox) -> Result:
    """The public tests alone, scored out of their share."""
    return judge(prepared_suite(exercise, PUBLIC_SEED, hidden=False), submission, sandbox)


def judge(
    suite: PreparedSuite, submission: Submission, sandbox: Sandbox, reveal: bool = False
) -> Result:
    for _ in range(ATTEMPTS - 1):
        try:
            return GradingRun(suite, submission, sandbox, reveal).result()
        except SandboxFault:
            sandbox.close()
    return GradingRun(suite, submission, sandbox, reveal).result()


class GradingRun:
    """One submission's run, turned into its result."""

    def __init__(
        self, suite: PreparedSuite, submission: Submission, sandbox: Sandbox, reveal: bool = False
    ) -> None:
        self.suite, self.exercise, self.reveal = suite, suite.exercise, reveal
        self.server = sandbox.server_for(self.exercise)
        self.remote = RemoteSolution(self.server, self.exercise, submission)
        self._run = SubmissionRun(suite, self.remote)
        self._faults: list[str] = []
        self._notes: list[Text] = []

    def result(self) -> Result:
        self.runs = self._run.run()
        earned, spared = scores({part: run.counted for part, run in self.runs.items()})
        if self.suite.has_hidden_tests:  # without them, we cannot know which part will pay
            for part, payer in spared:
                self._notes.append(message("charged_once", function=part.name, other=payer.name))
        parts = [self._scored(part, run, earned[part]) for part, run in self.runs.items()]
        marks = [part["score"] for part in parts if part["score"] is not None]
        return Result(
            exercise=self.exercise.id,
            score=round(sum(marks), 4) if len(marks) == len(parts) else None,
            max_score=round(sum(part["max_score"] for part in parts), 4),
            parts=parts,
            notes=self._notes + self._run.notes,  # those that explain the mark are read first
            fault="\n".join(dict.fromkeys(self._faults)),
            suite_version=self.exercise.version,
            confinement=self.server.confinement,
        )

    def _scored(self, part: Part, run: PartRun, earned: float) -> PartResult:
        graded = self.suite.has_hidden_tests
        tests = [self._test_result(test, cases) for test, cases in run.counted]
        verdicts = [test["verdict"] for test in tests if test["verdict"] != "passed"]
        result = PartResult(
            name=part.name,
            score=round(earned, 4),
            max_score=float(part.points) if graded else part.points * PUBLIC_SHARE,
            verdict=verdicts[0] if verdicts else "passed",
            tests=tests,
            failures=[],
            mistake=None,
        )
        if run.used:
            result["mend_first"] = run.used
        if not verdicts:
            return result
        if faults := list(self._reasons_to_hold(run.counted)):
            self._faults += faults
            result["score"], result["verdict"] = None, "grader_error"
            return result
        if run.reading:
            result["reading"] = run.reading
        if not run.reading & readings.SECOND:
            self._note_redefinition(part)
        if graded or not self._repeats_a_failure(run):
            failing = {test.label for test, cases in run.counted if cases}
            shown = self._cases_to_show([each for each in run.own if each[0].label in failing])
            result["failures"] = [self._explained(test, case) for test, case in shown]
            result["mistake"] = self._mistake(part, run)
            for module, line, _ in shown[0][1].frames[-1:] if shown and not run.used else ():
                if module in self.remote.sources and line > 0:
                    result["where"] = {"file": f"{module}.py", "line": line}
        return result

    def _mistake(self, part: Part, run: PartRun) -> NamedMistake | None:
        place = self.exercise.parts.index(part)
        earlier = [each for other in list(self.runs.values())[:place] for each in other.counted]
        passed = {other.name for other, its in self.runs.items() if not has_failed(its.counted)}
        return self.suite.name_mistake(run.counted, earlier, passed)

    def _repeats_a_failure(self, run: PartRun) -> bool:
        """Ordinary tests keep clear of corners, so a missed corner explains no other failure."""
        return any(
            (test.part if "." in test.part else cases[0].call.name) in run.used
            for earlier in self.runs.values()
            for test, cases in earlier.counted
            if cases and test.is_ordinary and cases[0].call
        )

    def _reasons_to_hold(self, outcomes: Outcomes) -> Iterator[str]:
        for test, cases in outcomes:
            if cases and (fault := self.suite.reference_failure(test)):
                yield fault
            elif self.suite.has_hidden_tests and (needed := self._newer_python_needed(cases)):
                ours = dotted(sys.version_info[:2])
                if (note := message("held_for_newer_python", version=ours)) not in self._notes:
                    self._notes.append(note)
                said = " ".join(in_english(needed).split())[:200]
                yield f"{said} ({ours}). Regrade under that Python, or override the mark."

    def _newer_python_needed(self, cases: list[FailedCase]) -> Message | None:
        """A line that was skipped may be behind any failure, except that of unwritten code."""
        raised = [case.call.raised if case.call else None for case in cases]
        texts = [each.message for each in raised if each]
        if not all(each and message_id(each.message) in _UNWRITTEN for each in raised):
            texts += [note for note in self._run.notes if message_id(note) in _SKIPPED]
        return find(texts, "needs_newer_python")

    def _note_redefinition(self, part: Part) -> None:
        lines = [line for name, line in self._run.definitions if name == part.name]
        if len(lines) > 1:
            note = message("defined_twice", function=part.name, first=lines[-2], last=lines[-1])
            self._notes.append(note)

    def _test_result(self, test: Test, cases: list[FailedCase]) -> TestResult:
        verdict: Verdict = "passed"
        if cases:
            is_ours = self.suite.reference_failure(test)
            verdict = "grader_error" if is_ours else smallest(cases).verdict
        result = TestResult(title=test.title, hidden=test.hidden, verdict=verdict)
        if not test.is_ordinary:
            result["kind"] = test.kind
        return result

    def _cases_to_show(self, outcomes: Outcomes) -> list[tuple[Test, FailedCase]]:
        failed = [(test, smallest(cases)) for test, cases in outcomes if cases]
        public = [(test, case) for test, case in failed if not test.hidden]
        public = [each for each in public if each[0].is_ordinary] or public
        called = [each for each in public if each[1].call] or public
        least = min((case.size for _, case in called), default=0)
        # Worked examples come first, and the handout explains them: worth a somewhat longer call.
        shown = [each for each in called if each[1].size <= 3 * least + 100][:1]
        return shown + [(test, case) for test, case in failed if test.hidden and self.reveal]

    def _explained(self, test: Test, case: FailedCase) -> Failure:
        failure = explain(test.title, case, self.remote.sources)
        if case.call in self._run.stateful:
            failure["message"] = message("depends_on_earlier_calls")
        return failure
