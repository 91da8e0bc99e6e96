"""The solution's side of a test that uses objects. They stay here, and the test gets numbers.

A runner uses this for a student's code, and the judge for the reference.
"""

import contextlib
import copy
import enum
import inspect
import operator
import random
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import partial
from pathlib import PurePath
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from grader.core.messages import message
from grader.sandbox import in_place, library_values, wire
from grader.sandbox.forbidden import call_as_own
from grader.sandbox.library_values import is_from_a_library

MAX_OBJECTS = 100_000  # in one test

# Flags of a request.
FIRST = 1  # of its test, so the objects of earlier tests can go
OBJECTS = 2  # the answer may hold objects. Without it, only what has no plain form is one
EXACT = 4  # types are kept: a Counter stays a Counter, and a generator is not run
EFFECTS = 8  # changes to the arguments are reported
CONSOLE = 16  # input and output are the test's
_RUNNING = 32

PASSED_ON = b"passed on"  # in place of a handle: the exception is the last that the test raised

BINARY = ["add", "sub", "mul", "matmul", "truediv", "floordiv", "mod", "pow"]
BINARY += ["lshift", "rshift", "and", "xor", "or"]
_NAMES = [*BINARY, *(f"i{each}" for each in BINARY), "eq", "ne", "lt", "le", "gt", "ge"]
_NAMES += ["neg", "pos", "invert", "index", "contains", "getitem", "setitem", "delitem"]
_BUILT_INS: list[Any] = [abs, bool, complex, divmod, float, format, hash, int, iter, len, next]
_BUILT_INS += [repr, reversed, round, str, copy.copy, copy.deepcopy]
OPERATORS: dict[str, Callable[..., Any]] = {n: getattr(operator, f"__{n}__") for n in _NAMES}
OPERATORS |= {each.__name__: each for each in _BUILT_INS}


class Outcome(NamedTuple):
    answer: bytes
    changed: bytes  # [the arguments if they changed, the place of the one that was returned]


class Borrowed:
    """One of the test's own objects. The judge decides which attributes it has."""

    def __init__(self, ask: wire.Function) -> None:
        vars(self).update(__ask__=ask)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self.__ask__("get", name)

    def __setattr__(self, name: str, value: Any) -> None:
        self.__ask__("set", name, value)


def _borrowed(ask: wire.Function, name: str, special_methods: list[str]) -> Borrowed:
    def forward(method: str) -> wire.Function:
        return lambda _self, *args, **kwargs: ask("call", method, *args, **kwargs)

    kind = type(name, (Borrowed,), {method: forward(method) for method in special_methods})
    return kind(ask)  # type: ignore[no-any-return]


