"""One run of one test against one solution: the fixtures that it gets, and what went wrong."""

import builtins
import contextlib
import hashlib
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from grader.core.messages import wording
from grader.core.results import Verdict
from grader.judge.answer_key import AnswerKey, NotRecorded
from grader.judge.assertions import Mismatch
from grader.judge.calls import Call, Request, Solution
from grader.judge.compare import DEFAULT, Tolerance, difference
from grader.judge.drawn_cases import Cases, Encoded
from grader.sandbox import wire
from grader.sandbox.channel import RunnerLost, garbled

FIXTURES = frozenset({"solution", "reference", "draw", "rng"})


class SolutionRaised(Exception):
    """Also an instance of the built-in classes of the student's exception, for `pytest.raises`."""


@lru_cache(maxsize=256)
def _solution_raised(names: tuple[str, ...]) -> type[Exception]:
    known = (getattr(builtins, name, None) for name in names)
    bases = [each for each in known if isinstance(each, type) and issubclass(each, Exception)]
    for start in range(len(bases)):
        # Some classes cannot be combined, and some need particular arguments.
        with contextlib.suppress(TypeError):
            kind = type("SolutionRaised", (SolutionRaised, *bases[start:]), {})
            kind("")
            return kind
    return SolutionRaised


class FailedCase(NamedTuple):
    position: int  # how many calls the test had made
    call: Call | None
    error: BaseException

    @property
    def verdict(self) -> Verdict:
        if isinstance(self.error, RunnerLost):
            return self.error.verdict
        if isinstance(self.error, SolutionRaised) and self.call and self.call.raised:
            return self.call.raised.verdict
        return "wrong"

    @property
    def frames(self) -> Sequence[tuple[str, int, str]]:
        """The student's own lines that were running: module, line and function, innermost last."""
        if isinstance(self.error, RunnerLost):
            return self.error.frames
        raised = self.call.raised if self.call and isinstance(self.error, SolutionRaised) else None
        return raised.frames if raised else ()

    @property
    def size(self) -> int:
        return len(self.call.request.arguments) if self.call else 0


class BatchFailed(AssertionError):
    def __init__(self, failures: list[FailedCase]) -> None:
        super().__init__()
        self.failures = failures


class Functions:
    """Stands in for a module."""

    def __init__(self, make: Callable[[str], Any]) -> None:
        self.__make = make

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self.__make(name)


class Fixtures:
    def __init__(self, label: str, callee: Solution, key: AnswerKey, *, hidden: bool) -> None:
        self.label, self.callee, self.key, self.hidden = label, callee, key, hidden
        self.calls_made = 0
        self._draws_made = 0
        self._recent: deque[Call] = deque(maxlen=16)

    @property
    def solution(self) -> Functions:
        return Functions(lambda name: SolutionFunction(self, name))

    @property
    def reference(self) -> Functions:
        def function(name: str) -> wire.Function:
            return lambda *args, **kw: wire.decode(self.key.answer(name, Request.of(args, kw)))

        return Functions(function)

    @cached_property
    def rng(self) -> np.random.Generator:
        return self.key.stream(f"{self.label}/rng", hidden=self.hidden)

    def draw(self, make: Callable[..., Any], count: int, /, **options: Any) -> Cases:
        self._draws_made += 1
        label = f"{self.label}/{self._draws_made}/{count}/{_fingerprint(options)}"
        drawn = self.key.draw(label, lambda rng: make(rng, **options), count, hidden=self.hidden)
        return Cases(map(Encoded, drawn))

    def make(self, calls: list[Call]) -> None:
        if calls:
            self.callee.make(calls)
        self.calls_made += len(calls)
        self._recent.extend(calls)

    def failures(self, error: BaseException) -> list[FailedCase]:
        """What an exception out of the test says, and which call is to blame."""
        if isinstance(error, BatchFailed):
            return error.failures
        blamed = self._recent[-1] if self._recent else None
        if isinstance(error, Mismatch):
            compared = (call for call in reversed(self._recent) if call.value is error.actual)
            blamed = next(compared, blamed)
        return [FailedCase(self.calls_made, blamed, error)]


def _fingerprint(options: dict[str, Any]) -> str:
    """Options may hold a student's answer, and then the draw is theirs alone."""
    plain = {name: v for name, v in options.items() if not (callable(v) or type(v) is Functions)}
    try:
        return hashlib.sha256(wire.encode(plain, [])).hexdigest()[:16] if plain else ""
    except wire.WireError:
        return ""


def _value(call: Call) -> Any:
    __tracebackhide__ = True
    if call.objection:
        raise call.objection
    if raised := call.raised:
        kind = _solution_raised(tuple(raised.bases) if raised.verdict == "error" else ())
        raise kind(wording(raised.message)) from raised.error
    try:
        call.value = wire.decode(call.data)
    except wire.WireError:
        raise garbled() from None
    return call.value


class SolutionFunction:
    def __init__(self, fixtures: Fixtures, name: str) -> None:
        self._fixtures, self.__name__ = fixtures, name

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        __tracebackhide__ = True
        call = Call(self.__name__, Request.of(args, kwargs))
        self._fixtures.make([call])
        return _value(call)

    def agrees_on(
        self,
        cases: Iterable[Any],
        view: Callable[[Any], Any] | None = None,
        rel: float = DEFAULT.rel,
        abs: float = DEFAULT.abs,
    ) -> None:
        tolerance = Tolerance(rel, abs)

        def judge(call: Call, _index: int) -> None:
            wanted = self._fixtures.key.answer(call.name, call.request)
            if call.data == wanted and not call.objection:
                return
            actual, expected = _value(call), wire.decode(wanted)
            if view:
                actual, expected = view(actual), view(expected)
            if found := difference(actual, expected, tolerance):
                raise Mismatch("", actual, "==", expected, tolerance, found)

        self._batch(Cases(cases), judge)

    def satisfies(self, cases: Iterable[Any], check: Callable[..., object]) -> None:
        batch = Cases(cases)

        def judge(call: Call, index: int) -> None:
            # A check that returns False has surely meant to fail.
            verdict = check(_value(call), *batch[index])
            if isinstance(verdict, bool | np.bool_) and not verdict:
                raise Mismatch()

        self._batch(batch, judge)

    def _batch(self, cases: Cases, judge: Callable[[Call, int], None]) -> None:
        before = self._fixtures.calls_made
        calls = [Call(self.__name__, request) for request in cases.requests()]
        self._fixtures.make(calls)
        failures = []
        for index, call in enumerate(calls):
            try:
                judge(call, index)
            except NotRecorded:
                raise
            except Exception as error:
                failures.append(FailedCase(before + index + 1, call, error))
        if failures:
            raise BatchFailed(failures)
