"""Why a call gave no answer, in words for the student. Runs in the runner."""

import difflib
import inspect
import traceback
from typing import Any

from grader.core.messages import Text, message
from grader.sandbox import wire
from grader.sandbox.loader import ImportRefused, Program, describe


def absence(program: Program, name: str, parts: list[str]) -> Text:
    for skipped in program.skipped:
        if name in skipped.names:
            return message("not_defined", function=name, line=skipped.line, reason=skipped.reason)
    defined = {
        key.lower(): key
        for key, value in vars(program.module).items()
        if callable(value) and key not in parts
    }
    for similar in difflib.get_close_matches(name.lower(), defined, n=1, cutoff=0.7):
        return message("renamed", function=name, similar=defined[similar])
    return message("absent", function=name)


def report(
    program: Program, name: str, function: wire.Function, error: BaseException, given: int
) -> list[Any]:
    """[verdict, exception type, message, the student's frames]."""
    files = {script.path: script.name for script in program.scripts.values()}
    lines: list[Any] = [
        [files[frame.f_code.co_filename], line or 0, frame.f_code.co_name]
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename in files
    ]
    verdict = "error"
    text: Text = describe(error)
    if isinstance(error, wire.WireError):
        verdict, text = "wrong", message("cannot_send", function=name, problem=error.text)
    elif isinstance(error, NotImplementedError):
        verdict, text = "missing", message("not_written", function=lines[-1][2] if lines else name)
        lines = []
    elif isinstance(error, MemoryError):
        verdict = "memory"
    elif isinstance(error, ImportRefused):
        text = error.text
    elif isinstance(error, TypeError) and not lines and inspect.isfunction(function):
        parameters = ", ".join(inspect.signature(function).parameters)
        count = message("one_argument" if given == 1 else "arguments", count=given)
        text = message("wrong_signature", function=name, given=count, parameters=parameters)
    elif isinstance(error, EOFError | PermissionError):
        text = message("no_input" if isinstance(error, EOFError) else "no_access", error=text)
    elif isinstance(error, NameError):
        for skipped in program.skipped:
            if error.name in skipped.names:
                text = message("name_skipped", error=text, line=skipped.line, reason=skipped.reason)
                break
    return [verdict, type(error).__name__[:80], text, lines[-6:]]
