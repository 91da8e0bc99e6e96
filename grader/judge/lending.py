"""A test's own object, such as a mock, lent to the solution.

The solution chooses the attributes, so it gets only those that the test's code defined. Any other
could lead to the judge's frames and modules.
"""

import io
import sys
from collections.abc import Iterator
from types import ModuleType
from typing import Any

from grader.sandbox.library_values import is_from_a_library
from grader.sandbox.objects import BINARY

_SPECIAL = "call iter next len getitem setitem delitem contains enter exit bool str repr hash eq"
_SPECIAL_METHODS = [f"__{name}__" for name in [*_SPECIAL.split(), *BINARY, "lt", "le", "gt", "ge"]]
_STREAMS = (io.StringIO, io.BytesIO)


def _is_mock(target: Any) -> bool:
    mock = sys.modules.get("unittest.mock")
    return mock is not None and isinstance(target, mock.NonCallableMock)


def _is_the_tests(kind: type) -> bool:
    is_ours = kind.__module__.partition(".")[0] in ("grader", "pytest", "_pytest")
    return not (is_ours or is_from_a_library(kind))


def can_be_lent(target: Any) -> bool:
    if isinstance(target, type | ModuleType):
        return False
    is_bare = type(target) is object or isinstance(target, (*_STREAMS, Iterator))
    return is_bare or _is_mock(target) or _is_the_tests(type(target))


def special_methods(target: Any) -> list[str]:
    kinds = type(target).__mro__[:-1]
    # A mock would count a test of its truth as a call.
    return [n for n in _SPECIAL_METHODS if any(vars(kind).get(n) is not None for kind in kinds)]


def _is_open(target: Any, name: str) -> bool:
    if name.startswith("_"):
        return False
    if _is_mock(target):
        return name != "method_calls" and not hasattr(sys.modules["unittest.mock"].Mock, name)
    owners = [kind for kind in type(target).__mro__ if name in vars(kind)]
    if isinstance(target, _STREAMS):
        return True
    return _is_the_tests(owners[0] if owners else type(target))


class Loan:
    """Is called with what the solution does to the object."""

    def __init__(self, target: Any) -> None:
        self.lent_object = target

    def __call__(self, action: str, name: str, /, *args: Any, **kwargs: Any) -> Any:
        target = self.lent_object
        if action == "call" and name in special_methods(target):
            args = (*args[:2], None) if name == "__exit__" else args
            return getattr(target, name)(*args, **kwargs)
        if type(name) is not str or not _is_open(target, name):
            raise AttributeError(f"{type(target).__name__!r} object has no attribute {name!r}")
        return setattr(target, name, *args) if action == "set" else getattr(target, name)
