"""Finding the line of a slip: a small edit of the student's own code that passes the tests.

It uses public tests only, and never changes a mark. The student is told the line and the kind of
thing to check, never the edit. An edit can also make up for a slip on another line, so when edits
of about the same size pass on several lines, these are listed and none is singled out.
"""

import contextlib
import time
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from grader.core.course import Exercise
from grader.core.messages import CATALOGUE, Text, message
from grader.core.results import Finding, Location, Result, Submission, parts_to_locate
from grader.judge import clues
from grader.judge.answer_key import PUBLIC_SEED
from grader.judge.assertions import Mismatch
from grader.judge.calls import Call, Raised, Solution
from grader.judge.collection import Test
from grader.judge.compare import difference
from grader.judge.fixtures import FailedCase
from grader.judge.prepared_suite import PreparedSuite, prepared_suite
from grader.judge.remote import PartSetup, RemoteSolution
from grader.judge.scoring import smallest
from grader.sandbox import readings, wire
from grader.sandbox.backends import Sandbox
from grader.sandbox.channel import RunnerLost, garbled

PART_SECONDS = 3.0  # on the wall clock, since somebody is waiting
SUBMISSION_SECONDS = 6.0
LEAST_CALL_SECONDS = 0.003  # for an edited call. Many edits make a loop endless
HANG_SECONDS = 0.03  # for a call that is known not to end
HARD_LIMIT_SECONDS = 0.5
MAX_EDITS = 20_000
RIVAL_RANKS = 1  # an edit that is this much larger than the first to pass is as likely to be right
MAX_LINES = 5


class _Edit(NamedTuple):
    place: Location
    kind: str  # a message id
    rank: int


def locate(
    exercise: Exercise, submission: Submission, result: Result, sandbox: Sandbox
) -> Iterator[tuple[str, Finding]]:
    """What can be said of each part that failed a public test."""
    suite = prepared_suite(exercise, PUBLIC_SEED, hidden=False)
    passed = [
        p["name"] for p in result["parts"] if p["verdict"] == "passed" and "mend_first" not in p
    ]
    limits = replace(
        exercise.limits, call_seconds=min(exercise.limits.call_seconds, HARD_LIMIT_SECONDS)
    )
    remote = RemoteSolution(
        sandbox.server_for(exercise), replace(exercise, limits=limits), submission
    )
    seconds_left = SUBMISSION_SECONDS
    for part in parts_to_locate(result):
        setup = PartSetup(reading=part.get("reading", readings.FIRST))
        search = _Search(suite, remote, setup, part["name"], passed)
        with contextlib.closing(remote):
            hangs = part["verdict"] == "timeout"
            finding = search.run(min(seconds_left, PART_SECONDS), hangs)
        seconds_left -= time.monotonic() - search.began
        yield part["name"], finding


class _OneOfABatch:
    """Skips the other calls of a batch. Functions among the arguments must be made afresh."""

    def __init__(self, remote: RemoteSolution, position: int) -> None:
        self._remote, self._left = remote, position
        self.skipped: list[Call] = []

    def make(self, calls: list[Call]) -> None:
        chosen = calls[self._left - 1 : self._left] if 0 < self._left <= len(calls) else calls
        self._left -= len(calls)
        self.skipped += [call for call in calls if call not in chosen]
        self._remote.make(chosen)
        for call in self.skipped:
            call.raised = Raised("error", "", "")


