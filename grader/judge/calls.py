"""Calls to a solution, as data, and the trusted way of making them: in this process."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any, NamedTuple, Protocol

from grader.core.messages import Text
from grader.core.results import Verdict
from grader.sandbox import wire
from grader.sandbox.call_errors import class_names
from grader.sandbox.loader import describe


class Request(NamedTuple):
    arguments: bytes
    keywords: bytes
    functions: list[wire.Function]

    @classmethod
    def of(cls, args: Sequence[Any], kwargs: dict[str, Any] | None = None) -> "Request":
        functions: list[wire.Function] = []
        arguments = wire.encode(tuple(args), functions)
        return cls(arguments, wire.encode(kwargs, functions) if kwargs else b"", functions)

    def unpack(self, function_at: Any = None) -> tuple[Any, dict[str, Any]]:
        function_at = function_at or self.functions.__getitem__
        keywords = wire.decode(self.keywords, function_at) if self.keywords else {}
        return wire.decode(self.arguments, function_at), keywords


class Raised(NamedTuple):
    verdict: Verdict
    type: str
    message: Text
    frames: Sequence[tuple[str, int, str]] = ()  # module, line, function
    bases: Sequence[str] = ()  # the built-in classes that the exception derives from
    error: BaseException | None = None  # only for a call in this process


@dataclass(slots=True, eq=False)
class Call:
    name: str
    request: Request
    data: bytes = b""  # the encoded answer
    raised: Raised | None = None
    objection: AssertionError | None = None  # from a function that the test passed in
    printed: str = ""
    value: Any = field(default=None, repr=False)  # the copy that the test was given

    def call_back(self, index: int, args: list[Any], kwargs: dict[str, Any]) -> bytes:
        """Runs one of the test's functions for the solution. Raises ValueError if it will not."""
        functions = self.request.functions
        try:
            return wire.encode(functions[index](*args, **kwargs), functions)
        except Exception as error:
            if isinstance(error, AssertionError):
                self.objection = self.objection or error
            name = getattr(functions[index], "__name__", "a function that you were given")
            raise ValueError(f"{name} refused its arguments. {describe(error)}") from None


class Solution(Protocol):
    def make(self, calls: list[Call]) -> None:
        """Fills in the outcome of each call, all of them to one function."""


class LocalSolution:
    """The reference or a mistake. Values still go through the wire, so it acts as a runner does."""

    def __init__(self, module: ModuleType) -> None:
        self.module = module

    def make(self, calls: list[Call]) -> None:
        for call in calls:
            self._make(call)

    def _make(self, call: Call) -> None:
        def function_at(index: int) -> wire.Function:
            def ask(*args: object, **kwargs: object) -> Any:
                copies = wire.decode(wire.encode([list(args), kwargs]))
                return wire.decode(call.call_back(index, *copies), function_at)

            return ask

        args, kwargs = call.request.unpack(function_at)
        try:
            call.data = wire.encode(getattr(self.module, call.name)(*args, **kwargs))
        except Exception as error:
            name, *bases = class_names(error)
            call.raised = Raised("error", name, describe(error), (), bases, error)