class ObjectTable:
    """`callback(index)` gives a function that calls one of the test's."""

    def __init__(self, callback: Callable[[int], wire.Function]) -> None:
        self._callback = callback
        self.flags = 0  # of the call that is running
        self._interrupted: tuple[BaseException | None, bytes] = None, b""
        self._from_test: Exception | None = None  # the last that a function of the test's raised
        self._open_in_test: wire.Function | None = None
        self._objects: list[Any] = []
        self._numbers: dict[int, int] = {}  # by id
        self._named: set[type] = set()  # classes that the test has asked for
        self._borrowed: dict[int, Any] = {}  # by the judge's index
        self._indices: dict[int, int] = {}  # by id

    def decode(self, data: bytes) -> Any:
        return wire.decode(data, self._borrow, self._object_at)

    def encode(self, value: Any, flags: int | None = None) -> bytes:
        return wire.encode(value, None, partial(self._form, self.flags if flags is None else flags))

    def encode_arguments(self, given: Any) -> bytes:
        return self.encode(given, self.flags | OBJECTS)

    def _borrow(self, index: int, name: str = "", methods: list[str] | None = None) -> Any:
        if index not in self._borrowed:
            ask = self._noting_errors(self._callback(index))
            ask.__name__ = ask.__qualname__ = name or "given"
            self._borrowed[index] = ask if methods is None else _borrowed(ask, name, methods)
            self._indices[id(self._borrowed[index])] = index
        return self._borrowed[index]

    def _noting_errors(self, function: wire.Function) -> wire.Function:
        def ask(*args: Any, **kwargs: Any) -> Any:
            try:
                return function(*args, **kwargs)
            except Exception as error:
                self._from_test = error
                raise

        return ask

    def _object_at(self, code: int, fields: list[Any]) -> Any:
        return self._borrow(*fields) if code == wire.LENT else self._objects[fields[0]]

    def _number(self, item: Any) -> int:
        if id(item) not in self._numbers:
            if len(self._objects) >= MAX_OBJECTS:
                raise wire.WireError(message("too_large"))
            self._numbers[id(item)] = len(self._objects)
            self._objects.append(item)
        return self._numbers[id(item)]

    def _handle(self, item: Any) -> list[Any]:
        if isinstance(item, type):
            return wire.tagged(wire.OBJECT, self._number(item), -1, item.__name__)
        kind = type(item)
        return wire.tagged(wire.OBJECT, self._number(item), self._number(kind), kind.__name__)

    def _form(self, flags: int, item: Any) -> Any:
        kind = type(item)
        if kind is tuple:
            return NotImplemented
        if id(item) in self._indices:
            return wire.tagged(wire.LENT, self._indices[id(item)])
        if id(item) in self._numbers and not isinstance(
            item, type
        ):  # such as `self`, which may be an iterator
            return self._handle(item)
        if flags & EXACT:
            is_own = not is_from_a_library(kind) or isinstance(item, Iterator)
            if isinstance(item, enum.Enum) or (flags & OBJECTS and is_own):
                return self._handle(item)
            if fields := library_values.of_exact_call(item):
                return wire.tagged(wire.LIBRARY, *fields)
        elif flags & OBJECTS and not self._named.isdisjoint(kind.__mro__):
            return self._handle(item)
        elif isinstance(item, Decimal):
            return float(item)
        if isinstance(item, type):
            return self._handle(item)
        try:
            return wire.flatten(item)
        except wire.NotPlain:
            return self._handle(item)

    def perform(
        self, module: ModuleType, action: str, args: Any, kwargs: dict[str, Any], flags: int
    ) -> Outcome:
        """`action` names one of the methods below."""
        outer, self.flags, before = self.flags, flags | _RUNNING, b""
        shares_open = self._open_in_test is not None and "open" not in vars(module)
        if shares_open:
            vars(module)["open"] = self._open
        try:
            before = self._snapshot(args, kwargs) if flags & EFFECTS else b""
            answer = getattr(self, f"_{action}")(module, *args, **kwargs)
            is_kept = action == "apply" and args[0] in ("iter", "reversed")
            if is_kept or (action == "invoke" and isinstance(args[0], type)):
                return Outcome(
                    wire.encode(self._handle(answer)), self._changes(before, args, kwargs)
                )
            return Outcome(self.encode(answer), self._changes(before, args, kwargs, answer))
        except Exception as error:
            with contextlib.suppress(Exception):
                self._interrupted = error, self._changes(before, args, kwargs)
            raise
        finally:
            self.flags = outer
            if shares_open:
                vars(module).pop("open", None)

    def _open(self, file: Any, *args: Any, **kwargs: Any) -> Any:
        name = str(file) if isinstance(file, PurePath) else file
        found = self._open_in_test(name, *args, **kwargs) if self._open_in_test else None
        return open(file, *args, **kwargs) if found is None else found

    def _share_open(self, _: ModuleType, open_in_test: wire.Function) -> None:
        self._open_in_test = open_in_test

    def changes_before(self, error: BaseException) -> bytes:
        """What a call did to its arguments before it raised this."""
        return self._interrupted[1] if self._interrupted[0] is error else b""

    def _snapshot(self, args: Any, kwargs: dict[str, Any]) -> bytes:
        values = [*args, *kwargs.values()]
        watched = [
            each if in_place.is_mutable(each) or type(each) is tuple else None for each in values
        ]
        return self.encode_arguments(watched) if any(each is not None for each in watched) else b""

    def _changes(self, before: bytes, args: Any, kwargs: Any, answer: Any = None) -> bytes:
        if not before:
            return b""
        after = self._snapshot(args, kwargs)
        places = (n for n, each in enumerate([*args, *kwargs.values()]) if each is answer)
        returned = next(places, None) if in_place.is_mutable(answer) else None
        if after == before and returned is None:
            return b""
        return wire.encode([b"" if after == before else after, returned])

    def error_handle(self, error: BaseException) -> bytes:
        """The exception as an object, if its class is the solution's own."""
        if error is self._from_test:
            return PASSED_ON
        if is_from_a_library(type(error)):
            return b""
        with contextlib.suppress(wire.WireError):
            return wire.encode(self._handle(error))
        return b""

    def _call(self, module: ModuleType, name: str, /, *args: Any, **kwargs: Any) -> Any:
        function = getattr(module, name)
        if isinstance(function, type):
            self._named.add(function)
        return call_as_own(function, args, kwargs)

    def _lookup(self, module: ModuleType, name: str) -> Any:
        if isinstance(value := getattr(module, name), type):
            self._named.add(value)
        return value

    def _invoke(self, _: ModuleType, target: Any, /, *args: Any, **kwargs: Any) -> Any:
        return target(*args, **kwargs)

    def _method(self, _: ModuleType, target: Any, name: str, /, *args: Any, **kwargs: Any) -> Any:
        return getattr(target, name)(*args, **kwargs)

    def _inherited(
        self, _: ModuleType, kind: type, target: Any, name: str, /, *args: Any, **kwargs: Any
    ) -> Any:
        return getattr(super(kind, target), name)(*args, **kwargs)

    def _get(self, _: ModuleType, target: Any, name: str) -> Any:
        value = getattr(target, name)
        return dict(value) if name == "__dict__" else value

    def _set(self, _: ModuleType, target: Any, name: str, value: Any) -> None:
        setattr(target, name, value)

    def _delete(self, _: ModuleType, target: Any, name: str) -> None:
        delattr(target, name)

    def _update(self, _: ModuleType, target: Any, name: str, value: Any) -> None:
        in_place.update(getattr(target, name), value)

    def _apply(self, _: ModuleType, name: str, *operands: Any) -> Any:
        return OPERATORS[name](*operands)

    def _plain(self, _: ModuleType, target: Any) -> Any:
        """[its value as plain data], or [] if it has none."""
        try:
            return [wire.flatten(target)]
        except wire.NotPlain:
            fields = getattr(target, "__dict__", {}) if not isinstance(target, type) else {}
            items = fields.items() if isinstance(fields, dict) else ()
            public = {name: value for name, value in items if not name.startswith("_")}
            return [public] if public else []

    def _describe(self, _: ModuleType, kind: type) -> list[Any]:
        """Its own bases, its library classes, its methods and its docstring."""
        members = {name: each for base in kind.__mro__[-2::-1] for name, each in vars(base).items()}
        routines = [name for name, each in members.items() if _is_method(each)]
        return [
            [base for base in kind.__bases__ if not is_from_a_library(base)],
            library_values.library_classes(kind),
            routines,
            kind.__doc__ if isinstance(kind.__doc__, str) else None,
        ]

    def _subclass(self, _: ModuleType, name: str, bases: Any, members: Any, kinds: Any) -> type:
        """A class that the test derives from the solution's. Its methods are the test's."""

        def as_method(function: wire.Function) -> wire.Function:
            return lambda *args, **kwargs: function(*args, **kwargs)

        wrappers: Any = {"property": property, "classmethod": classmethod}
        wrappers |= {"staticmethod": staticmethod, "function": lambda method: method}
        members |= {key: wrappers[kind](as_method(members[key])) for key, kind in kinds.items()}
        return type(name, tuple(bases), members | {"__module__": bases[0].__module__})

    def _seed(self, _: ModuleType, library: str, seed: Any) -> None:
        (random if library == "random" else np.random).seed(seed)

    def _script(self, module: ModuleType) -> None:
        scope = {name: vars(module)[name] for name in ("__builtins__", "__file__")}
        code = compile(module.__source__, module.__file__ or "", "exec", dont_inherit=True)
        try:
            exec(code, scope | {"__name__": "__main__"})
        except SystemExit as stop:
            if stop.code:
                raise RuntimeError(f"the script ended with exit({stop.code!r})") from None


def _is_method(member: Any) -> bool:
    is_wrapped = isinstance(member, classmethod | staticmethod)
    is_built_in = inspect.ismethoddescriptor(member) and callable(member)
    return is_wrapped or is_built_in or inspect.isfunction(member)
