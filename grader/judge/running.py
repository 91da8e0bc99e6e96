"""Running one submission through an exercise's parts, so that each gets a fair run."""

import contextlib
from typing import NamedTuple

from grader.core.course import Part
from grader.core.messages import Text
from grader.judge.assertions import Mismatch
from grader.judge.calls import Call
from grader.judge.collection import Test
from grader.judge.compare import difference
from grader.judge.fixtures import FailedCase
from grader.judge.follow_through import ReferenceRunner
from grader.judge.prepared_suite import PreparedSuite
from grader.judge.remote import PartSetup, RemoteSolution
from grader.judge.scoring import Outcomes, has_failed, share_earned, smallest
from grader.sandbox import readings, wire
from grader.sandbox.channel import RunnerLost


class PartRun(NamedTuple):
    own: Outcomes  # of the student's code alone. Only these may be shown
    counted: Outcomes  # the same, or those with the reference answering for `used`
    used: list[str]  # earlier functions that failed, and that this part calls
    reading: int = readings.FIRST


class SubmissionRun:
    def __init__(self, suite: PreparedSuite, remote: RemoteSolution) -> None:
        self.suite, self.remote = suite, remote
        self.notes: list[Text] = []
        self.definitions: list[tuple[str, int]] = []  # under the first reading
        self.stateful: set[Call] = set()  # calls that are wrong only after other calls
        self._failed: dict[str, bool] = {}  # each function that failed, and whether it hung

    def run(self) -> dict[Part, PartRun]:
        with contextlib.closing(self.remote):
            return {part: self._run_part(part) for part in self.suite.exercise.parts}

    def _run_part(self, part: Part) -> PartRun:
        """Parts share a runner, but a part that fails there is run again in one of its own.

        So nothing that one part leaves behind can cost another, and no text that a student reads
        comes from a runner that had seen a hidden input.
        """
        remote = self.remote
        hung = [name for name, has_hung in self._failed.items() if has_hung]
        setup = PartSetup(failed=list(self._failed), hung=hung)
        own = self._run_tests(part, setup._replace(is_first_try=True))
        if remote.shared and has_failed(own):
            remote.close()
            own = self._run_tests(part, setup)
        if part is self.suite.exercise.parts[0]:
            self.notes, self.definitions = list(remote.notes), remote.definitions
        if not has_failed(own):
            return PartRun(own, own, [])
        own, counted, used, reading = self._best_reading(part, setup, own)
        for _, cases in counted:
            for case in cases:
                # A method's effect shows in later calls, so its part says which method failed.
                is_function = case.call and case.call.action in ("", "call")
                if case.call and (is_function or "." in part.name):
                    name = part.name if "." in part.name else case.call.name
                    self._failed[name] = self._failed.get(name) or isinstance(
                        case.error, RunnerLost
                    )
        in_order = [name for name in setup.failed if name in used]
        return PartRun(own, counted, in_order if has_failed(own) else [], reading)

    def _best_reading(self, part: Part, setup: PartSetup, failed: Outcomes) -> PartRun:
        """Tries each reading that may differ from the first. A tie goes to the earlier one."""
        remote = self.remote
        runs: list[PartRun] = []
        notes: dict[int, list[Text]] = {readings.FIRST: []}
        own, waiting = failed, [readings.FIRST]
        for reading in waiting:
            if reading != readings.FIRST:
                remote.close()
                own = self._run_tests(part, setup._replace(reading=reading))
                notes[reading] = remote.notes
            runs.append(PartRun(own, own, list(remote.used), reading))
            if not has_failed(own):
                break
            others = [reading | flag for flag in readings.FLAGS if remote.other_readings & flag]
            waiting += [each for each in others if each not in waiting]
        if has_failed(own) and self.suite.has_hidden_tests:
            for index, run in enumerate(runs):
                if run.used:
                    if len(runs) > 1:  # or another reading's top level would have run there
                        remote.close()
                    runs[index] = self._followed(part, setup, run)
        best = max(runs, key=lambda run: (share_earned(run.counted), share_earned(run.own)))
        self.notes += [note for note in notes[best.reading] if note not in self.notes]
        return best

    def _followed(self, part: Part, setup: PartSetup, run: PartRun) -> PartRun:
        """The run with follow-through, unless that scores less."""
        remote = self.remote
        reference = ReferenceRunner(remote.server, self.suite.exercise, remote.examples)
        with contextlib.closing(reference):
            setup = setup._replace(reading=run.reading, reference=reference.answer)
            followed = self._run_tests(part, setup)
        if share_earned(followed) < share_earned(run.own):
            return run
        return run._replace(counted=followed, used=list(remote.used))

    def _run_tests(self, part: Part, setup: PartSetup) -> Outcomes:
        """Stops at the first failure if the part will be run again anyway."""
        remote, tests = self.remote, self.suite.tests_of(part.name)
        remote.used = set()
        outcomes: list[tuple[Test, list[FailedCase]]] = []
        is_loaded = False
        for test in tests:
            try:
                if not is_loaded:
                    remote.begin_part(setup)
                failures = self.suite.run(test, remote)
            except RunnerLost as lost:
                failures = [FailedCase(0, None, lost)]
            is_loaded = not (failures and isinstance(failures[0].error, RunnerLost))
            if not is_loaded:
                remote.close()
                failures = [failures[0]._replace(call=remote.pending or failures[0].call)]
            outcomes.append((test, failures))
            if failures and remote.shared and not setup.reference:
                break
            if not is_loaded and test.is_ordinary:  # a hang on a corner costs that corner alone
                unreached = [FailedCase(0, None, failures[0].error)]
                return outcomes + [(each, unreached) for each in tests[len(outcomes) :]]
            if failures and is_loaded and not test.hidden and not setup.reference:
                is_loaded = self._try_afresh(smallest(failures))
        return outcomes

    def _try_afresh(self, case: FailedCase) -> bool:
        """Finds an answer that is wrong only after other calls. False if that lost the runner."""
        call, error = case.call, case.error
        if not (call and isinstance(error, Mismatch)) or call.request.functions or call.action:
            return True
        if error.relation != "==" or error.actual is not call.value:
            return True
        again = Call(call.name, call.request)
        try:
            self.remote.make([again], afresh=True)
            if again.data and again.data != call.data:
                is_wrong = difference(wire.decode(again.data), error.expected, error.tolerance)
                self.stateful.update(() if is_wrong else [call])
        except (RunnerLost, wire.WireError):
            self.remote.close()
            return False
        return True
