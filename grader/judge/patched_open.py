"""An existing test's patch of `open`, through which the solution reads made-up files.

The patch runs in the judge, and may fall back on the real `open`. So the solution can only read
through it, and only a name that the test's own code spells out.
"""

import ast
import builtins
import contextlib
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from grader.core.messages import message
from grader.core.text import decode_source
from grader.judge.assertions import Mismatch

_READING = ("r", "rt", "rb")
_OPTIONS = ("encoding", "errors", "newline")


def readable_names(sources: Iterable[bytes], module: str) -> frozenset[str]:
    """The strings in the files that patch something. None, unless one of them names `open`."""
    trees = (ast.parse(decode_source(each)) for each in sources if b"patch" in each)
    constants = (n.value for tree in trees for n in ast.walk(tree) if isinstance(n, ast.Constant))
    strings = frozenset(each for each in constants if isinstance(each, str))
    return frozenset() if strings.isdisjoint({"open", *targets(module)}) else strings


def targets(module: str) -> tuple[str, str]:
    return "builtins.open", f"{module}.open"


class PatchedOpen:
    """`module_patch` gives what the test has put in the student's module as `open`, if anything."""

    def __init__(self, names: frozenset[str], module_patch: Callable[[], Any]) -> None:
        self._names, self._module_patch = names, module_patch
        self._real = builtins.open
        self._built_in_patch: Any = None

    @contextlib.contextmanager
    def set_aside(self) -> Iterator[None]:
        """While a call runs, the judge needs the real `open` to measure the runner."""
        current, outer = builtins.open, self._built_in_patch
        self._built_in_patch = outer if current is self._real else current
        vars(builtins)["open"] = self._real
        try:
            yield
        finally:
            vars(builtins)["open"], self._built_in_patch = current, outer

    def open(self, name: Any, /, *mode: Any, **options: Any) -> Any:
        """The file, or None if no patch is in force."""
        patch = self._module_patch()
        patch = self._built_in_patch if patch is None else patch
        if patch is None:
            return None
        settings = dict(options)
        modes = [*mode, settings.pop("mode")] if "mode" in settings else mode
        texts = [name, *modes, *(each for each in settings.values() if each is not None)]
        is_allowed = (
            all(type(each) is str for each in texts)
            and name in self._names
            and all(each in _READING for each in modes)
            and all(key in _OPTIONS for key in settings)
        )
        if not is_allowed:  # the real `open` might write where the patch was meant to prevent it
            raise Mismatch(message("made_up_files"))
        return patch(name, *mode, **options)
