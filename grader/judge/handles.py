"""What a test holds in place of a solution's object or class. Each use goes to the sandbox.

A solution's class is mirrored by a real class here, so `isinstance`, `type` and `except` work.
"""

import contextlib
import sys
from collections.abc import Callable
from functools import partial
from types import FunctionType
from typing import Any

from grader.judge.exceptions import exception_bases
from grader.sandbox import wire
from grader.sandbox.library_values import library_class
from grader.sandbox.objects import BINARY, OPERATORS

MAX_LENGTH = 10_000_000
# Other special names stay here. NumPy, for one, takes `__array_interface__` for an address.
_READABLE = {"__doc__", "__name__", "__annotations__", "__members__", "__slots__"}
_READABLE |= {"__abstractmethods__"}
_ALWAYS = ("eq", "ne", "hash", "repr", "str", "format", "bool", "copy", "deepcopy")


def session_of(handle: Any) -> Any:
    return type.__getattribute__(
        handle if isinstance(handle, type) else type(handle), "__session__"
    )


def _is_special(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


def _attribute(owner: Any, name: str) -> Any:
    __tracebackhide__ = True
    if _is_special(name) and name not in _READABLE:
        raise AttributeError(name)
    return session_of(owner).attribute(owner, name)


class Mirror(type):
    """The class of a mirrored class. A test may derive its own classes from one."""

    def __init__(cls, name: str, bases: tuple[type, ...], members: dict[str, Any]) -> None:
        super().__init__(name, bases, members)
        if "__session__" not in members:
            session_of(cls).derive(cls, members)

    def __call__(cls, /, *args: Any, **kwargs: Any) -> Any:
        __tracebackhide__ = True
        return session_of(cls).construct(cls, args, kwargs)

    def __getattr__(cls, name: str) -> Any:
        __tracebackhide__ = True
        return _attribute(cls, name)

    def __setattr__(cls, name: str, value: Any) -> None:
        session_of(cls).use("set", cls, name, value)

    def __bool__(cls) -> bool:
        return True

    # An enumeration's class is a collection of its members.
    def __iter__(cls) -> Any:
        return session_of(cls).apply("iter", cls)

    def __len__(cls) -> int:
        return _length(session_of(cls).apply("len", cls))

    def __getitem__(cls, key: Any) -> Any:
        return session_of(cls).apply("getitem", cls, key)


class Handle(wire.ObjectNumber):
    __array_ufunc__ = None  # so that NumPy leaves an operator to the object

    def __getattr__(self, name: str) -> Any:
        __tracebackhide__ = True
        if name in getattr(type(self), "__methods__", ()):
            return partial(session_of(self).use, "method", self, name)
        return _attribute(self, name)

    def __setattr__(self, name: str, value: Any) -> None:
        if _is_special(name):  # such as an exception's __traceback__
            object.__setattr__(self, name, value)
        else:
            session_of(self).use("set", self, name, value)

    def __delattr__(self, name: str) -> None:
        session_of(self).use("delete", self, name)

    def __eq__(self, other: object) -> bool:
        return bool(session_of(self).are_equal(self, other))

    def __ne__(self, other: object) -> bool:
        return not session_of(self).are_equal(self, other)

    def __hash__(self) -> int:
        return int(session_of(self).hash_of(self))

    def __bool__(self) -> bool:
        return session_of(self).apply("bool", self) is True

    def __repr__(self) -> str:
        return self.__text("repr")

    def __str__(self) -> str:
        return vars(self).get("__from_solution__") or self.__text("str")

    def __format__(self, form: str) -> str:
        return self.__text("format", form)

    def __text(self, how: str, *args: str) -> str:
        """Once the test is over, as when its failure is put into words, nothing is asked."""
        if not session_of(self).is_open or "__sealed__" in vars(self):
            return wire.ObjectNumber.__repr__(self)
        return session_of(self).apply(how, self, *args)  # type: ignore[no-any-return]

    def __plain__(self) -> Any:
        return session_of(self).plain(self)

    def __copy__(self) -> Any:
        return session_of(self).apply("copy", self)

    def __deepcopy__(self, _memo: Any) -> Any:
        return session_of(self).apply("deepcopy", self)


def _length(length: Any) -> int:
    """Python sets aside room for that many items before it iterates."""
    if type(length) is not int or length > MAX_LENGTH:
        raise ValueError("the length is not a usable number")
    return length


def _special_method(name: str) -> Callable[..., Any] | None:
    bare = name.strip("_")
    if bare in _ALWAYS:
        return None
    if bare == "len":
        return lambda self: _length(session_of(self).apply("len", self))
    if bare in OPERATORS:
        return lambda self, *others: session_of(self).apply(bare, self, *others)
    if bare.removeprefix("r") in (*BINARY, "divmod"):
        return lambda self, other: session_of(self).apply(bare[1:], other, self)
    if bare == "call":
        return lambda self, /, *args, **kw: session_of(self).use("invoke", self, *args, **kw)
    if bare == "exit":  # a traceback cannot cross
        return lambda self, kind, error, _: session_of(self).leave(self, kind, error)
    if bare in ("enter", "floor", "ceil", "trunc"):
        return lambda self: session_of(self).use("method", self, name)
    return None


def mirror(session: Any, number: int, name: str, description: Any) -> Any:
    """`description` comes from a runner: own bases, library classes, methods and docstring."""
    own_bases, libraries, methods, docstring = description
    methods = {each for each in methods if type(each) is str}
    methods |= {"__iter__"} if "__getitem__" in methods else set()
    members: dict[str, Any] = {
        n: m for n in methods if _is_special(n) and (m := _special_method(n))
    }
    members |= {"__session__": session, "__class_number__": number, "__libraries__": libraries}
    members["__doc__"] = docstring if type(docstring) is str else None
    members["__methods__"] = {each for each in methods if not _is_special(each)}
    own: list[type] = [each for each in own_bases if isinstance(each, Mirror)]
    with contextlib.suppress(TypeError):
        errors = exception_bases(libraries)
        errors = [each for each in errors if not any(issubclass(base, each) for base in own)]
        return Mirror(name, (*(own or [Handle]), *errors), members)
    return Mirror(name, (Handle,), members)


def new_handle(kind: Any, number: int) -> Any:
    handle = kind.__new__(kind)
    wire.ObjectNumber.__init__(handle, number, kind.__name__)
    return handle


def as_generator(handle: Any) -> Any:
    sent = None
    with contextlib.suppress(StopIteration):
        while True:
            sent = yield next(handle) if sent is None else handle.send(sent)


def members_to_send(members: dict[str, Any]) -> tuple[dict[str, Any], dict[str, str]]:
    """The body of a class that a test derives: its members, and the kind of each method."""
    values, kinds = {}, {}
    for name, member in members.items():
        if isinstance(member, FunctionType | property | classmethod | staticmethod):
            kinds[name] = type(member).__name__
            values[name] = getattr(member, "fget", None) or getattr(member, "__func__", member)
        elif not _is_special(name):
            values[name] = member
    return values, kinds


def plain(value: Any) -> Any:
    """A handle's value as plain data, if it has one. Anything else is returned as it is."""
    return value.__plain__() if isinstance(value, Handle) else value


def is_instance(value: Any, kinds: Any) -> bool:
    """As `isinstance`, but a handle also counts as the library classes of its object."""
    return isinstance(value, kinds) or (
        isinstance(value, Handle) and is_subclass(type(value), kinds)
    )


def is_subclass(kind: Any, kinds: Any) -> bool:
    libraries = getattr(kind, "__libraries__", ()) if isinstance(kind, Mirror) else ()
    known = (library_class(str(module), str(name)) for module, name in libraries)
    return issubclass(kind, kinds) or any(each and issubclass(each, kinds) for each in known)


class _Inherited:
    """`super()` in a class that a test derives from the solution's."""

    def __init__(self, kind: Any, target: Any) -> None:
        self._owners = kind, target

    def __getattribute__(self, name: str) -> Any:
        kind, target = object.__getattribute__(self, "_owners")
        request = partial(session_of(kind).request, "inherited", name, name)
        return lambda *args, **kwargs: request((kind, target, name, *args), kwargs)


def _super(*args: Any) -> Any:
    if not args:
        caller = sys._getframe(1)
        args = caller.f_locals["__class__"], caller.f_locals[caller.f_code.co_varnames[0]]
    return _Inherited(*args) if isinstance(args[0], Mirror) else super(*args)


def _vars(*args: Any) -> Any:
    if args and isinstance(args[0], Handle | Mirror):
        return session_of(args[0]).use("get", args[0], "__dict__")
    return vars(*args) if args else sys._getframe(1).f_locals


# For an existing test file, which does not know that it holds handles.
BUILT_INS = {"isinstance": is_instance, "issubclass": is_subclass, "super": _super, "vars": _vars}
