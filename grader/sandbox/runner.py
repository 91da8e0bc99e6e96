"""The process that runs a student's code. Nothing that it says is trusted.

`main` is the plain subprocess for machines without a fork server.
"""

import builtins
import contextlib
import functools
import io
import os
import signal
import sys
import traceback
import warnings
from collections.abc import Callable
from types import FrameType
from typing import Any, BinaryIO

from grader.core import messages
from grader.sandbox import call_errors, output, protocol, seeding, wire
from grader.sandbox.endless import Loops
from grader.sandbox.loader import Program, Script

RECURSION_LIMIT = 3000
LOOK_SECONDS = 0.01


class Runner:
    def __init__(self, incoming: BinaryIO, outgoing: int) -> None:
        self.incoming, self.outgoing = incoming, outgoing
        self.scripts: dict[str, Script] = {}
        self.printed = output.Printed()
        self.parts: list[str] = []
        self.program: Program
        self.load: Callable[[], Program]

    def serve(self) -> None:
        while True:
            kind, body = self.receive()
            message = wire.decode(body)
            if kind == protocol.LOAD:
                self.prepare(**message)
                self.program = self.load()
            else:
                program = self.program if kind == protocol.CALL else self.load()
                name, cases, keywords = message
                for arguments in cases:
                    self.call(program, name, arguments, keywords)
                if program is not self.program:
                    self.program.register()

    def prepare(
        self,
        main: str,
        sources: dict[str, str],
        folder: str,
        packages: list[str],
        parts: list[str],
        skip: list[tuple[str, int]] | None,
    ) -> None:
        """`skip` lists top-level statements that hung before. None means all that could."""
        self.parts = parts
        output.scratch_folders.add(folder)
        for name, text in sources.items():
            self.scripts[name] = Script(name, text, os.path.join(folder, f"{name}.py"))

        if len(sources) == 1 and "while" in sources[main] and hasattr(signal, "setitimer"):
            self.watch_for_endless_loops(self.scripts[main])

        def may_run(file: str, line: int) -> bool:
            if skip is None or (file, line) in skip:
                return False
            self.send(protocol.STATEMENT, wire.encode([file, line]))
            return True

        def load() -> Program:
            sys.stdout = sys.stderr = self.printed
            sys.stdin = io.StringIO()
            sys.argv = [self.scripts[main].path]
            # Seeding costs more than a small part's tests, and most code has no use for it.
            if len(packages) > 1 or any("random" in each.text for each in self.scripts.values()):
                seeding.reseed()
            program = Program(self.scripts, main, packages, may_run)
            # A helper that is imported inside a function loads in the middle of a call.
            program.may_run = lambda _file, _line: True
            self.printed.take()
            self.send(protocol.LOADED, wire.encode([list(each) for each in program.skipped[:30]]))
            return program

        self.load = load

    def watch_for_endless_loops(self, script: Script) -> None:
        """Only a call that has already run for a while pays for the look."""
        loops = functools.cache(lambda: Loops(script.text))

        def look(_signal: int, top: FrameType | None) -> None:
            with contextlib.suppress(Exception):
                own = [
                    x for x in traceback.walk_stack(top) if x[0].f_code.co_filename == script.path
                ]
                if own and (loop := loops().endless(own)):
                    self.send(protocol.RAISED, wire.encode(["timeout", "", str(loop), []]))
                    os._exit(0)

        signal.signal(signal.SIGVTALRM, look)
        signal.setitimer(signal.ITIMER_VIRTUAL, LOOK_SECONDS, LOOK_SECONDS)

    def call(self, program: Program, name: str, arguments: bytes, keywords: bytes) -> None:
        function = vars(program.module).get(name)
        if not callable(function):
            self.send(
                protocol.RAISED,
                wire.encode(["missing", "", call_errors.absence(program, name, self.parts), []]),
            )
            return
        args = wire.decode(arguments, self.callback)
        kwargs = wire.decode(keywords, self.callback) if keywords else {}
        try:
            kind, body = protocol.RETURNED, wire.encode(function(*args, **kwargs))
            if len(body) > protocol.MAX_ANSWER_BYTES:
                raise wire.WireError(messages.message("too_large"))
        except BaseException as error:
            report = call_errors.report(program, name, function, error, len(args))
            kind, body = protocol.RAISED, wire.encode(report)
        if self.printed.tell():
            self.send(protocol.PRINTED, wire.encode(self.printed.take()))
        self.send(kind, body)

    def callback(self, index: int) -> wire.Function:
        def ask_the_judge(*args: object, **kwargs: object) -> Any:
            self.send(protocol.CALLBACK, wire.encode([index, list(args), kwargs]))
            kind, body = self.receive()
            if kind == protocol.RAISED:
                raise ValueError(wire.decode(body))
            return wire.decode(body, self.callback)

        return ask_the_judge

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
    output.discard_scratch_files()
    builtins.breakpoint = lambda *_args, **_kwargs: None
    vars(builtins).update(exit=sys.exit, quit=sys.exit)
    seeding.make_repeatable()
    seeding.reseed()


def main() -> None:
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.dup(1)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    prepare_interpreter()
    runner = Runner(incoming, outgoing)
    runner.send(protocol.READY)
    runner.serve()
