"""The centre of gradebox: (exercise, submission, seed) -> result."""

import contextlib
import traceback

from grader.core.course import Exercise, Part
from grader.core.errors import GradeboxError
from grader.core.messages import message, wording
from grader.core.results import Failure, PartResult, Result, Submission, TestResult, Verdict, held
from grader.judge.answer_key import PUBLIC_SEED
from grader.judge.assertions import Mismatch
from grader.judge.calls import Call
from grader.judge.collection import Test
from grader.judge.compare import difference
from grader.judge.explain import explain
from grader.judge.fixtures import FailedCase
from grader.judge.prepared_suite import PreparedSuite, prepared_suite
from grader.judge.remote import RemoteSolution
from grader.sandbox import wire
from grader.sandbox.backends import Sandbox
from grader.sandbox.channel import RunnerLost, SandboxFault

PUBLIC_SHARE = 0.25
MAX_STORED_CALL = 20_000
ATTEMPTS = 3

Outcomes = list[tuple[Test, list[FailedCase]]]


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
            if len(wording(failure["call"])) > MAX_STORED_CALL and not reveal:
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


def share_earned(outcomes: Outcomes) -> float:
    """Of one part. The public share is all or nothing, so that no constant earns any of it."""
    public = not any(failures for test, failures in outcomes if not test.hidden)
    hidden = [not failures for test, failures in outcomes if test.hidden]
    return PUBLIC_SHARE * public + (1 - PUBLIC_SHARE) * sum(hidden) / max(1, len(hidden))


class GradingRun:
    """One submission taking one exercise's tests."""

    def __init__(
        self, suite: PreparedSuite, submission: Submission, sandbox: Sandbox, reveal: bool = False
    ) -> None:
        self.suite, self.exercise, self.reveal = suite, suite.exercise, reveal
        self.server = sandbox.server_for(self.exercise)
        self.remote = RemoteSolution(self.server, self.exercise, submission)
        self.own_faults: list[str] = []
        self._stateful: set[Call] = set()

    def result(self) -> Result:
        with contextlib.closing(self.remote):
            sat = self._run_tests()
        parts = [self._scored(part, outcomes) for part, outcomes in sat.items()]
        scores = [part["score"] for part in parts if part["score"] is not None]
        return Result(
            exercise=self.exercise.id,
            score=round(sum(scores), 4) if len(scores) == len(parts) else None,
            max_score=round(sum(part["max_score"] for part in parts), 4),
            parts=parts,
            notes=self.remote.notes or [],
            fault="\n".join(self.own_faults),
            suite_version=self.exercise.version,
            confinement=self.server.confinement,
        )

    def _run_tests(self) -> dict[Part, Outcomes]:
        """Parts share a runner, but a part that fails there is run again in one of its own.

        So nothing that one part leaves behind can cost another, and no text that a student reads
        comes from a runner that had seen a hidden input.
        """
        found, doubted = {}, []
        for part in self.exercise.parts:
            found[part] = self._attempt(part)
            if self.remote.shared and any(failures for _, failures in found[part]):
                doubted.append(part)
        for part in doubted:
            self.remote.close()
            found[part] = self._attempt(part)
        return found

    def _attempt(self, part: Part) -> Outcomes:
        tests = [test for test in self.suite.tests if test.part == part.name]
        try:
            self.remote.begin_part()
        except RunnerLost as lost:
            self.remote.close()
            return [(test, [FailedCase(0, None, lost)]) for test in tests]
        outcomes: Outcomes = []
        for index, test in enumerate(tests):
            failures = self.suite.run(test, self.remote)
            if failures and isinstance(failures[0].error, RunnerLost):
                self.remote.close()
                blamed = failures[0]._replace(call=self.remote.pending or failures[0].call)
                unreached = [FailedCase(0, None, blamed.error)]
                return [*outcomes, (test, [blamed]), *((t, unreached) for t in tests[index + 1 :])]
            if failures and self.remote.shared:
                return [(test, failures)]
            outcomes.append((test, failures))
            if failures and not test.hidden:
                self._try_afresh(min(failures, key=lambda fault: fault.size))
        return outcomes

    def _try_afresh(self, fault: FailedCase) -> None:
        """Finds an answer that is wrong only because the function was called before."""
        call, error = fault.call, fault.error
        if not (call and isinstance(error, Mismatch)) or call.request.functions:
            return
        if error.relation != "==" or error.actual is not call.value:
            return
        again = Call(call.name, call.request)
        try:
            self.remote.make([again], afresh=True)
            if again.raised or again.data == call.data:
                return
            if not difference(wire.decode(again.data), error.expected, error.tolerance):
                self._stateful.add(call)
        except (RunnerLost, wire.WireError):
            self.remote.close()
            with contextlib.suppress(RunnerLost):
                self.remote.begin_part()

    def _scored(self, part: Part, outcomes: Outcomes) -> PartResult:
        failing = [test for test, failures in outcomes if failures]
        ours = list(filter(None, map(self.suite.reference_failure, failing)))
        self.own_faults += ours
        tests = [
            TestResult(title=test.title, hidden=test.hidden, verdict=self._verdict(test, failures))
            for test, failures in outcomes
        ]
        failed = [test["verdict"] for test in tests if test["verdict"] != "passed"]
        return PartResult(
            name=part.name,
            score=None if ours else round(part.points * share_earned(outcomes), 4),
            max_score=float(part.points)
            if self.suite.tests[-1].hidden
            else part.points * PUBLIC_SHARE,
            verdict="grader_error" if ours else failed[0] if failed else "passed",
            tests=tests,
            failures=[] if ours else self._failures(outcomes),
            mistake=None if ours else self.suite.name_mistake(outcomes),
        )

    def _verdict(self, test: Test, failures: list[FailedCase]) -> Verdict:
        if not failures:
            return "passed"
        if self.suite.reference_failure(test):
            return "grader_error"
        return min(failures, key=lambda fault: fault.size).verdict

    def _failures(self, outcomes: Outcomes) -> list[Failure]:
        smallest = [
            (test, min(failures, key=lambda fault: fault.size))
            for test, failures in outcomes
            if failures
        ]
        public = [(test, fault) for test, fault in smallest if not test.hidden]
        called = [each for each in public if each[1].call] or public
        least = min((fault.size for _, fault in called), default=0)
        # Worked examples come first, and the handout explains them: worth a somewhat longer call.
        shown = [each for each in called if each[1].size <= 3 * least + 100][:1]
        shown += [(test, fault) for test, fault in smallest if test.hidden and self.reveal]
        failures = [explain(test.title, fault, self.remote.sources) for test, fault in shown]
        for failure, (_, fault) in zip(failures, shown, strict=True):
            if fault.call in self._stateful:
                failure["message"] = message("depends_on_earlier_calls")
        return failures
