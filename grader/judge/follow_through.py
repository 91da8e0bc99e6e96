"""Follow-through marks: the reference answers in place of a student's function that failed.

It runs in a runner of its own. So the student's runner never holds it, and the arguments that
the student's code chooses meet a runner's limits.
"""

import dataclasses
from collections.abc import Mapping

from grader.core.course import Exercise
from grader.core.results import Submission
from grader.judge.calls import Call, Request
from grader.judge.remote import RemoteSolution
from grader.sandbox import protocol, wire
from grader.sandbox.backends import Server
from grader.sandbox.script import lines_of

_NO_ANSWER = protocol.RETURNED, b""  # the student's own function then answers


class ReferenceRunner:
    """`examples` show the kinds of container that the tests pass to each function."""

    def __init__(self, server: Server, exercise: Exercise, examples: Mapping[str, Request]) -> None:
        reference = Submission(exercise.solution.read_bytes())
        self._remote = RemoteSolution(server, dataclasses.replace(exercise, forbid=()), reference)
        self._examples = examples
        self._is_open = self._is_busy = False

    def answer(self, name: str, request: Request) -> tuple[bytes, bytes]:
        """The frame to send to the student's runner."""
        if self._is_busy:  # it is waiting for a function that the student passed in
            return _NO_ANSWER
        if not self._is_open:
            self._remote.begin_part()
        call, example = Call(name, request), self._examples.get(name)
        self._is_open = self._is_busy = True
        try:
            self._remote.make([call], like=example.arguments if example else b"")
        except BaseException:
            self.close()
            raise
        self._is_busy = False
        if call.raised and self._raised_on_purpose(call):
            return protocol.RAISED, wire.encode(call.raised.bases[0])
        return protocol.RETURNED, call.data

    def _raised_on_purpose(self, call: Call) -> bool:
        assert call.raised
        module, line, _ = call.raised.frames[-1] if call.raised.frames else ("", 1, "")
        code = lines_of(self._remote.sources.get(module, ""))[line - 1]
        return code.lstrip().startswith("raise ")

    def close(self) -> None:
        self._is_open = self._is_busy = False
        self._remote.close()
