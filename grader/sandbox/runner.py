"""The process that runs a student's code. Nothing that it says is trusted."""

import builtins
import contextlib
import io
import os
import sys
import traceback
import warnings
from types import FrameType
from typing import Any, BinaryIO, NamedTuple

from grader.core.messages import message
from grader.sandbox import call_errors, forbidden, objects, protocol, scratch_files, seeding, wire
from grader.sandbox.console import Console
from grader.sandbox.edit_search import EditSearch
from grader.sandbox.loader import Program
from grader.sandbox.printed import Printed
from grader.sandbox.reasons import describe
from grader.sandbox.replacement import Replacement
from grader.sandbox.script import Script
from grader.sandbox.stand_ins import StandIn, conform, function_named

RECURSION_LIMIT = 3000
_AS_IT_IS = contextlib.nullcontext()
MAX_NOTES = 30


class Load(NamedTuple):
    """What the judge sends before each part."""

    main: str
    sources: dict[str, str]  # empty if this runner has them
    folder: str
    packages: list[str]
    parts: list[str]
    forbid: list[str]
    skip: list[tuple[str, int]] | None  # top-level statements that hung. None: all that could
    reading: int
    watch: list[str]  # earlier functions that failed. The judge is told when one is called
    stand_in: dict[str, bool]  # those that the reference answers for, and whether they may hang
    is_script: bool = False
    is_silent: bool = False  # the judge does not wait for this load, and hears nothing of it


