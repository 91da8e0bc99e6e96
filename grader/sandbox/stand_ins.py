"""Catching the calls that a student's code makes to one of its own functions."""

import contextlib
import copy
from collections.abc import Callable
from types import FunctionType
from typing import Any

import numpy as np

from grader.sandbox import wire
from grader.sandbox.loader import Program

_COLLECTIONS = (list, tuple, set, frozenset)


def _forward(*args: Any, __stand_in: Any, **kwargs: Any) -> Any:
    return __stand_in(*args, **kwargs)


class Replacement:
    """Sends every call of the function `name` to `stand_in`, until `undo`."""

    def __init__(self, program: Program, name: str, stand_in: Callable[..., Any]) -> None:
        self._name = name
        self._function = self.own = vars(program.module).get(name)
        self._scopes = []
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

    def undo(self) -> None:
        if self._function is not self.own:
            for attribute in ("__code__", "__kwdefaults__"):
                setattr(self._function, attribute, getattr(self.own, attribute))
        for scope in self._scopes:
            scope[self._name] = self.own

    def call_own(self, args: Any, kwargs: dict[str, Any]) -> Any:
        if self.own is None:
            raise NameError(f"name {self._name!r} is not defined", name=self._name)
        return self.own(*args, **kwargs)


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
