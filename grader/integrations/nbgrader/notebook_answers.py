"""A notebook's own functions as the solution under test, in the notebook's process.

It applies the judge's rules that need no runner: forbidden names, and follow-through.
"""

import builtins
import contextlib
import io
import sys
import traceback
from collections.abc import Collection, Iterator, Mapping
from types import FrameType, SimpleNamespace
from typing import Any

from grader.core.messages import message
from grader.judge.calls import Call, LocalSolution, Request, Solution
from grader.sandbox import forbidden, wire
from grader.sandbox.channel import RunnerLost
from grader.sandbox.runner import Runner
from grader.sandbox.stand_ins import StandIn, conform


class _LocalRunner(Runner):
    """A runner's stand-ins, with the reference in this process and no judge to ask."""

    def __init__(self) -> None:
        super().__init__(io.BytesIO(), -1)
        self.reference: Solution
        self.examples: dict[str, Request] = {}  # the first call of each function
        self.used: set[str] = set()

    def ask_reference(self, question: bytes, functions: list[wire.Function]) -> bytes:
        name, arguments, keywords, _ = wire.decode(question)
        self.used.add(name)
        args, kwargs = Request(arguments, keywords, functions).unpack()
        model = self.examples[name].unpack()[0] if name in self.examples else ()
        call = Call(name, Request.of([*map(conform, args, model), *args[len(model) :]], kwargs))
        self.reference.make([call])
        if call.raised and _is_on_purpose(call.raised.error):
            raise getattr(builtins, call.raised.bases[0])
        return call.data


class NotebookAnswers(LocalSolution):
    def __init__(self, forbid: Collection[str]) -> None:
        super().__init__(sys.modules["__main__"])
        self._runner, self._refused = _LocalRunner(), ""
        # Before the student's cells run, so that their `from numpy import polyfit` is guarded too.
        self._guarded_classes = forbidden.guard_all(list(forbid), self._refuse)

    def make(self, calls: list[Call]) -> None:
        scope = vars(self.module)
        guards = {name: each for name, each in self._guarded_classes.items() if name not in scope}
        scope.update(guards)
        try:
            for call in calls:
                self._runner.calling, self._refused = call.name, ""
                if not call.action:
                    self._runner.examples.setdefault(call.name, call.request)
                super().make([call])
                if self._refused:
                    raise RunnerLost("error", message("forbidden", name=self._refused))
        finally:
            self._runner.calling = ""
            for name in guards:
                scope.pop(name, None)

    def _refuse(self, name: str, caller: FrameType) -> None:
        is_own = caller.f_globals is vars(self.module) or forbidden.is_the_answer(caller)
        if self._runner.calling and is_own:
            self._refused = name

    @contextlib.contextmanager
    def replacing(self, failed: Mapping[str, bool], reference: Solution) -> Iterator[set[str]]:
        """`failed` says whether each function was stopped. Gives the names that were used."""
        program: Any = SimpleNamespace(module=self.module, modules={"": self.module})
        self._runner.reference, self._runner.used = reference, set()
        with contextlib.ExitStack() as stack:
            for name, stopped in failed.items():
                stack.callback(StandIn(program, name, stopped, self._runner).undo)
            yield self._runner.used


def _is_on_purpose(error: BaseException | None) -> bool:
    frames = traceback.extract_tb(error.__traceback__) if error else []
    return bool(frames) and (frames[-1].line or "").startswith("raise ")
