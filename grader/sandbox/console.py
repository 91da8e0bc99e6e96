"""Standard input and output that belong to the test. Runs in the runner."""

import contextlib
import io
import sys
from collections.abc import Callable, Iterator
from typing import Any

from grader.core.messages import message
from grader.sandbox import wire
from grader.sandbox.printed import Printed

MAX_OUTPUT = 1 << 20  # characters in one call

Ask = Callable[[str, str], Any]  # "stdout", "stderr", "input" or "readline", and some text


class _Output(Printed):
    def __init__(self, name: str, console: "Console") -> None:
        super().__init__()
        self._name, self._console = name, console

    def write(self, text: str) -> int:
        self._console.write(self._name, text)
        return len(text)


class _Input(io.TextIOBase):
    def __init__(self, console: "Console") -> None:
        self._console = console

    def readline(self, _size: int | None = -1) -> str:  # type: ignore[override]
        return str(self._console.ask("readline", ""))

    def read(self, _size: int | None = -1) -> str:
        return "".join(iter(self.readline, ""))

    def reconfigure(self, **_: object) -> None:
        """Scripts written for Windows consoles call this."""


class Console:
    def __init__(self, ask: Ask, printed: Printed) -> None:
        self._ask, self._printed = ask, printed
        self._pending: dict[str, list[str]] = {}
        self._size = 0

    def write(self, stream: str, text: str) -> None:
        self._printed.write(text)
        self._size += len(text)
        if self._size > MAX_OUTPUT:
            raise wire.WireError(message("too_large"))
        self._pending.setdefault(stream, []).append(text)

    def flush(self) -> None:
        while self._pending:
            stream, pieces = self._pending.popitem()
            self._ask(stream, "".join(pieces))

    def ask(self, what: str, text: str) -> Any:
        self.flush()
        return self._ask(what, text)

    @contextlib.contextmanager
    def attached(self, built_ins: dict[str, Any]) -> Iterator[None]:
        before = sys.stdin, sys.stdout, sys.stderr, built_ins["input"]
        sys.stdin, sys.stdout, sys.stderr = (
            _Input(self),
            *(_Output(n, self) for n in ("stdout", "stderr")),
        )
        built_ins["input"] = lambda prompt="": self.ask("input", str(prompt))
        try:
            yield
        finally:
            sys.stdin, sys.stdout, sys.stderr, built_ins["input"] = before
            self.flush()
