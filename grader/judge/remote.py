"""A submission in a runner, seen from the judge. Every message from it is checked."""

import contextlib
from collections.abc import Callable, Collection
from copy import copy
from functools import partial
from typing import Any, NamedTuple

from grader.core.course import Exercise
from grader.core.messages import CATALOGUE, Text, message
from grader.core.results import Submission
from grader.core.text import decode_source
from grader.judge import console
from grader.judge.calls import Call, Raised, Refused, Request
from grader.sandbox import protocol, readings, wire
from grader.sandbox.backends import Server
from grader.sandbox.channel import Channel, RunnerLost, garbled
from grader.sandbox.loader import WHOLE_FILE
from grader.sandbox.objects import CONSOLE, EFFECTS
from grader.sandbox.runner import MAX_NOTES, Load

MAX_SOURCE_BYTES = 1 << 20
MAX_BATCH_BYTES = 8 * protocol.MAX_ANSWER_BYTES
MAX_RELOADS = 4
MAX_TEXT = 2000
MAX_FUNCTIONS = 100  # among the arguments of one call to the reference
WHOLE_FILE_SECONDS = 0.25
STATEMENT_SECONDS = 2.0
IMPORT_SECONDS = 10.0
POSITION_SECONDS = 0.1
HASTE = 0.1  # of a limit. `verify` keeps the reference under this share
FOLLOW_THROUGH_PATIENCE = 4  # times a limit, since each call to the reference takes a round trip
# "filled_in" brings its own template. Nested, a short one would expand to gigabytes.
_RUNNERS_MESSAGES = CATALOGUE.keys() - {"filled_in"}


class PartSetup(NamedTuple):
    """How one part is run."""

    reading: int = readings.FIRST
    failed: Collection[str] = ()  # earlier functions that failed
    hung: Collection[str] = ()  # those of them that did not finish, or ended their runner
    # Answers a call in place of a failed function, with a frame for the runner.
    reference: Callable[[str, Request], tuple[bytes, bytes]] | None = None
    is_first_try: bool = False  # if it fails in a shared runner, it is run again


