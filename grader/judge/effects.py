"""What a test can see besides answers: printed output, and changes to arguments."""

import contextlib
from collections.abc import Iterator

from grader.judge import console
from grader.judge.fixtures import Functions
from grader.sandbox import wire
from grader.sandbox.objects import CONSOLE, EFFECTS


@contextlib.contextmanager
def console_of(module: Functions, typed: str = "") -> Iterator[console.Screen]:
    """Within this, the code reads `typed` as its standard input. `.printed` is its output."""
    session = module.__session__()
    before, session.flags = session.flags & CONSOLE, session.flags | CONSOLE
    session.typed = typed
    try:
        with console.redirected(typed) as screen:
            yield screen
    finally:
        session.flags, session.typed = session.flags & ~CONSOLE | before, ""


def run_script(module: Functions, typed: str = "") -> str:
    """Runs the whole file as a program, with `typed` as its input. Returns what it printed."""
    __tracebackhide__ = True
    with console_of(module, typed) as screen:
        session = module.__session__()
        session.request("script", "script", "script", ())
        session.history[-1].value = printed = screen.printed
        session.history[-1].data = wire.encode(printed)
    return printed


def watch_arguments(module: Functions) -> None:
    """From now on, what a call does to its arguments happens to the test's own values too."""
    if isinstance(module, Functions):
        module.__session__().flags |= EFFECTS
