"""Why a call gave no answer, in words for the student. Runs in the runner."""

import ast
import contextlib
import difflib
import inspect
import traceback
from collections.abc import Iterable, Iterator
from types import FrameType
from typing import Any

from grader.core.messages import Text, message
from grader.sandbox import library_values, wire
from grader.sandbox.loader import Program
from grader.sandbox.reasons import reason_for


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
    if name[:1].isupper():  # a class or a constant
        return message("name_absent", name=name)
    return message("absent", function=name)


def own_frames(program: Program, stack: Iterable[tuple[FrameType, int]]) -> list[list[Any]]:
    """[module, line, function] for each of the student's frames."""
    files = {script.path: script.name for script in program.scripts.values()}
    return [
        [files[frame.f_code.co_filename], line or 0, frame.f_code.co_name]
        for frame, line in stack
        if frame.f_code.co_filename in files
    ]


def running(program: Program, top: FrameType | None) -> list[list[Any]]:
    """Where the code is now. Inside a `while` loop, its first line: the same on every run."""
    frames = own_frames(program, traceback.walk_stack(top))[::-1]
    loops = {module: list(_loops(program, module)) for module in {each[0] for each in frames}}
    for index in reversed(range(len(frames))):
        module, line, function = frames[index]
        # A comprehension or a lambda on a loop's lines has a frame, but the loop is not in it.
        own = (loop for owner, loop in loops[module] if owner == function)
        if around := [n.lineno for n in own if n.lineno <= line <= (n.end_lineno or 0)]:
            return [*frames[:index], [module, min(around), function]][-6:]
    return frames[-6:]


def _loops(program: Program, module: str) -> Iterator[tuple[str, ast.While]]:
    """Each `while` loop of a file, with the name of the frame that runs it."""
    scripts = (script for script in program.scripts.values() if script.name == module)
    waiting: list[tuple[str, ast.AST]] = [
        ("<module>", step.statement) for script in scripts for step in script.steps
    ]
    while waiting:
        owner, node = waiting.pop()
        if isinstance(node, ast.While):
            yield owner, node
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            owner = node.name
        waiting += [(owner, child) for child in ast.iter_child_nodes(node)]


def report(
    program: Program, name: str, function: Any, error: BaseException, given: int
) -> list[Any]:
    """[verdict, the names of the exception's classes, message, the student's frames, details]."""
    lines = own_frames(program, traceback.walk_tb(error.__traceback__))
    verdict, text = "error", reason_for(error)
    if isinstance(error, wire.WireError):
        verdict, text = "wrong", message("cannot_send", function=name, problem=error.text)
    elif isinstance(error, NotImplementedError):
        verdict, text = "missing", _unwritten(program, error, name)
        lines = []
    elif isinstance(error, MemoryError):
        verdict = "memory"
    elif isinstance(error, TypeError) and not lines and inspect.isfunction(function):
        parameters = ", ".join(inspect.signature(function).parameters)
        count = message("one_argument" if given == 1 else "arguments", count=given)
        text = message("wrong_signature", function=name, given=count, parameters=parameters)
    elif isinstance(error, PermissionError) and (package := _confined_package(error)):
        text = message("package_confined", error=text, module=package)
    elif isinstance(error, EOFError | PermissionError):
        text = message("no_input" if isinstance(error, EOFError) else "no_access", error=text)
    elif isinstance(error, NameError):
        for skipped in program.skipped:
            if error.name in skipped.names:
                text = message("name_skipped", error=text, line=skipped.line, reason=skipped.reason)
                break
    return [verdict, class_names(error), text, lines[-6:], details(error)]


def _confined_package(error: PermissionError) -> str:
    """The package in which the error arose, if it is one that cannot work in the sandbox."""
    names = (frame.f_globals.get("__name__") for frame, _ in traceback.walk_tb(error.__traceback__))
    packages = {str(name).partition(".")[0] for name in names}
    return min(packages & {"asyncio", "multiprocessing"}, default="")


def _unwritten(program: Program, error: BaseException, name: str) -> Text:
    """A stub also stays when the answer below it, or the answer's class, has a syntax error."""
    paths = {script.path for script in program.scripts.values()}
    stack = ((frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__))
    if not (own := [each for each in stack if each[0].co_filename in paths]):
        return message("not_written", function=name)
    code, line = own[-1]
    defined = code.co_qualname.partition(".")[0]
    scripts = (script for script in program.scripts.values() if script.path == code.co_filename)
    for skipped in (each for script in scripts for each in script.unparsed):
        if defined in skipped.names and skipped.line > (line or 0):
            reason = skipped.reason
            return message("not_defined", function=defined, line=skipped.line, reason=reason)
    return message("not_written", function=code.co_name)


def details(error: BaseException) -> bytes:
    """The exception's library classes, its arguments and its text."""
    try:
        text = str(error)[:2000]
    except BaseException:
        text = ""
    classes = library_values.library_classes(type(error))
    with contextlib.suppress(Exception):
        if len(whole := wire.encode([classes, tuple(error.args), text])) < 100_000:
            return whole
    return wire.encode([classes, (text,), text])


def class_names(error: BaseException) -> list[str]:
    """The exception's own class, then the built-in classes that it derives from."""
    built_in = [each.__name__ for each in type(error).__mro__ if each.__module__ == "builtins"]
    return [type(error).__name__[:80], *built_in[:8]]