class RemoteSolution:
    def __init__(self, server: Server, exercise: Exercise, submission: Submission) -> None:
        self.server, self.exercise = server, exercise
        files = [*submission.helpers, *exercise.given_modules, (exercise.id, submission.source)]
        self._oversized = sum(len(source) for _, source in files) > MAX_SOURCE_BYTES
        self.sources = (
            {} if self._oversized else {name: decode_source(source) for name, source in files}
        )
        # What the last runner said of its load, before it had seen any test.
        self.notes: list[Text] = []
        self.other_readings = 0
        self.definitions: list[tuple[str, int]] = []
        self.pending: Call | None = None
        self.shared = False  # whether this runner has served an earlier part
        self.used: set[str] = set()  # the failed functions that this part has called
        self.examples: dict[str, Request] = {}  # the first call of each function
        self._setup = PartSetup()
        self._channel: Channel | None = None
        # By reading, so that what hangs only in another costs the first nothing.
        self._skips: dict[int, list[tuple[str, int]] | None] = {readings.FIRST: []}
        self._statement: tuple[str, int] | None = None
        self._unloadable: dict[int, RunnerLost] = {}

    def begin_part(self, setup: PartSetup | None = None) -> None:
        """Gives the part a fresh module and its own clock, in the old runner if one is open."""
        self._setup, self.pending = setup or PartSetup(), None
        self.shared = self._channel is not None
        if self._oversized:
            raise RunnerLost("error", message("source_too_long", megabytes=MAX_SOURCE_BYTES >> 20))
        if (reading := self._setup.reading) not in self._skips:
            self._skips[reading] = copy(self._skips[readings.FIRST])
        while reading not in self._unloadable:
            try:
                return self._load()
            except RunnerLost as lost:
                if self.shared:
                    raise
                self.close()
                if (skip := self._skips[reading]) is None:
                    self._unloadable[reading] = RunnerLost(lost.verdict, message("cannot_load"))
                elif self._statement and len(skip) < MAX_RELOADS:
                    skip.append(self._statement)
                else:
                    self._skips[reading] = None
        raise self._unloadable[reading]

    def _load(self) -> None:
        exercise, setup = self.exercise, self._setup
        if self._channel is None:
            self._channel = self.server.start(exercise.limits.memory_mb)
            self._channel.await_ready()
        load = Load(
            main=exercise.id,
            sources={} if self.shared else self.sources,
            folder=str(exercise.public),
            packages=exercise.importable,
            parts=[part.name for part in exercise.parts],
            forbid=list(exercise.forbid),
            skip=self._skips[setup.reading],
            reading=setup.reading,
            watch=[] if setup.reference else list(setup.failed),
            stand_in={n: n in setup.hung for n in setup.failed} if setup.reference else {},
            is_script=exercise.script,
            is_silent=self.shared and setup.is_first_try,
        )
        if load.is_silent:  # its time counts as the first call's
            self._channel.send(protocol.LOAD, wire.encode(list(load)), with_next=True)
            self._channel.allow_in_all(exercise.limits.part_seconds)
            return
        self._statement = None
        self._channel.allow_in_all(self._statement_seconds() * 3)
        self._channel.allow(self._statement_seconds())
        self._channel.send(protocol.LOAD, wire.encode(list(load)))
        notes, other_readings, definitions = self._await_loaded(self._channel)
        patience = FOLLOW_THROUGH_PATIENCE if setup.reference else 1
        self._channel.allow_in_all(exercise.limits.part_seconds * patience)
        # Only a runner that has seen nothing of a hidden test may speak to the student.
        if not self.shared and not setup.reference:
            self.notes = [_text(each) for each in notes[:MAX_NOTES]]
            self.other_readings = other_readings
            self.definitions = [_definition(each) for each in definitions[:200]]

    def _statement_seconds(self) -> float:
        least = IMPORT_SECONDS if self.exercise.packages else STATEMENT_SECONDS
        return max(least, self.exercise.limits.call_seconds)

    def _await_loaded(self, channel: Channel) -> tuple[list[Any], int, list[Any]]:
        while True:
            kind, body = channel.receive()
            match kind, _parse(body):
                case protocol.STATEMENT, [str(file), int(line)]:
                    self._statement = file, line
                    whole = line == WHOLE_FILE  # if that is slow, we go statement by statement
                    channel.allow(WHOLE_FILE_SECONDS if whole else self._statement_seconds())
                case protocol.LOADED, [list(notes), int(other_readings), list(definitions)]:
                    return notes, other_readings, definitions
                case _:
                    raise garbled()

    def _call_seconds(self) -> float:
        seconds = self.exercise.limits.call_seconds
        if self._setup.reference:
            return seconds * FOLLOW_THROUGH_PATIENCE
        # A part that fails in a shared runner is run again, and a hang is waited for only once.
        in_haste = self.shared or not self.used.isdisjoint(self._setup.hung)
        return seconds * HASTE if in_haste else seconds

    def make(self, calls: list[Call], *, afresh: bool = False, like: bytes = b"") -> None:
        """`afresh` uses a new copy of the module, which no earlier call has touched."""
        channel = self._channel
        if channel is None:
            raise garbled()
        self.pending = first = calls[0]
        channel.allow(self._statement_seconds() if afresh else self._call_seconds())
        if first.action:  # always a single call
            request = wire.encode([first.action, first.name, *first.request[:2], first.flags])
            channel.send(protocol.OPERATE, request)
        else:
            self.examples.setdefault(first.name, first.request)
            cases = [call.request.arguments for call in calls]
            request = wire.encode([first.name, cases, first.request.keywords, like])
            channel.send(protocol.CALL_AFRESH if afresh else protocol.CALL, request)
        if afresh:
            self._await_loaded(channel)
        received = 0
        for call in calls:
            self.pending = call
            channel.allow(self._call_seconds())
            try:
                self._await_answer(channel, call)
            except RunnerLost as lost:
                if lost.verdict == "timeout" and not self.shared:
                    lost.frames = _position(channel)
                raise
            received += len(call.data)
            if received > MAX_BATCH_BYTES:
                raise RunnerLost("memory", message("answers_too_large"))
        self.pending = None

    def search(self, *request: object) -> Any:
        """One step of the search for a slip. The caller must check the reply."""
        if self._channel is None:
            raise garbled()
        self._channel.allow(STATEMENT_SECONDS)
        self._channel.send(protocol.SEARCH, wire.encode(list(request)))
        return _parse(self._channel.receive()[1])

    def _await_answer(self, channel: Channel, call: Call) -> None:
        while True:
            kind, body = channel.receive()
            if kind == protocol.RETURNED:
                call.data = body
                return
            match kind, _parse(body):
                case protocol.CALLBACK, [int(index), bytes(given)] if (
                    0 <= index < len(call.request.functions)
                ):
                    channel.send(*_reply(call.call_back, index, given))
                    self.pending = call
                case protocol.CONSOLE, [str(what), str(text)] if call.flags & CONSOLE:
                    channel.send(*_reply(console.serve, what, text))
                case protocol.CHANGED, _ if call.flags & EFFECTS:
                    call.changed = body
                case protocol.PRINTED, str(text):
                    call.printed = text[:MAX_TEXT]
                case protocol.USED, str(name) if name in self._setup.failed:
                    if name not in self.used and name in self._setup.hung:
                        channel.allow(self.exercise.limits.call_seconds * HASTE)
                    self.used.add(name)
                case protocol.ASK_REFERENCE, [str(name), bytes(args), bytes(named), int(count)] if (
                    self._setup.reference and name in self._setup.failed and count <= MAX_FUNCTIONS
                ):
                    self.used.add(name)
                    functions: Any = [
                        partial(self._call_back, channel, call, n) for n in range(count)
                    ]
                    channel.send(*self._setup.reference(name, Request(args, named, functions)))
                case protocol.FORBIDDEN, [str(name), list(lines)] if name in self.exercise.forbid:
                    lost = RunnerLost("error", message("forbidden", name=name))
                    lost.frames = _frames(lines)
                    raise lost
                case protocol.RAISED, ["memory", *_]:
                    raise RunnerLost("memory", message("out_of_memory", function=call.name))
                case protocol.RAISED, [
                    "error" | "missing" | "wrong" as verdict,
                    [str(name), *bases],
                    text,
                    list(lines),
                    *details,
                ] if all(type(each) is str for each in bases) and _are_bytes(details):
                    said = name[:80], _text(text), _frames(lines), bases[:8]
                    call.raised = Raised(verdict, *said, None, *details)
                    return
                case _:
                    raise garbled()

    def _call_back(
        self, channel: Channel, outer: Call, index: int, /, *args: Any, **kw: Any
    ) -> Any:
        """The reference calls a function that the student's code passed to it."""
        channel.send(protocol.CALLBACK, wire.encode([index, list(args), kw]))
        inner = Call(outer.name, outer.request)
        self._await_answer(channel, inner)
        outer.objection = outer.objection or inner.objection
        return wire.decode(inner.data)

    def close(self) -> None:
        if self._channel:
            self._channel.close()
            self._channel = None


