"""One test's dealings with one solution: its calls, and the objects that they made."""

import contextlib
import threading
from collections import deque
from collections.abc import Callable, Container, Iterator
from contextlib import AbstractContextManager
from functools import partial
from typing import Any, TypeGuard

from grader.core.messages import message
from grader.judge import equality, exceptions, handles, lending
from grader.judge.assertions import Mismatch
from grader.judge.calls import Call, Request, no_objects
from grader.judge.crossing import CHANGED, Crossing
from grader.judge.handles import Handle, Mirror
from grader.sandbox import in_place, wire
from grader.sandbox.channel import RunnerLost, garbled
from grader.sandbox.objects import EXACT, FIRST, OBJECTS, PASSED_ON

MAX_STEPS = 20_000  # of one iterator


def answer_of(call: Call) -> Any:
    """The outcome of a call that involves no object."""
    __tracebackhide__ = True
    if call.objection:
        raise call.objection
    if call.raised:
        raise exceptions.rebuilt(call.raised)
    try:
        call.value = wire.decode(call.data, None, no_objects)
    except wire.WireError:
        raise garbled() from None
    return call.value


class Session(Crossing):
    def __init__(self, make: Callable[[Call, bool], None], sources: Container[str] | None) -> None:
        super().__init__(sources)
        self._make = make
        self.history: list[Call] = []
        self.constructions: deque[tuple[Any, Any, Any]] = deque(maxlen=4)
        self.last_raised: Exception | None = None
        self.typed = ""  # the standard input of the calls being made
        self.is_open = True
        self.has_begun = self.is_calling = False
        self.lost: RunnerLost | None = None  # kept, since a test might catch it
        self.on_answer: Callable[[Any], None] = lambda _answer: None
        self.during_call: Callable[[], AbstractContextManager[None]] = contextlib.nullcontext
        self._turn = threading.RLock()  # the threads of a test take turns
        self._is_recording = True
        self._read: list[tuple[Any, str, Any, bytes]] = []  # attributes that the test may change
        self._originals: list[tuple[list[Any], bytes]] = []

    @property
    def keeps_exceptions(self) -> bool:
        return bool(self.flags & EXACT)

    @contextlib.contextmanager
    def unrecorded(self) -> Iterator[None]:
        """For our own questions, which a failure neither shows nor blames."""
        with self._turn:
            before, self._is_recording = self._is_recording, False
            try:
                yield
            finally:
                self._is_recording = before

    def close(self) -> None:
        """Undoes changes to arguments: the next student may be given the same ones."""
        for values, original in reversed(self._originals):
            for value, copy in zip(values, self._own_copy(original), strict=True):
                in_place.update(value, copy)
        self._originals.clear()
        self.is_open = False

    # Calls.

    def request(
        self, action: str, name: str, source: str, args: Any, kwargs: dict[str, Any] | None = None
    ) -> Any:
        """`name` is for the student to read. `source` is the same for every right solution."""
        __tracebackhide__ = True
        with self._turn:
            return self._request(action, name, source, args, kwargs)

    def _request(self, action: str, name: str, source: str, args: Any, kwargs: Any) -> Any:
        __tracebackhide__ = True
        if not self.is_open:
            raise RuntimeError("An object of the solution's lasts only as long as its test.")
        if self.lost:
            raise self.lost
        if self._read:
            self._send_changed_attributes()
        flags = self.flags | (0 if self.has_begun else FIRST)
        flags |= OBJECTS if not source or self.may_give_objects(source) else 0
        self.has_begun = True
        keywords = self.encode(kwargs) if kwargs else b""
        request = Request(self.encode(tuple(args)), keywords, self._functions)
        call = Call(name, request, action=action, flags=flags, link=self, typed=self.typed)
        if self._is_recording:
            self.history.append(call)
        outer, self.is_calling = self.is_calling, True
        try:
            with self.during_call():
                self._make(call, self._is_recording)
            return self._outcome(call, source, [*args, *(kwargs or {}).values()])
        except RunnerLost as lost:
            self.lost = self.lost or lost
            raise
        finally:
            self.is_calling = outer

    def _ask(self, action: str, name: str, *args: Any) -> Any:
        with self.unrecorded():
            return self.request(action, name, "", args)

    def _outcome(self, call: Call, source: str, values: list[Any]) -> Any:
        __tracebackhide__ = True
        if call.objection:
            raise call.objection
        returned = self._apply_changes(call, values) if call.changed else None
        if raised := call.raised:
            is_passed_on = raised.handle == PASSED_ON
            if is_passed_on and self._is_the_tests_own(self.last_raised):
                raise self.last_raised
            own = self.decode(raised.handle, "") if raised.handle and not is_passed_on else None
            ends = source in ("__next__", "send")
            raise exceptions.rebuilt(raised, own, exact=self.keeps_exceptions, ends=ends)
        call.value = self.decode(call.data, source) if returned is None else values[returned]
        if self._is_recording and call.action != "lookup":
            self.on_answer(call.value)
        if self.flags & EXACT and isinstance(call.value, Handle):
            return self._as_generator(call.value)
        return call.value

    def _is_the_tests_own(self, error: object) -> TypeGuard[Exception]:
        """Whether an existing test file defines its class, which the solution does not have."""
        is_ordinary = isinstance(error, Exception) and not isinstance(error, StopIteration | Handle)
        return self.keeps_exceptions and is_ordinary and lending.can_be_lent(error)

    def _as_generator(self, handle: Any) -> Any:
        """A test may ask `inspect.isgenerator`, which only a real one satisfies."""
        if type(handle).__name__ != "generator" or "__sealed__" in vars(handle):
            return handle
        generator = handles.as_generator(handle)
        self._generators[id(generator)] = generator, handle
        return generator

    def _apply_changes(self, call: Call, values: list[Any]) -> int | None:
        """Gives the place of the argument that the call returned, if it returned one."""
        match self.decode(call.changed):
            case [bytes(after), int() | None as place] if (place or 0) in range(len(values)):
                copies = self.decode(after, CHANGED) if after else [None] * len(values)
                if type(copies) is not list or len(copies) != len(values):
                    raise garbled()
                pairs = zip(values, copies, strict=True)
                changed = [(value, copy) for value, copy in pairs if copy is not None]
                if not self.flags & EXACT:
                    mine = [value for value, _ in changed]
                    self._originals.append((mine, self.encode(mine)))
                for value, copy in changed:
                    in_place.update(value, copy)
                return place
        raise garbled()

    def _send_changed_attributes(self) -> None:
        """So that `agent.q[0] = 1.0` reaches the object, and not only our copy."""
        read, self._read = self._read, []
        for owner, name, value, before in read:
            if self.encode(value) != before:
                self.request("update", name, "", (owner, name, value))

    # What handles ask for.

    def use(self, action: str, target: Any, /, *args: Any, **kwargs: Any) -> Any:
        __tracebackhide__ = True
        _require_unsealed(target)
        member = "__call__" if action == "invoke" else args[0]
        name = f"{_class_name(target)}.{member}"
        return self.request(action, name, member, (target, *args), kwargs)

    def attribute(self, owner: Any, name: str) -> Any:
        __tracebackhide__ = True
        if not self.is_open:
            raise AttributeError(name)
        if isinstance(owner, Mirror) and name in vars(owner).get("__methods__", ()):
            return partial(self.use, "method", owner, name)
        value = self.use("get", owner, name)
        if in_place.is_mutable(value):
            self._read.append((owner, name, value, self.encode(value)))
        return value

    def construct(self, kind: Any, args: Any, kwargs: dict[str, Any]) -> Any:
        __tracebackhide__ = True
        made = self.request("invoke", kind.__name__, "", (kind, *args), kwargs)
        if not isinstance(made, Handle | Mirror):
            raise garbled()
        if isinstance(made, Handle) and self._is_recording:
            vars(made)["__made_by__"] = kind, args, kwargs
            self.constructions.appendleft((kind, args, kwargs))
        return made

    def apply(self, operator: str, *operands: Any) -> Any:
        __tracebackhide__ = True
        owners = [each for each in operands if isinstance(each, Handle | Mirror)]
        for owner in owners if operator not in ("getitem", "setitem", "contains") else owners[:1]:
            _require_unsealed(owner)
        member = f"__{operator}__"
        if operator == "next":
            state = vars(owners[0])
            state["__steps__"] = state.get("__steps__", 0) + 1
            if state["__steps__"] > MAX_STEPS:
                raise Mismatch(message("endless_iteration", count=MAX_STEPS))
        source = "" if operator in ("iter", "reversed") else member
        name = f"{_class_name(owners[0])}.{member}"
        return self.request("apply", name, source, (operator, *operands))

    def leave(self, handle: Any, kind: Any, error: Any) -> bool:
        """The end of a `with`. It cannot swallow the test's own failure, or the end of a runner."""
        if isinstance(error, RunnerLost):
            return False
        is_own = isinstance(error, Handle) or self._is_the_tests_own(error)
        if error is not None and not is_own:
            kind = next(each for each in kind.__mro__ if each.__module__ == "builtins")
        is_sent = is_own or (self.flags & EXACT and type(error) is kind)
        crossing = (kind, error, None) if is_sent else (None if error is None else "error",) * 3
        is_handled = self.use("method", handle, "__exit__", *crossing) is True
        return is_handled and not isinstance(error, AssertionError) and isinstance(error, Exception)

    def derive(self, kind: Any, members: dict[str, Any]) -> None:
        bases = [base for base in kind.__bases__ if isinstance(base, Mirror)]
        made = self._ask(
            "subclass", kind.__name__, kind.__name__, bases, *handles.members_to_send(members)
        )
        number = vars(made)["__class_number__"]
        type.__setattr__(kind, "__class_number__", number)
        self._classes[number] = kind

    def plain(self, handle: Any) -> Any:
        if not self.is_open:
            return handle
        with self.unrecorded():
            found = self.request("plain", type(handle).__name__, "__plain__", (handle,))
        return found[0] if type(found) is list and found else handle

    def hash_of(self, handle: Any) -> int:
        state = vars(handle)
        if "__hash__" not in state:
            is_sealed = "__sealed__" in state or not self.is_open
            value = self.plain(handle)
            if isinstance(value, int | float | str | tuple) and value is not handle:
                state["__hash__"] = hash(value)
            else:
                found = None if is_sealed else self._ask("apply", "hash", "hash", handle)
                state["__hash__"] = found if type(found) is int else state["__number__"]
        return int(state["__hash__"])

    def are_equal(self, handle: Any, other: Any) -> bool:
        if not isinstance(other, Handle):
            value = handle if other is None else self.plain(handle)
            return value is not handle and (value == other) is True
        if handles.session_of(other) is not self:  # one of them is the reference's
            mine, theirs = self.plain(handle), handles.plain(other)
            return mine is not handle and theirs is not other and (mine == theirs) is True
        if vars(handle)["__number__"] == vars(other)["__number__"]:
            return True
        if not self.is_open or "__sealed__" in vars(handle) | vars(other):
            return False
        return equality.are_equal(self, handle, other)


def _class_name(target: Any) -> str:
    return str((target if isinstance(target, type) else type(target)).__name__)


def _require_unsealed(target: Any) -> None:
    if "__sealed__" in vars(target):
        raise Mismatch(message("object_for_data", type=type(target).__name__))
