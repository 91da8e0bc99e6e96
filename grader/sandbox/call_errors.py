"""Why a call gave no answer, in words for the student. Runs in the runner."""

import difflib
import inspect
import traceback
from typing import Any

from grader.sandbox import wire
from grader.sandbox.loader import Program, describe


def absence(program: Program, name: str, parts: list[str]) -> str:
    for skipped in program.skipped:
        if name in skipped.names:
            return f"{name} could not be defined. Line {skipped.line}: {skipped.reason}."
    defined = {
        key.lower(): key
        for key, value in vars(program.module).items()
        if callable(value) and key not in parts
    }
    for similar in difflib.get_close_matches(name.lower(), defined, n=1, cutoff=0.7):
        return (
            f"Your file has no function {name}, but it has {defined[similar]}. "
            "If you renamed it, change the name back."
        )
    return f"Your file has no function {name}. It must stand at the top level, not indented."


def report(
    program: Program, name: str, function: wire.Function, error: BaseException, given: int
) -> list[Any]:
    """[verdict, exception type, message, the student's frames]."""
    files = {script.path: script.name for script in program.scripts.values()}
    lines = [
        [files[frame.f_code.co_filename], line or 0, frame.f_code.co_name]
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename in files
    ]
    verdict, message = "error", describe(error)
    if isinstance(error, wire.WireError):
        verdict, message = "wrong", f"A value that {name} hands back is {error}."
    elif isinstance(error, NotImplementedError):
        verdict, message = "missing", f"{lines[-1][2] if lines else name} is not written yet."
        lines = []
    elif isinstance(error, MemoryError):
        verdict, message = "memory", f"{name} ran out of memory."
    elif isinstance(error, TypeError) and not lines and inspect.isfunction(function):
        message = (
            f"{name} is called with {given} argument{'s' * (given != 1)}, but yours takes "
            f"({', '.join(inspect.signature(function).parameters)}). Restore the stub's signature."
        )
    elif isinstance(error, EOFError):
        message += ". Nobody types anything here: use the arguments, not input()."
    elif isinstance(error, PermissionError):
        message += ". Graded code cannot use other files, programs or the network."
    elif isinstance(error, NameError):
        for skipped in program.skipped:
            if error.name in skipped.names:
                message += f", because line {skipped.line} failed. {skipped.reason}."
    return [verdict, type(error).__name__[:80], message, lines[-6:]]
