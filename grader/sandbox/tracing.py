"""Watching a failing call: the lines that run, the kinds of value, and signs of a slip."""

import contextlib
import sys
import traceback
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from numbers import Number
from types import FrameType
from typing import Any

import numpy as np

from grader.sandbox import wire

VISITS_INSPECTED = 3  # of each line
Place = tuple[str, int]  # a file's path, and a line
_KINDS = {Number: "number", np.ndarray: "array", dict: "dict", list: "list", tuple: "tuple"}
_KINDS |= {set: "set", frozenset: "set", str: "text", np.bool_: "number"}


class Trace:
    def __init__(self, paths: set[str]) -> None:
        self.paths = paths
        self.visits: Counter[Place] = Counter()
        self.kinds: dict[Place, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        self.signs: dict[str, tuple[Place, str]] = {}  # a message id -> its first place and name
        self._last: dict[FrameType, int] = {}
        self._arguments: dict[str, tuple[Any, bytes]] = {}

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        self._last, self._arguments = {}, {}
        with np.errstate(over="call", invalid="call", divide="call", call=self._numpy_warns):
            sys.settrace(self._on_call)
            try:
                yield
            finally:
                sys.settrace(None)

    def _numpy_warns(self, *_: object) -> None:
        for frame, line in traceback.walk_stack(sys._getframe()):
            if frame.f_code.co_filename in self.paths:
                self.signs.setdefault("first_not_finite", ((frame.f_code.co_filename, line), ""))
                return

    def _on_call(self, frame: FrameType, _event: str, _value: Any) -> Any:
        if frame.f_code.co_filename not in self.paths:
            return None
        if not self._last:
            with contextlib.suppress(wire.WireError):
                mutable = {n: v for n, v in frame.f_locals.items() if _is_mutable(v)}
                self._arguments = {name: (v, wire.encode(v)) for name, v in mutable.items()}
        return self._on_line

    def _on_line(self, frame: FrameType, event: str, _value: Any) -> Any:
        path, previous = frame.f_code.co_filename, self._last.pop(frame, None)
        if event != "return":
            self._last[frame] = frame.f_lineno
            self.visits[path, frame.f_lineno] += 1
        if previous and self.visits[path, previous] <= VISITS_INSPECTED:
            with contextlib.suppress(Exception):
                self._inspect((path, previous), frame.f_locals)
        return self._on_line

    def _inspect(self, place: Place, variables: Mapping[str, Any]) -> None:
        """Looks at what the line at `place` has left behind."""
        for name, value in variables.items():
            if name.isidentifier():
                self.kinds[place][name].add(_kind(value))
            if isinstance(value, float) and value != value:
                self.signs.setdefault("first_not_finite", (place, name))
            if isinstance(value, dict | list) and 1 < len(value) < 1000:
                items = value.values() if isinstance(value, dict) else value
                inner = [id(each) for each in items if isinstance(each, list | set | dict)]
                if len(inner) == len(value) and len(set(inner)) == 1:
                    self.signs.setdefault("entries_shared", (place, name))
        for name, (value, before) in self._arguments.items():
            if len(before) < 10_000 and wire.encode(value) != before:
                self.signs.setdefault("argument_changed", (place, name))


def _is_mutable(value: Any) -> bool:
    return isinstance(value, list | dict | set | np.ndarray)


def _kind(value: Any) -> str:
    known = (name for kind, name in _KINDS.items() if isinstance(value, kind))
    return next(known, "function" if callable(value) else "other")
