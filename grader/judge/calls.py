"""Calls to a solution, as data, and the trusted way of making them: in this process."""

import builtins
from collections.abc import Sequence
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any, NamedTuple, Protocol

from grader.core.messages import Text
from grader.core.results import Verdict
from grader.sandbox import objects, wire
from grader.sandbox.call_errors import class_names, details
from grader.sandbox.forbidden import call_as_own
from grader.sandbox.reasons import describe
from grader.sandbox.stand_ins import function_named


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
    details: bytes = b""  # its library classes, arguments and text
    handle: bytes = b""  # the exception as an object, if its class is the solution's own


class Refused(Exception):
    """One of the test's functions raised. The solution gets this built-in exception instead."""

    def __init__(self, name: str, args: Sequence[Any]) -> None:
        super().__init__(name, list(args))

    @classmethod
    def like(cls, error: BaseException) -> "Refused":
        name = class_names(error)[1]
        try:
            getattr(builtins, name)(*wire.decode(wire.encode(error.args)))
        except Exception:
            return cls("ValueError", [describe(error)])
        return cls(name, error.args)


class Link(Protocol):
    """How the values of a test that uses objects cross."""

    history: list["Call"]
    last_raised: Exception | None  # by a function of the test's

    @property
    def keeps_exceptions(self) -> bool: ...

    def encode(self, value: Any) -> bytes: ...

    def decode(self, data: bytes) -> Any: ...


@dataclass(slots=True, eq=False)
class Call:
    name: str
    request: Request
    data: bytes = b""  # the encoded answer
    raised: Raised | None = None
    objection: AssertionError | None = None  # from a function that the test passed in
    printed: str = ""
    value: Any = field(default=None, repr=False)  # the copy that the test was given

    # The rest is for a test that uses objects, effects or the console.
    action: str = ""  # one of ObjectTable's
    flags: int = 0
    link: Link | None = field(default=None, repr=False)
    changed: bytes = b""
    typed: str = ""  # its standard input

    def call_back(self, index: int, given: bytes) -> bytes:
        """Runs one of the test's functions for the solution. Raises Refused if that fails."""
        functions, link = self.request.functions, self.link
        try:
            args, kwargs = link.decode(given) if link else wire.decode(given, None, no_objects)
            answer = functions[index](*args, **kwargs)
            return link.encode(answer) if link else wire.encode(answer, functions)
        except Exception as error:
            if isinstance(error, AssertionError):
                self.objection = self.objection or error
            if link and (link.keeps_exceptions or hasattr(functions[index], "lent_object")):
                link.last_raised = error
                raise Refused.like(error) from None
            name = getattr(functions[index], "__name__", "a function that you were given")
            text = f"{name} refused its arguments. {describe(error)}"
            raise Refused("ValueError", [text]) from None


def no_objects(_code: int, _fields: list[Any]) -> None:
    raise ValueError("an object where only plain data may be")


class Solution(Protocol):
    def make(self, calls: list[Call]) -> None:
        """Fills in the outcome of each call, all of them to one function."""


class LocalSolution:
    """The reference or a mistake. Values still go through the wire, so it acts as a runner does."""

    def __init__(self, module: ModuleType) -> None:
        self.module = module
        self._objects = objects.ObjectTable(self._callback)
        self._running: list[Call] = []

    def make(self, calls: list[Call]) -> None:
        for call in calls:
            self._make(call)

    def _callback(self, index: int) -> wire.Function:
        def ask(*args: object, **kwargs: object) -> Any:
            call, table, given = self._running[-1], self._objects, [list(args), kwargs]
            question = table.encode_arguments(given) if call.action else wire.encode_answer(given)
            try:
                reply = call.call_back(index, question)
            except Refused as refusal:
                raise getattr(builtins, refusal.args[0])(*refusal.args[1]) from None
            return table.decode(reply) if call.action else wire.decode(reply, self._callback)

        return ask

    def _make(self, call: Call) -> None:
        if call.flags & objects.FIRST:
            self._objects = objects.ObjectTable(self._callback)
        table, request = self._objects, call.request
        self._running.append(call)
        try:
            if call.action:
                args = table.decode(request.arguments)
                kwargs = table.decode(request.keywords) if request.keywords else {}
                outcome = table.perform(self.module, call.action, args, kwargs, call.flags)
                call.data, call.changed = outcome
            else:
                args, kwargs = request.unpack(self._callback)
                function = function_named(self.module, call.name) or getattr(self.module, call.name)
                call.data = wire.encode_answer(call_as_own(function, args, kwargs))
        except (Exception, SystemExit) as error:
            name, *bases = class_names(error)
            handle = table.error_handle(error) if call.action else b""
            call.changed = table.changes_before(error)
            found = details(error), handle
            call.raised = Raised("error", name, describe(error), (), bases, error, *found)
        finally:
            self._running.pop()
