"""Running one submission through an exercise's parts, so that each gets a fair run."""

import contextlib
from collections.abc import Sequence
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
from grader.judge.scoring import Outcomes, has_failed, scores, share_earned, smallest
from grader.sandbox import readings, wire
from grader.sandbox.channel import RunnerLost


class PartRun(NamedTuple):
    own: Outcomes  # of the student's code alone. Only these may be shown
    counted: Outcomes  # the same, or those with the reference answering for `used`
    used: list[str]  # earlier functions that failed, and that this part calls
    reading: int = readings.FIRST
    notes: Sequence[Text] = ()  # from loading the file under a later reading


class SubmissionRun:
    def __init__(self, suite: PreparedSuite, remote: RemoteSolution) -> None:
        self.suite, self.remote = suite, remote
        self.notes: list[Text] = []
        self.definitions: list[tuple[str, int]] = []  # under the first reading
        self.stateful: set[Call] = set()  # calls that are wrong only after other calls
        self._failed: dict[str, bool] = {}  # each function that failed, and whether it hung

    def run(self) -> dict[Part, PartRun]:
        with contextlib.closing(self.remote):
            runs = {part: self._run_part(part) for part in self.suite.exercise.parts}
        best = {part: _best(each) for part, each in runs.items()}
        if any(run.reading for run in best.values()):
            # A better part can give a lower total, if the corner that it mends cost nothing.
            best = max(best, {part: each[0] for part, each in runs.items()}, key=_total)
        for run in best.values():
            self.notes[:0] = [note for note in run.notes if note not in self.notes]
        return best

    def _run_part(self, part: Part) -> list[PartRun]:
        """One run for each reading that was tried.

        Parts share a runner, but a part that fails there is run again in one of its own.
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
            return [PartRun(own, own, [])]
        runs = self._under_each_reading(part, setup, own)
        if has_failed(runs[-1].own) and self.suite.has_hidden_tests:
            runs = [self._followed(part, setup, run, is_only=len(runs) == 1) for run in runs]
        self._record_failed_functions(part, _best(runs).counted)
        return runs

    def _record_failed_functions(self, part: Part, counted: Outcomes) -> None:
        for _, cases in counted:
            for case in cases:
                # A method's effect shows in later calls, so its part says which method failed.
                is_function = case.call and case.call.action in ("", "call")
                if case.call and (is_function or "." in part.name):
                    name = part.name if "." in part.name else case.call.name
                    self._failed[name] = self._failed.get(name) or isinstance(
                        case.error, RunnerLost
                    )

    def _under_each_reading(self, part: Part, setup: PartSetup, first: Outcomes) -> list[PartRun]:
        """Tries each reading that may differ from the first, until one passes."""
        remote = self.remote
        runs = [PartRun(first, first, self._used(setup))]
        waiting = [readings.FIRST]
        for reading in waiting:
            if reading != readings.FIRST:
                remote.close()
                own = self._run_tests(part, setup._replace(reading=reading))
                used = self._used(setup) if has_failed(own) else []
                runs.append(PartRun(own, own, used, reading, remote.notes))
                if not has_failed(own):
                    break
            others = [reading | flag for flag in readings.FLAGS if remote.other_readings & flag]
            waiting += [each for each in others if each not in waiting]
        return runs

    def _followed(self, part: Part, setup: PartSetup, run: PartRun, *, is_only: bool) -> PartRun:
        """The run with follow-through, unless that scores less."""
        remote, parts = self.remote, self.suite.exercise.parts
        choices = [setup.failed] if run.used else []
        earlier = [each.name for each in parts[: parts.index(part)]]
        # A function that passed under one reading may fail under this one.
        if not is_only and not set(earlier) <= set(setup.failed):
            choices.append([*dict.fromkeys([*setup.failed, *earlier])])
        for replaced in choices:
            if not is_only:  # or another reading's top level would have run there
                remote.close()
            reference = ReferenceRunner(remote.server, self.suite.exercise, remote.examples)
            again = setup._replace(reading=run.reading, failed=replaced, reference=reference.answer)
            with contextlib.closing(reference):
                followed = self._run_tests(part, again)
            if share_earned(followed) >= share_earned(run.counted):
                run = run._replace(counted=followed, used=self._used(setup))
        return run

    def _used(self, setup: PartSetup) -> list[str]:
        return [name for name in setup.failed if name in self.remote.used]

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


def _best(runs: list[PartRun]) -> PartRun:
    """A tie goes to the earlier reading."""
    return max(runs, key=lambda run: (share_earned(run.counted), share_earned(run.own)))


def _total(runs: dict[Part, PartRun]) -> float:
    return round(sum(scores({part: run.counted for part, run in runs.items()}).earned.values()), 9)
