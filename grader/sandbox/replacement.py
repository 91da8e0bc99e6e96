"""Catching the calls that a student's code makes to one of its own functions."""

import inspect
from collections.abc import Callable
from types import FunctionType
from typing import Any

from grader.sandbox.loader import Program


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
