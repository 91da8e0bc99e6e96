"""One run of one test against one solution: the fixtures that it gets, and what went wrong."""

import contextlib
import hashlib
from collections import deque
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from grader.core.results import Verdict
from grader.judge.answer_key import AnswerKey, NotRecorded
from grader.judge.assertions import Mismatch
from grader.judge.calls import Call, Request, Solution
from grader.judge.compare import DEFAULT, Tolerance, difference
from grader.judge.drawn_cases import Cases, Encoded
from grader.judge.exceptions import SolutionRaised as SolutionRaised
from grader.judge.handles import Handle
from grader.judge.object_answers import reference_session
from grader.judge.session import Session, answer_of
from grader.sandbox import wire
from grader.sandbox.channel import RunnerLost

FIXTURES = frozenset({"solution", "reference", "draw", "rng"})


class FailedCase(NamedTuple):
    position: int  # how many calls the test had made
    call: Call | None
    error: BaseException
    sequence_size: int = 0  # of the calls in one case of `agrees_in`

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
        if self.call and self.call.link:
            return self.sequence_size or sum(map(_size, self.call.link.history))
        return _size(self.call) if self.call else 0


def _size(call: Call) -> int:
    return len(call.request.arguments)


class BatchFailed(AssertionError):
    def __init__(self, failures: list[FailedCase]) -> None:
        super().__init__()
        self.failures = failures


class Functions:
    """Stands in for a module."""

    def __init__(
        self, make: Callable[[str], Any], session: Callable[[], Session], fixtures: Any = None
    ) -> None:
        self.__make, self.__session__, self.__fixtures__ = make, session, fixtures

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self.__make(name)


class Fixtures:
    """`sources` are the names from which the reference gives this test objects."""

    def __init__(
        self,
        label: str,
        callee: Solution,
        key: AnswerKey,
        *,
        hidden: bool,
        sources: Container[str] | None = None,
    ) -> None:
        self.label, self.callee, self.key, self.hidden = label, callee, key, hidden
        self.session = Session(self._make_one, sources)
        self._reference_session: Session | None = None
        self.calls_made = 0
        self._draws_made = self._scenarios_run = 0
        self._recent: deque[Call] = deque(maxlen=16)

    @property
    def solution(self) -> Functions:
        def member(name: str) -> Any:
            __tracebackhide__ = True
            if name == "agrees_in":
                return self.agrees_in
            return self.look_up(name) if name[0].isupper() else SolutionFunction(self, name)

        return Functions(member, lambda: self.session, self)

    def look_up(self, name: str) -> Any:
        """A class, a constant or a function of the solution's."""
        __tracebackhide__ = True
        value = self.session.request("lookup", name, f"{name} itself", (name,))
        if isinstance(value, Handle) and type(value).__name__ == "function":
            return SolutionFunction(self, name, value)
        return value

    @property
    def reference(self) -> Functions:
        def call(name: str, /, *args: Any, **kwargs: Any) -> Any:
            if not self._reference_session or not self._reference_session.flags:
                # The recording holds a plain answer, unless an object goes in or comes out.
                with contextlib.suppress(
                    wire.NotPlain, *(() if self.key.reference else [NotRecorded])
                ):
                    return wire.decode(self.key.answer(name, Request.of(args, kwargs)))
            return session().request("call", name, name, (name, *args), kwargs)

        def member(name: str) -> Any:
            if name[0].isupper():
                return session().request("lookup", name, name, (name,))
            return partial(call, name)

        def session() -> Session:
            self._reference_session = self._reference_session or reference_session(self.key)
            return self._reference_session

        return Functions(member, session)

    @contextlib.contextmanager
    def _apart(self) -> Iterator[None]:
        """For work that a kit skips, and so must not count among the reference's calls."""
        outer, self._reference_session = self._reference_session, None
        try:
            yield
        finally:
            self._reference_session = outer

    @cached_property
    def rng(self) -> np.random.Generator:
        return self.key.stream(f"{self.label}/rng", hidden=self.hidden)

    def draw(self, make: Callable[..., Any], count: int, /, **options: Any) -> Cases:
        self._draws_made += 1
        label = f"{self.label}/{self._draws_made}/{count}/{_fingerprint(options)}"
        with self._apart():
            drawn = self.key.draw(label, partial(make, **options), count, hidden=self.hidden)
        return Cases(map(Encoded, drawn))

    def make(self, calls: list[Call]) -> None:
        if calls:
            self.callee.make(calls)
        self.calls_made += len(calls)
        self._recent.extend(calls)

    def _make_one(self, call: Call, is_shown: bool) -> None:
        if is_shown:
            self.make([call])
        else:
            self.callee.make([call])

    def agrees_in(
        self,
        scenario: Callable[..., Any],
        cases: Iterable[Any],
        rel: float = DEFAULT.rel,
        abs: float = DEFAULT.abs,
    ) -> None:
        """Compares `scenario(solution, *case)` with `scenario(reference, *case)` for each case."""
        tolerance, batch, failures = Tolerance(rel, abs), Cases(cases), []
        self._scenarios_run += 1
        name = f"{self.label}/scenario {self._scenarios_run}"
        for index, request in enumerate(batch.requests()):
            with self._apart():
                run = partial(scenario, self.reference, *request.unpack()[0])
                expected = wire.decode(self.key.remembered(name, request.arguments, run))
            start = len(self.session.history)
            try:
                actual = scenario(self.solution, *request.unpack()[0])
                if found := difference(actual, expected, tolerance):
                    raise Mismatch("", actual, "==", expected, tolerance, found)
            except NotRecorded:
                raise
            except Exception as error:
                size = sum(map(_size, self.session.history[start:]))
                # Solutions make different numbers of calls, so a case is known by its index.
                position = -1000 * self._scenarios_run - index
                failures.append(
                    self.failures(error)[0]._replace(position=position, sequence_size=size)
                )
        if failures:
            raise BatchFailed(failures)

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


class SolutionFunction:
    def __init__(self, fixtures: Fixtures, name: str, handle: Any = None) -> None:
        self._fixtures, self.__name__, self.__handle__ = fixtures, name, handle

    @property
    def __doc__(self) -> Any:  # type: ignore[override]
        return None if self.__handle__ is None else self.__getattr__("__doc__")

    def __getattr__(self, name: str) -> Any:
        if self.__handle__ is None or (name.startswith("_") and name != "__doc__"):
            raise AttributeError(name)
        return self._fixtures.session.attribute(self.__handle__, name)

    @property
    def _is_plain(self) -> bool:
        session = self._fixtures.session
        return not (session.flags or session.has_begun or session.may_give_objects(self.__name__))

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        __tracebackhide__ = True
        name = self.__name__
        if self._is_plain:
            try:
                call = Call(name, Request.of(args, kwargs))
            except wire.NotPlain:  # one of the test's own objects
                pass
            else:
                self._fixtures.make([call])
                return answer_of(call)
        return self._fixtures.session.request("call", name, name, (name, *args), kwargs)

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
            actual, expected = answer_of(call), wire.decode(wanted)
            if view:
                actual, expected = view(actual), view(expected)
            if found := difference(actual, expected, tolerance):
                raise Mismatch("", actual, "==", expected, tolerance, found)

        self._batch(Cases(cases), judge)

    def satisfies(self, cases: Iterable[Any], check: Callable[..., object]) -> None:
        batch = Cases(cases)

        def judge(call: Call, index: int) -> None:
            # A check that returns False has surely meant to fail.
            verdict = check(answer_of(call), *batch[index])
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
