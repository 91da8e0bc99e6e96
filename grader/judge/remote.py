"""A submission in a runner, seen from the judge. Every message from it is checked."""

from typing import Any

from grader.core.course import Exercise
from grader.core.messages import CATALOGUE, Text, message
from grader.core.results import Submission
from grader.core.text import decode_source
from grader.judge.calls import Call, Raised
from grader.sandbox import protocol, wire
from grader.sandbox.backends import Server
from grader.sandbox.channel import Channel, RunnerLost, garbled
from grader.sandbox.loader import WHOLE_FILE

MAX_SOURCE_BYTES = 1 << 20
MAX_BATCH_BYTES = 8 * protocol.MAX_ANSWER_BYTES
MAX_RELOADS = 4
MAX_TEXT = 2000
WHOLE_FILE_SECONDS = 0.25
STATEMENT_SECONDS = 2.0
IMPORT_SECONDS = 10.0


class RemoteSolution:
    def __init__(self, server: Server, exercise: Exercise, submission: Submission) -> None:
        self.server, self.exercise = server, exercise
        files = [*submission.helpers, (exercise.id, submission.source)]
        self._oversized = sum(len(source) for _, source in files) > MAX_SOURCE_BYTES
        self.sources = (
            {} if self._oversized else {name: decode_source(source) for name, source in files}
        )
        self.notes: list[Text] | None = None
        self.pending: Call | None = None
        self.shared = False  # whether this runner has served an earlier part
        self._channel: Channel | None = None
        self._skip: list[tuple[str, int]] | None = []
        self._statement: tuple[str, int] | None = None
        self._unloadable: RunnerLost | None = None

    def begin_part(self) -> None:
        """Gives the part a fresh module and its own clock, in the old runner if one is open."""
        self.pending = None
        self.shared = self._channel is not None
        if self._oversized:
            raise RunnerLost("error", message("source_too_long", megabytes=MAX_SOURCE_BYTES >> 20))
        while not self._unloadable:
            try:
                return self._load()
            except RunnerLost as lost:
                if self.shared:
                    raise
                self.close()
                if self._skip is None:
                    self._unloadable = RunnerLost(lost.verdict, message("cannot_load"))
                elif self._statement and len(self._skip) < MAX_RELOADS:
                    self._skip.append(self._statement)
                else:
                    self._skip = None
        raise self._unloadable

    def _load(self) -> None:
        exercise = self.exercise
        if self._channel is None:
            self._channel = self.server.start(exercise.limits.memory_mb)
            self._channel.await_ready()
        request = {
            "main": exercise.id,
            "sources": {} if self.shared else self.sources,
            "folder": str(exercise.public),
            "packages": exercise.importable,
            "parts": [part.name for part in exercise.parts],
            "skip": self._skip,
        }
        self._statement = None
        self._channel.allow_in_all(self._statement_seconds() * 3)
        self._channel.allow(self._statement_seconds())
        self._channel.send(protocol.LOAD, wire.encode(request))
        skipped = self._await_loaded(self._channel)
        self._channel.allow_in_all(exercise.limits.part_seconds)
        # Only a runner that has seen no hidden input may speak to the student.
        if self.notes is None and not self.shared:
            self.notes = [self._note(each) for each in skipped[:30]]

    def _statement_seconds(self) -> float:
        least = IMPORT_SECONDS if self.exercise.packages else STATEMENT_SECONDS
        return max(least, self.exercise.limits.call_seconds)

    def _await_loaded(self, channel: Channel) -> list[Any]:
        while True:
            kind, body = channel.receive()
            match kind, _parse(body):
                case protocol.STATEMENT, [str(file), int(line)]:
                    self._statement = file, line
                    whole = line == WHOLE_FILE  # if that is slow, we go statement by statement
                    channel.allow(WHOLE_FILE_SECONDS if whole else self._statement_seconds())
                case protocol.LOADED, list(skipped):
                    return skipped
                case _:
                    raise garbled()

    def _note(self, skipped: Any) -> Text:
        match skipped:
            case [str(file), int(line), reason, _] if file in self.sources:
                return message("line_skipped", line=line, file=f"{file}.py", reason=_text(reason))
        raise garbled()

    def make(self, calls: list[Call], *, afresh: bool = False) -> None:
        """`afresh` uses a new copy of the module, which no earlier call has touched."""
        channel = self._channel
        if channel is None:
            raise garbled()
        seconds = self.exercise.limits.call_seconds
        # A part that fails in a shared runner is run again, so waiting in full would be wasted.
        # `verify` keeps the reference under this tenth.
        seconds /= 10 if self.shared else 1
        self.pending = first = calls[0]
        request = [first.name, [call.request.arguments for call in calls], first.request.keywords]
        channel.allow(self._statement_seconds() if afresh else seconds)
        channel.send(protocol.CALL_AFRESH if afresh else protocol.CALL, wire.encode(request))
        if afresh:
            self._await_loaded(channel)
        received = 0
        for call in calls:
            self.pending = call
            channel.allow(seconds)
            self._await_answer(channel, call)
            received += len(call.data)
            if received > MAX_BATCH_BYTES:
                raise RunnerLost("memory", message("answers_too_large"))
        self.pending = None

    def _await_answer(self, channel: Channel, call: Call) -> None:
        while True:
            kind, body = channel.receive()
            if kind == protocol.RETURNED:
                call.data = body
                return
            match kind, _parse(body):
                case protocol.CALLBACK, [int(index), list(args), dict(kwargs)] if (
                    0 <= index < len(call.request.functions)
                ):
                    try:
                        reply = protocol.RETURNED, call.call_back(index, args, kwargs)
                    except ValueError as refusal:
                        reply = protocol.RAISED, wire.encode(str(refusal))
                    channel.send(*reply)
                case protocol.PRINTED, str(text):
                    call.printed = text[:MAX_TEXT]
                case protocol.RAISED, ["timeout", _, str(text), _]:
                    raise RunnerLost("timeout", text[:MAX_TEXT])
                case protocol.RAISED, ["memory", *_]:
                    raise RunnerLost("memory", message("out_of_memory", function=call.name))
                case protocol.RAISED, [str(verdict), str(name), text, list(lines)] if verdict in (
                    "error",
                    "missing",
                    "wrong",
                ):
                    trail = [_frame(line) for line in lines[-6:]]
                    call.raised = Raised(verdict, name[:80], _text(text), trail)  # type: ignore[arg-type]
                    return
                case _:
                    raise garbled()

    def close(self) -> None:
        if self._channel:
            self._channel.close()
            self._channel = None


def _parse(body: bytes) -> Any:
    try:
        return wire.decode(body)
    except wire.WireError:
        raise garbled() from None


def _text(item: Any, depth: int = 3) -> Any:
    """A message from a runner, cut down to what a real one holds."""
    match item:
        case str():
            return item[:MAX_TEXT]
        case int() if abs(item) < 10**9:
            return str(item) if depth == 3 else item
        case {"id": str(name), "args": dict(args)} if (
            depth and name in CATALOGUE and len(args) < 6 and all(type(k) is str for k in args)
        ):
            return message(name, **{key[:20]: _text(each, depth - 1) for key, each in args.items()})
    raise garbled()


def _frame(item: Any) -> tuple[str, int, str]:
    match item:
        case [str(module), int(line), str(function)]:
            return module[:80], line, function[:80]
    raise garbled()