class _Search:
    def __init__(
        self,
        suite: PreparedSuite,
        remote: RemoteSolution,
        setup: PartSetup,
        part: str,
        passed: list[str],
    ) -> None:
        self._suite, self._remote, self._part, self._passed = suite, remote, part, passed
        self._setup = setup
        self._wrong_answers: set[bytes] = set()
        self._patience = remote.exercise.limits.call_seconds / 2
        self.began = time.monotonic()

    def run(self, seconds: float, hangs: bool) -> Finding:
        finding = Finding(where=None, clues=[])
        with contextlib.suppress(RunnerLost):
            self._find(finding, seconds, hangs)
        return finding

    def _find(self, finding: Finding, seconds: float, hangs: bool) -> None:
        self._remote.begin_part(self._setup)
        self.began = time.monotonic()  # only now, as a runner can take seconds to start on Windows
        end = self.began + seconds
        self._remote.search("allow", HANG_SECONDS if hangs else self._patience)
        outcomes = [(test, self._run_test(test)) for test in self._suite.tests_of(self._part)]
        failed = [(test, cases) for test, cases in outcomes if cases]
        if not failed:
            return
        # A missed corner beside a slip is a second bug, which one edit need not mend.
        failed = [each for each in failed if each[0].is_ordinary] or failed
        self._test, cases = min(failed, key=lambda each: smallest(each[1]).size)
        self._case = smallest(cases)
        self._required = [test for test, _ in failed] + [test for test, bad in outcomes if not bad]
        finding["clues"] += clues.from_outcomes(outcomes)

        self._remote.search("longest call")
        self._fails_quickly()
        longest = self._remote.search("longest call")
        seconds = LEAST_CALL_SECONDS + (4 * longest if type(longest) is float and not hangs else 0)
        count, signs = self._plan(hangs)
        edits = self._passing_edits(count, min(seconds, self._patience), end, hangs)
        if len(edits) == 1:
            self._report_edit(finding, edits[0], signs)
            return
        if edits:
            finding["clues"].append(message("several_lines"))
            finding["clues"] += [
                message("one_of_the_lines", **edit.place, advice=message(edit.kind))
                for edit in sorted(edits, key=lambda each: (each.place["file"], each.place["line"]))
            ]
        self._report_signs(finding, signs)

    def _passing_edits(self, count: int, seconds: float, end: float, hangs: bool) -> list[_Edit]:
        """The smallest edit that passes, and its rivals: at most one on each line."""
        found: list[_Edit] = []
        with contextlib.suppress(RunnerLost):
            for number in range(count):
                if time.monotonic() > end or len(found) == MAX_LINES:
                    break
                try:
                    edit = self._apply(number, seconds)
                    if not edit or any(edit.place == each.place for each in found):
                        continue
                    if found and edit.rank > found[0].rank + RIVAL_RANKS:
                        break
                    if not self._fails_quickly() and self._passes():
                        found.append(edit)
                except RunnerLost:
                    self._remote.close()
                    self._plan(hangs)
        return found

    def _apply(self, number: int, seconds: float) -> _Edit | None:
        match self._remote.search("apply", number, seconds):
            case [module, line, str(kind), int(rank)] if (
                kind.startswith(("check_", "return_")) and kind in CATALOGUE
            ):
                return _Edit(self._location(module, line), kind, rank)
        return None

    def _plan(self, hangs: bool) -> tuple[int, dict[str, tuple[Location, Text]]]:
        """Traces the failing call. Gives the number of edits, and the signs of a slip."""
        self._remote.begin_part(self._setup)
        self._remote.shared = False
        self._remote.search("trace", HANG_SECONDS if hangs else self._patience)
        self._fails_quickly()
        match self._remote.search("plan", self._passed):
            case [int(count), list(signs)]:
                return min(count, MAX_EDITS), dict(map(self._sign, signs[:5]))
        raise garbled()

    def _sign(self, item: object) -> tuple[str, tuple[Location, Text]]:
        match item:
            case [str(kind), module, line, str(name)] if kind in clues.SIGNS:
                place = self._location(module, line)
                return kind, (place, message(kind, name=name[:80], line=place["line"]))
        raise garbled()

    def _location(self, module: object, line: object) -> Location:
        if (
            isinstance(module, str)
            and module in self._remote.sources
            and type(line) is int
            and line > 0
        ):
            return {"file": f"{module}.py", "line": line}
        raise garbled()

    def _run_test(self, test: Test, solution: Solution | None = None) -> list[FailedCase]:
        cases = self._suite.run(test, solution or self._remote)
        if cases and isinstance(cases[0].error, RunnerLost):
            raise cases[0].error
        return cases

    def _fails_quickly(self) -> bool:
        """Repeats the smallest failing call alone, which rules out nearly every edit."""
        call, error = self._case.call, self._case.error
        if not call or call.request.functions or call.action:
            only = _OneOfABatch(self._remote, self._case.position)
            return any(c.call not in only.skipped for c in self._run_test(self._test, only))
        again = Call(call.name, call.request)
        self._remote.make([again])
        if again.raised:  # unless pytest.raises failed, whose error is no Exception
            return isinstance(error, Exception)
        if again.data in self._wrong_answers or again.data == call.data:
            return True
        if isinstance(error, Mismatch) and error.relation == "==" and error.actual is call.value:
            with contextlib.suppress(wire.WireError, RecursionError):
                return bool(difference(wire.decode(again.data), error.expected, error.tolerance))
        return False

    def _passes(self) -> bool:
        self._remote.search("allow", self._patience)
        others = [test for name in self._passed for test in self._suite.tests_of(name)]
        for test in [self._test, *self._required, *others]:
            if cases := self._run_test(test):
                request = self._case.call and self._case.call.request
                self._wrong_answers |= {
                    c.call.data for c in cases if c.call and c.call.request == request
                }
                return False
        return True

    def _report_edit(
        self, finding: Finding, edit: _Edit, signs: dict[str, tuple[Location, Text]]
    ) -> None:
        finding["where"] = edit.place
        finding["clues"].append(message("small_change", advice=message(edit.kind)))
        sign = {"check_copy": "argument_changed", "check_sharing": "entries_shared"}.get(edit.kind)
        finding["clues"] += [signs[sign][1]] if sign in signs else []
        self._report_not_finite(finding, signs)

    def _report_not_finite(self, finding: Finding, signs: dict[str, tuple[Location, Text]]) -> None:
        if "first_not_finite" in signs and clues.is_not_finite(self._case):
            place, text = signs["first_not_finite"]
            finding["where"] = finding["where"] or place
            finding["clues"].append(text)

    def _report_signs(self, finding: Finding, signs: dict[str, tuple[Location, Text]]) -> None:
        self._report_not_finite(finding, signs)
        finding["clues"] += [
            signs[n][1] for n in ("entries_shared", "argument_changed") if n in signs
        ]
