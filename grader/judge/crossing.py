"""The values of one test on their way to a solution and back: data, loans and handles."""

import abc
import contextlib
from collections.abc import Container, Iterator
from functools import partial
from typing import Any

import numpy as np

from grader.core.messages import message
from grader.judge import exceptions, handles, lending
from grader.judge.handles import Handle, Mirror
from grader.sandbox import library_values, wire
from grader.sandbox.channel import garbled
from grader.sandbox.objects import EXACT, MAX_OBJECTS

MAX_CLASSES = 200
CHANGED = "changed arguments"  # as a source


class Crossing(abc.ABC):
    """`sources` name the functions and attributes from which the reference gives objects.

    An object from any other is sealed: the test can pass it back and compare it, and no more. So
    it cannot stand for a number, and answer `abs(x - 5) < 0.01` for itself. None allows all.
    """

    def __init__(self, sources: Container[str] | None) -> None:
        self._sources = sources
        self.found_sources: set[str] = set()
        self.flags = 0
        self._functions: list[Any] = []
        self._indices: dict[int, int] = {}  # of `_functions`, by the id of what was lent
        self._generators: dict[int, tuple[Any, Any]] = {}  # by id, each with its handle
        self._classes: dict[int, Any] = {}
        self._handles: dict[tuple[int, bool], Any] = {}

    @abc.abstractmethod
    def _ask(self, action: str, name: str, *args: Any) -> Any:
        """A question of our own to the solution."""

    def may_give_objects(self, name: str) -> bool:
        return self._sources is None or name in self._sources

    def encode(self, value: Any) -> bytes:
        return wire.encode(value, None, self._form)

    def _form(self, item: Any) -> Any:
        if type(item) is tuple:
            return NotImplemented
        if id(item) in self._generators:
            item = self._generators[id(item)][1]
        if isinstance(item, Handle | Mirror) and handles.session_of(item) is self:
            if isinstance(item, Mirror):
                return wire.tagged(wire.OBJECT, vars(item)["__class_number__"], -1, item.__name__)
            return wire.tagged(wire.OBJECT, vars(item)["__number__"], 0, type(item).__name__)
        if (handle := getattr(item, "__dict__", {}).get("__handle__")) is not None:
            return self._form(handle)
        if self.flags & EXACT and (fields := library_values.of_exact_call(item)):
            return wire.tagged(wire.LIBRARY, *fields)
        if isinstance(item, np.random.Generator):
            return wire.seeded_copy(item)
        if not callable(item) and not (self.flags & EXACT and isinstance(item, Iterator)):
            with contextlib.suppress(wire.NotPlain):
                return wire.flatten(item)
        return self._lend(item)

    def _lend(self, item: Any) -> Any:
        is_object = lending.can_be_lent(item)
        if not (is_object or callable(item)):
            raise wire.NotPlain(message("not_plain_data", type=type(item).__name__))
        if id(item) not in self._indices:
            self._indices[id(item)] = len(self._functions)
            self._functions.append(lending.Loan(item) if is_object else item)
        if is_object:
            about = type(item).__name__, lending.special_methods(item)
            return wire.tagged(wire.LENT, self._indices[id(item)], *about)
        return wire.tagged(wire.LENT, self._indices[id(item)], getattr(item, "__name__", ""))

    def decode(self, data: bytes, source: str = "callback arguments") -> Any:
        """Objects from the source "" are never sealed."""
        try:
            return wire.decode(data, None, partial(self._object_at, source))
        except wire.WireError as error:
            if isinstance(error.__cause__, exceptions.SolutionRaised):  # in a key's __hash__
                raise error.__cause__ from None
            raise garbled() from None

    def _own_copy(self, data: bytes) -> Any:
        def known(code: int, fields: list[Any]) -> Any:
            sealed = self._handles.get((fields[0], True)) if code == wire.OBJECT else None
            if sealed is not None and (fields[0], False) not in self._handles:
                return sealed
            return self._object_at("", code, fields)

        return wire.decode(data, None, known)

    def _object_at(self, source: str, code: int, fields: list[Any]) -> Any:
        number = fields[0]
        if type(number) is not int or not 0 <= number < MAX_OBJECTS:
            raise ValueError("no such object")
        if code == wire.LENT:
            return getattr(self._functions[number], "lent_object", self._functions[number])
        _, class_number, name = fields
        self.found_sources.add(source)
        if class_number == -1:
            return self._class(number, name)
        is_sealed = bool(source) and not self.may_give_objects(source)
        if source == CHANGED and (number, False) in self._handles:  # the test put it there
            is_sealed = False
        if (number, is_sealed) not in self._handles:
            handle = handles.new_handle(self._class(class_number, name), number)
            vars(handle).update({"__sealed__": True} if is_sealed else {})
            self._handles[number, is_sealed] = handle
        return self._handles[number, is_sealed]

    def _class(self, number: int, name: str) -> Any:
        if number not in self._classes:
            if len(self._classes) >= MAX_CLASSES:
                raise ValueError("classes without end")
            # This stands for the class while it is described, so no class can be its own base.
            self._classes[number] = handles.mirror(self, number, name[:80], [[], [], [], None])
            found = self._ask("describe", name, self._classes[number])
            self._classes[number] = handles.mirror(self, number, name[:80], found)
        return self._classes[number]
