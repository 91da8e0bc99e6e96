"""An exercise's `forbid` list: the student's own code may not call these, however it finds them.

Libraries still may, and so may a demo at the top level. It keeps honest work to the exercise's
rule. It is no barrier against someone who sets out to get round it.
"""

import builtins
import contextlib
import gc
import inspect
import sys
from collections.abc import Callable, Iterator
from types import FrameType, ModuleType
from typing import Any

Check = Callable[[str, FrameType], None]  # is told the forbidden name, and the frame that calls it


def resolve(name: str) -> Any:
    import pkgutil

    is_built_in = hasattr(builtins, name.partition(".")[0])
    return pkgutil.resolve_name(f"builtins.{name}" if is_built_in else name)


def call_as_own(function: Any, args: Any, kwargs: dict[str, Any]) -> Any:
    """Calls a graded function. After `fit = np.polyfit`, no line of the student's would."""
    return function(*args, **kwargs)


def is_the_answer(caller: FrameType) -> bool:
    """Whether what this frame calls is a graded function itself."""
    return caller.f_code is call_as_own.__code__


def guard_all(names: list[str], check: Check) -> dict[str, Any]:
    """Returns the guards of built-in classes, to be used in the student's files only."""
    built_ins = {}
    for name in names:
        with contextlib.suppress(ImportError, AttributeError):  # `verify` reports these
            parent, _, attribute = name.rpartition(".")
            target, owner = resolve(name), resolve(parent) if parent else builtins
            if isinstance(owner, type):
                method = inspect.getattr_static(owner, attribute)
                _set_on_type(owner, attribute, _Guard(name, method, check))
            elif owner is builtins and isinstance(target, type):
                built_ins[attribute] = _Guard(name, target, check)
            else:
                members = _callables(attribute, target)
                _replace_everywhere({(n, id(f)): _Guard(name, f, check) for n, f in members})
    return built_ins


def _callables(name: str, target: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(target, ModuleType):
        public = getattr(target, "__all__", None) or [n for n in vars(target) if n[0] != "_"]
        for each in public:
            member = getattr(target, each)
            if not isinstance(member, ModuleType) or member.__name__.startswith(
                target.__name__ + "."
            ):
                yield from _callables(each, member)
    elif callable(target) and not (isinstance(target, type) and issubclass(target, BaseException)):
        yield name, target


def _replace_everywhere(guards: dict[tuple[str, int], Any]) -> None:
    """In every module that has the same object under the same name."""
    names = {name for name, _ in guards}
    for module in list(sys.modules.values()):
        scope = getattr(module, "__dict__", {})
        for name in scope.keys() & names:
            scope[name] = guards.get((name, id(scope[name])), scope[name])


def _set_on_type(owner: type, name: str, value: Any) -> None:
    """Python refuses `list.sort = ...`, so this goes to the dictionary behind the class."""
    import ctypes

    gc.get_referents(vars(owner))[0][name] = value
    ctypes.pythonapi.PyType_Modified(ctypes.py_object(owner))


class _Guard:
    """Acts as the real function or class does, after telling `check` of each call."""

    def __init__(self, name: str, real: Any, check: Check) -> None:
        self.__name, self.__real, self.__check = name, real, check

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        self.__check(self.__name, sys._getframe(1))
        return self.__real(*args, **kwargs)

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        bind = getattr(type(self.__real), "__get__", None)
        return (
            _Guard(self.__name, bind(self.__real, instance, owner), self.__check) if bind else self
        )

    def __getattr__(self, attribute: str) -> Any:
        member = getattr(self.__real, attribute)
        return _Guard(self.__name, member, self.__check) if callable(member) else member

    def __getitem__(self, item: Any) -> Any:
        return self.__real[item]

    def __or__(self, other: Any) -> Any:
        return self.__real | other

    def __ror__(self, other: Any) -> Any:
        return other | self.__real

    def __eq__(self, other: object) -> bool:
        return bool(self.__real == other)

    def __hash__(self) -> int:
        return hash(self.__real)

    def __instancecheck__(self, instance: Any) -> bool:
        return isinstance(instance, self.__real)

    def __subclasscheck__(self, kind: type) -> bool:
        return issubclass(kind, self.__real)

    def __mro_entries__(self, _bases: Any) -> tuple[Any]:
        return (self.__real,)