def _reply(serve: Callable[..., bytes], *question: object) -> tuple[bytes, bytes]:
    try:
        return protocol.RETURNED, serve(*question)
    except Refused as refusal:
        return protocol.RAISED, wire.encode(refusal.args)


def _are_bytes(details: list[Any]) -> bool:
    return len(details) <= 2 and all(type(each) is bytes for each in details)


def _position(channel: Channel) -> list[tuple[str, int, str]]:
    """Asks a runner that is out of time which line it is on."""
    channel.ask_position()
    channel.allow_in_all(POSITION_SECONDS)
    channel.allow(POSITION_SECONDS)
    with contextlib.suppress(RunnerLost):
        while (frame := channel.receive())[0] != protocol.RUNNING:
            pass
        return _frames(_parse(frame[1]))
    return []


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
            depth
            and name in _RUNNERS_MESSAGES
            and len(args) < 6
            and all(type(k) is str for k in args)
        ):
            return message(name, **{key[:20]: _text(each, depth - 1) for key, each in args.items()})
    raise garbled()


def _definition(item: Any) -> tuple[str, int]:
    match item:
        case [str(name), int(line)] if 0 < line < 10**9:
            return name, line
    raise garbled()


def _frames(items: Any) -> list[tuple[str, int, str]]:
    found = []
    for item in items[-6:] if isinstance(items, list) else [None]:
        match item:
            case [str(module), int(line), str(function)]:
                found.append((module[:80], line, function[:80]))
            case _:
                raise garbled()
    return found
