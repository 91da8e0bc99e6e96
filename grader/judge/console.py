"""A test's standard input and output, which the solution shares while a call runs."""

import builtins
import contextlib
import io
import sys
from collections.abc import Iterator

from grader.judge.calls import Refused
from grader.sandbox import wire

_print = builtins.print


class Screen(io.StringIO):
    @property
    def printed(self) -> str:
        """All that the solution has printed, with the prompts that it gave to input()."""
        return self.getvalue()


@contextlib.contextmanager
def redirected(typed: str = "") -> Iterator[Screen]:
    before = sys.stdin, sys.stdout, sys.stderr
    sys.stdin, sys.stdout, sys.stderr = io.StringIO(typed), (screen := Screen()), io.StringIO()
    try:
        yield screen
    finally:
        sys.stdin, sys.stdout, sys.stderr = before


def serve(what: str, text: str) -> bytes:
    """Does for a runner what its code would have done in this process, patches included."""
    answer = None
    try:
        if what == "input":
            answer = builtins.input(text) if text else builtins.input()
        elif what == "readline":
            answer = sys.stdin.readline()
        elif what == "stdout" and builtins.print is not _print:
            for line in text.splitlines():
                builtins.print(line)
        else:
            (sys.stdout if what == "stdout" else sys.stderr).write(text)
        return wire.encode(answer)
    except Exception as error:
        raise Refused.like(error) from None