class Runner:
    def __init__(self, incoming: BinaryIO, outgoing: int) -> None:
        self.incoming, self.outgoing = incoming, outgoing
        self.scripts: dict[str, Script] = {}
        self.printed = Printed()
        self.built_ins = dict(vars(builtins))  # copied before the fork, where that is cheap
        self.calling = ""  # the function that the judge is calling now
        self.is_learning = False  # the style of a student's own answers
        self.search: EditSearch | None = None
        self.objects: objects.ObjectTable | None = None
        self.settings: Load
        self.program: Program

    def serve(self) -> None:
        while True:
            self.serve_one()

    def serve_one(self) -> None:
        kind, body = self.receive()
        request = wire.decode(body)
        if kind == protocol.LOAD:
            self.prepare(Load(*request))
            self.program, self.search = self.load(), None
        elif kind == protocol.SEARCH:
            self.search = self.search or EditSearch(self.program)
            self.send(protocol.RETURNED, wire.encode(self.search.handle(request)))
        else:
            self.answer(kind, request)

    def answer(self, kind: bytes, request: Any) -> None:
        if kind == protocol.OPERATE:
            self.operate(*request)
            return
        program = self.program if kind == protocol.CALL else self.load()
        name, cases, keywords, like = request
        for arguments in cases:
            self.call(program, name, arguments, keywords, like)
        if program is not self.program:
            self.program.register()

    def prepare(self, settings: Load) -> None:
        self.settings = settings
        scratch_files.writable_on_disk.add(settings.folder)
        if settings.forbid and not self.scripts:
            guarded_classes = forbidden.guard_all(settings.forbid, self.refuse)
            self.built_ins = vars(builtins) | guarded_classes
        for name, text in settings.sources.items():
            self.scripts[name] = Script(name, text, os.path.join(settings.folder, f"{name}.py"))

    def may_run(self, file: str, line: int) -> bool:
        if self.calling:  # a helper that is imported inside a function
            return True
        if self.settings.skip is None or (file, line) in self.settings.skip:
            return False
        if not self.settings.is_silent:
            self.send(protocol.STATEMENT, wire.encode([file, line]))
        return True

    def load(self) -> Program:
        settings, scripts = self.settings, self.scripts
        sys.stdout = sys.stderr = self.printed
        sys.stdin = io.StringIO()
        sys.argv = [scripts[settings.main].path]
        scratch_files.forget()
        # Seeding costs more than a small part's tests, and most code has no use for it.
        if len(settings.packages) > 1 or any("random" in each.text for each in scripts.values()):
            seeding.reseed()
        options: Any = {"reading": settings.reading, "built_ins": self.built_ins}
        options["is_script"] = settings.is_script
        program = Program(scripts, settings.main, settings.packages, self.may_run, **options)
        for name in settings.watch:
            self.watch(program, name)
        for name, may_hang in settings.stand_in.items():
            StandIn(program, name, may_hang, self)
        self.printed.take()
        if settings.is_silent:
            return program
        defined = [
            each for each in scripts[settings.main].definitions() if each[0] in settings.parts
        ]
        loaded = [program.notes[:MAX_NOTES], program.other_readings, defined[:200]]
        self.send(protocol.LOADED, wire.encode(loaded))
        return program

    def call(
        self, program: Program, name: str, arguments: bytes, keywords: bytes, like: bytes
    ) -> None:
        """`like` is a call whose kinds of container the arguments are put into."""
        function = function_named(program.module, name)
        if not callable(function):
            self.report_absence(program, name)
            return
        args = wire.decode(arguments, self.callback)
        kwargs = wire.decode(keywords, self.callback) if keywords else {}
        if like:
            args = (
                *map(conform, args, model := wire.decode(like, self.callback)),
                *args[len(model) :],
            )
        outer, self.calling = self.calling, name
        try:
            with self.search.calling() if self.search else _AS_IT_IS:
                answer = forbidden.call_as_own(function, args, kwargs)
            kind, body = protocol.RETURNED, wire.encode_answer(answer)
            if len(body) > protocol.MAX_ANSWER_BYTES:
                raise wire.WireError(message("too_large"))
        except BaseException as error:
            report = call_errors.report(program, name, function, error, len(args))
            kind, body = protocol.RAISED, wire.encode(report)
        self.finish(outer, kind, body)

    def operate(
        self, action: str, name: str, arguments: bytes, keywords: bytes, flags: int
    ) -> None:
        """`name` is what the student knows the call as, such as `Agent.act`."""
        if flags & objects.FIRST or not self.objects:
            self.objects = objects.ObjectTable(self.callback)
        program, table = self.program, self.objects
        scope = vars(program.module)
        args, kwargs = table.decode(arguments), table.decode(keywords) if keywords else {}
        function = scope.get(name) if action == "call" else None
        if (action == "lookup" and name not in scope) or (
            action == "call" and not callable(function)
        ):
            self.report_absence(program, name)
            return
        console = Console(self.use_console, self.printed) if flags & objects.CONSOLE else None
        outer, self.calling = self.calling, name
        try:
            with (
                console.attached(scope["__builtins__"]) if console else _AS_IT_IS,
                self.search.calling() if self.search and not outer else _AS_IT_IS,
            ):
                body, changed = table.perform(program.module, action, args, kwargs, flags)
            if max(len(body), len(changed)) > protocol.MAX_ANSWER_BYTES:
                raise wire.WireError(message("too_large"))
            if changed:
                self.send(protocol.CHANGED, changed)
            kind = protocol.RETURNED
        except BaseException as error:
            report = call_errors.report(program, name, function, error, len(args) - 1)
            if changed := table.changes_before(error):
                self.send(protocol.CHANGED, changed)
            kind, body = protocol.RAISED, wire.encode([*report, table.error_handle(error)])
        self.finish(outer, kind, body)

    def finish(self, outer: str, kind: bytes, body: bytes) -> None:
        self.calling = outer
        if self.printed.tell():
            self.send(protocol.PRINTED, wire.encode(self.printed.take()))
        self.send(kind, body)

    def report_absence(self, program: Program, name: str) -> None:
        absence = call_errors.absence(program, name, self.settings.parts)
        self.send(protocol.RAISED, wire.encode(["missing", [""], absence, []]))

    def use_console(self, what: str, text: str) -> Any:
        self.send(protocol.CONSOLE, wire.encode([what, text]))
        return wire.decode(self.await_reply())

    def await_reply(self) -> bytes:
        """The test's function may itself call the student's code."""
        while True:
            kind, body = self.receive()
            if kind == protocol.RETURNED:
                return body
            if kind == protocol.RAISED:
                name, args = wire.decode(body)
                raise getattr(builtins, name)(*args)
            self.answer(kind, wire.decode(body))

    def callback(self, index: int) -> wire.Function:
        def ask_the_judge(*args: object, **kwargs: object) -> Any:
            if self.search:
                self.search.stop_if_late()
            table = self.objects if self.objects and self.objects.flags else None
            given = [list(args), kwargs]
            question = table.encode_arguments(given) if table else wire.encode_answer(given)
            self.send(protocol.CALLBACK, wire.encode([index, question]))
            reply = self.await_reply()
            return table.decode(reply) if table else wire.decode(reply, self.callback)

        return ask_the_judge

    def watch(self, program: Program, name: str) -> None:
        def first_call(*args: Any, **kwargs: Any) -> Any:
            if self.calling != name or "." in name:
                replacement.undo()
                self.send(protocol.USED, wire.encode(name))
            return replacement.call_own(args, kwargs)

        replacement = Replacement(program, name, first_call)

    def ask_reference(self, question: bytes, functions: list[wire.Function]) -> bytes:
        self.send(protocol.ASK_REFERENCE, question)
        while True:
            kind, body = self.receive()
            if kind == protocol.RETURNED:
                return body
            if kind == protocol.RAISED:
                raise getattr(builtins, wire.decode(body))
            index, args, kwargs = wire.decode(body)
            try:
                self.send(protocol.RETURNED, wire.encode(functions[index](*args, **kwargs)))
            except Exception as error:
                self.send(protocol.RAISED, wire.encode(["error", [""], describe(error), []]))

    def refuse(self, name: str, caller: FrameType) -> None:
        """Tells the judge at once, so that no `except` can hide the call."""
        file = caller.f_code.co_filename
        is_own = file == "<string>" or any(file == each.path for each in self.scripts.values())
        if self.calling and (is_own or forbidden.is_the_answer(caller)):
            frames = call_errors.own_frames(self.program, traceback.walk_stack(caller))[5::-1]
            self.send(protocol.FORBIDDEN, wire.encode([name, frames]))
            os._exit(0)

    def report_position(self, _signal: int, top: FrameType | None) -> None:
        self.calling = ""
        self.send(protocol.RUNNING, wire.encode(call_errors.running(self.program, top)))
        os._exit(0)

    def send(self, kind: bytes, body: bytes = b"") -> None:
        data = protocol.frame(kind, body)
        while data:
            data = data[os.write(self.outgoing, data) :]

    def receive(self) -> tuple[bytes, bytes]:
        header = self.incoming.read(protocol.HEADER.size)
        if not header:
            os._exit(0)
        size, kind = protocol.HEADER.unpack(header)
        return kind, self.incoming.read(size)


def prepare_interpreter() -> None:
    """Settings that every runner shares. A fork server makes them once."""
    warnings.simplefilter("ignore")
    sys.setrecursionlimit(RECURSION_LIMIT)
    scratch_files.install()
    builtins.breakpoint = lambda *_args, **_kwargs: None
    vars(builtins).update(exit=sys.exit, quit=sys.exit)
    seeding.make_repeatable()
    seeding.reseed()
