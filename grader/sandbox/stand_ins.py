"""Catching the calls that a student's code makes to one of its own functions."""

import contextlib
import copy
import inspect
from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from grader.sandbox import in_place, wire
from grader.sandbox.loader import Program

_COLLECTIONS = (list, tuple, set, frozenset)


def _forward(*args: Any, __stand_in: Any, **kwargs: Any) -> Any:
    return __stand_in(*args, **kwargs)


class Replacement:
    """Sends every call of `name`, a function or `Class.method`, to `stand_in`, until `undo`."""

    def __init__(self, program: Program, name: str, stand_in: Callable[..., Any]) -> None:
        self._name = name
        self._function = self.own = vars(program.module).get(name)
        self._scopes = []
        self._class: type | None = None
        if "." in name:
            self._replace_method(program, stand_in)
            return
        if type(own := self.own) is FunctionType and not own.__closure__:
            # Changing the function itself also reaches tables and default arguments that hold it.
            self.own = FunctionType(own.__code__, own.__globals__, name, own.__defaults__)
            self.own.__kwdefaults__ = own.__kwdefaults__
            own.__code__, own.__kwdefaults__ = _forward.__code__, {"__stand_in": stand_in}
            return
        for scope in map(vars, program.modules.values()):
            if scope.get(name) is own:
                self._scopes.append(scope)
                scope[name] = stand_in

    def _replace_method(self, program: Program, stand_in: Callable[..., Any]) -> None:
        owner, _, self._name = self._name.partition(".")
        kind = vars(program.module).get(owner)
        own = inspect.getattr_static(kind, self._name, None)
        if isinstance(kind, type) and type(own) is FunctionType:
            self._class, self._function, self.own = kind, own, own
            setattr(kind, self._name, stand_in)

    def undo(self) -> None:
        if self._class:
            setattr(self._class, self._name, self.own)
        if self._function is not self.own:
            for attribute in ("__code__", "__kwdefaults__"):
                setattr(self._function, attribute, getattr(self.own, attribute))
        for scope in self._scopes:
            scope[self._name] = self.own

    def call_own(self, args: Any, kwargs: dict[str, Any]) -> Any:
        if self.own is None:
            raise NameError(f"name {self._name!r} is not defined", name=self._name)
        return self.own(*args, **kwargs)


def function_named(module: ModuleType, name: str) -> Any:
    """For `Class.method`, a function of an object's attributes and the method's arguments.

    It returns the answer, whether that was the object itself, and the attributes that changed.
    """
    owner, _, method = name.partition(".")
    found = vars(module).get(owner)
    if not method or not isinstance(found, type):
        return found

    def on_attributes(attributes: dict[str, Any], /, *args: Any, **kwargs: Any) -> Any:
        target: Any = object.__new__(found)
        vars(target).update(attributes)
        before = {key: wire.encode(value, []) for key, value in attributes.items()}
        answer = getattr(target, method)(*args, **kwargs)
        changed = {k: v for k, v in vars(target).items() if wire.encode(v, []) != before.get(k)}
        return None if answer is target else answer, answer is target, changed

    return on_attributes


def adopt(target: Any, answer: Any, is_itself: bool, changed: dict[str, Any]) -> Any:
    """Applies the result of a `function_named` method to the student's own object."""
    attributes = vars(target)
    for key, value in changed.items():
        old = attributes.get(key)
        attributes[key] = in_place.update(old, conform(value, old))
    return target if is_itself else answer


class AnswerStyle:
    """The kinds of container that a student's function answers in, which its callers rely on."""

    def __init__(self, tries: int) -> None:
        self.example: Any = None
        self._tries, self._size = tries, 0
        self._in_place: int | None = None  # the argument that it changes and returns

    def learn(self, function: Replacement, args: Any, kwargs: dict[str, Any]) -> None:
        """Keeps the fullest of its first answers, since an empty list shows little."""
        if self._tries:
            self._tries -= 1
            with contextlib.suppress(Exception):
                args, kwargs = copy.deepcopy((args, kwargs))
                before = wire.encode(args)
                answer = function.call_own(args, kwargs)
                if wire.encode(args) != before:
                    self._in_place = next((n for n, a in enumerate(args) if a is answer), None)
                if (size := len(wire.encode(answer))) > self._size:
                    self.example, self._size = answer, size

    def deliver(self, answer: Any, args: Any) -> Any:
        """The reference's answer, given as the student's own function would give it."""
        answer = conform(answer, self.example)
        if self._in_place is None or self._in_place >= len(args):
            return answer
        target = args[self._in_place]
        if isinstance(target, dict | set):
            target.clear()
            target.update(answer)
        else:
            target[:] = answer
        return target


def conform(value: Any, like: Any) -> Any:
    """`value` in the same kinds of container as `like`: lists for lists, arrays for arrays."""
    with contextlib.suppress(TypeError, ValueError):
        if isinstance(like, np.ndarray) and isinstance(value, list | tuple):
            return np.array(value)
        if isinstance(like, dict) and isinstance(value, dict) and like:
            first = next(iter(like.values()))
            return {key: conform(each, like.get(key, first)) for key, each in value.items()}
        if isinstance(like, _COLLECTIONS) and isinstance(value, (*_COLLECTIONS, np.ndarray)):
            items = value.tolist() if isinstance(value, np.ndarray) else value
            if isinstance(like, tuple) and len(like) == len(items):
                return tuple(map(conform, items, like))
            first = next(iter(like), None)
            is_flat = not isinstance(first, (*_COLLECTIONS, dict, np.ndarray))
            return type(like)(items if is_flat else (conform(each, first) for each in items))
    return value
