"""The runner's half of follow-through: the reference answers for a function that failed."""

import contextlib
import copy
import inspect
from collections.abc import Iterator
from types import ModuleType
from typing import Any, Protocol

import numpy as np

from grader.sandbox import in_place, wire
from grader.sandbox.loader import Program
from grader.sandbox.replacement import Replacement

TRIAL_CALLS = 20  # of the student's own function, to learn how it answers
MAX_REMEMBERED_ANSWERS = 10_000
MAX_REMEMBERED_BYTES = 4096  # of one call and its answer
_COLLECTIONS = (list, tuple, set, frozenset)

Arguments = tuple[tuple[Any, ...], dict[str, Any]]


class Asker(Protocol):
    calling: str  # the function that the judge is calling now
    is_learning: bool  # whether a student's own function is being tried, to see how it answers

    def ask_reference(self, question: bytes, functions: list[wire.Function]) -> bytes: ...


class StandIn:
    """The student's own function still answers the judge, and whatever the reference cannot."""

    def __init__(self, program: Program, name: str, may_hang: bool, runner: Asker) -> None:
        self._name, self._may_hang, self._runner = name, may_hang, runner
        self._answers: dict[bytes, bytes] = {}
        self._trials = 0 if may_hang else TRIAL_CALLS
        self._style = AnswerStyle()
        self._has_own_attributes = False

        def method(target: Any, /, *args: Any, **kwargs: Any) -> Any:
            return self._answer_for_method(target, args, kwargs)

        self._function = Replacement(program, name, method if "." in name else self._answer)

    def undo(self) -> None:
        self._function.undo()

    def _answer(self, /, *args: Any, **kwargs: Any) -> Any:
        runner = self._runner
        if runner.calling != self._name and (self._may_hang or not runner.is_learning):
            for spelling in _spellings(self._function.own, args, kwargs):
                functions: list[wire.Function] = []
                if body := self._ask(*spelling, functions):
                    if self._trials and not functions and not runner.is_learning:
                        with self._trial():
                            self._style.learn(self._function, args, kwargs)
                    return self._style.deliver(wire.decode(body), args)
        return self._function.call_own(args, kwargs)

    def _answer_for_method(self, target: Any, args: Any, kwargs: dict[str, Any]) -> Any:
        """Also the judge's own calls: a test of `predict` has to call `fit`."""
        for (_, *rest), named in _spellings(self._function.own, (target, *args), kwargs):
            functions: list[wire.Function] = []
            if body := self._ask((getattr(target, "__dict__", None), *rest), named, functions):
                answer, is_itself, changed, known = wire.decode(body)
                if not functions and not self._runner.is_learning:
                    self._set_own_attributes(target, args, kwargs, {*changed, *known})
                attributes = vars(target)
                for key, value in changed.items():
                    old = attributes.get(key)
                    attributes[key] = in_place.update(old, conform(value, old))
                return target if is_itself else answer
        return self._function.call_own((target, *args), kwargs)

    def _set_own_attributes(
        self, target: Any, args: Any, kwargs: dict[str, Any], known: set[str]
    ) -> None:
        """Those that the reference does not know. The student's other methods may need them."""
        if not (self._trials or self._has_own_attributes):
            return
        attributes, twin = vars(target), None
        with self._trial():
            twin, args, kwargs = copy.deepcopy((target, args, kwargs))
            self._function.call_own((twin, *args), kwargs)
        for key, value in getattr(twin, "__dict__", {}).items():
            with contextlib.suppress(wire.WireError):  # the reference is sent all attributes
                if key not in known and wire.encode(value) != wire.encode(attributes.get(key)):
                    attributes[key], self._has_own_attributes = value, True

    @contextlib.contextmanager
    def _trial(self) -> Iterator[None]:
        self._trials, self._runner.is_learning = max(0, self._trials - 1), True
        with contextlib.suppress(Exception):
            yield
        self._runner.is_learning = False

    def _ask(self, args: Any, kwargs: dict[str, Any], functions: list[wire.Function]) -> bytes:
        """The reference's answer, or nothing if it has none."""
        try:
            call = [wire.encode(args, functions), wire.encode(kwargs, functions)]
        except wire.WireError:
            return b""
        question = wire.encode([self._name, *call, len(functions)])
        if (body := self._answers.get(question)) is None:
            body = self._runner.ask_reference(question, functions)
            has_room = len(self._answers) < MAX_REMEMBERED_ANSWERS
            is_pure = not functions and "." not in self._name
            if body and has_room and is_pure and len(question + body) < MAX_REMEMBERED_BYTES:
                self._answers[question] = body
        return body


def _spellings(own: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Iterator[Arguments]:
    """The call as it was made, and then without what the reference may not know.

    That is the student's own names for the parameters, and last arguments that repeat a default.
    """
    yield args, kwargs
    try:
        signature = inspect.signature(own)
        bound = signature.bind(*args, **kwargs)
    except (TypeError, ValueError):
        return
    for name, value in reversed(list(bound.arguments.items())):
        if value is not signature.parameters[name].default:
            break
        del bound.arguments[name]
    if (len(bound.args), len(bound.kwargs)) != (len(args), len(kwargs)):
        yield bound.args, bound.kwargs


def function_named(module: ModuleType, name: str) -> Any:
    """For `Class.method`, a function of an object's attributes and the method's arguments.

    It returns the answer, whether that was the object itself, the attributes that changed, and
    the names of those that the class uses.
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
        methods = [
            f for kind in found.__mro__ for f in vars(kind).values() if inspect.isfunction(f)
        ]
        known = [key for key in attributes if any(key in f.__code__.co_names for f in methods)]
        return None if answer is target else answer, answer is target, changed, known

    return on_attributes


class AnswerStyle:
    """The kinds of container that a student's function answers in, which its callers rely on."""

    def __init__(self) -> None:
        self.example: Any = None
        self._size = 0
        self._in_place: int | None = None  # the argument that it changes and returns

    def learn(self, function: Replacement, args: Any, kwargs: dict[str, Any]) -> None:
        """Keeps the fullest of its first answers, since an empty list shows little."""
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
