"""Running an instructor's own pytest or unittest file, unchanged, against the sandbox.

The file is run afresh for each test, since what it imports belongs to one student.
"""

import contextlib
import inspect
import unittest
import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from grader.judge import exact_assertions, patched_open
from grader.judge.calls import Call
from grader.judge.effects import console_of
from grader.judge.existing_imports import Imports
from grader.judge.fixtures import BatchFailed, Fixtures, Functions
from grader.sandbox.objects import EFFECTS, EXACT


class Listed(NamedTuple):
    name: str  # as pytest spells it: `TestStack::test_push`
    title: str
    is_skipped: bool


class ExistingTests:
    """The tests in `tests/<file>` beside `suite`. They import the student's code as `module`.

    `exports` is what `from module import *` gives, which is not the student's to choose.
    """

    def __init__(self, suite: str, file: str, module: str, exports: Sequence[str] = ()) -> None:
        self._path = Path(suite).parent / "tests" / file
        self._module, self._exports = module, exports
        sources = [path.read_bytes() for path in self._path.parent.glob("*.py")]
        self._may_use_numpy_testing = any(
            b"numpy" in each and b"testing" in each for each in sources
        )
        self._readable_names = patched_open.readable_names(sources, module)

    def run(self, solution: Functions, *names: str, may_be_empty: bool = False) -> None:
        """Fails unless all the named tests pass.

        An empty array passes any comparison that broadcasts, so it fails unless `may_be_empty`.
        """
        __tracebackhide__ = True
        fixtures: Fixtures = solution.__fixtures__
        session = fixtures.session
        # A hidden test that repeats a public one takes its verdict. A second run could differ.
        verdicts = vars(fixtures.callee).setdefault("existing_verdicts", {})
        key = self._path, names
        if fixtures.hidden and key in verdicts:
            failures, session.found_sources = verdicts.pop(key)
        else:
            verdicts.pop(key, None)
            if not may_be_empty:
                session.on_answer = exact_assertions.refuse_empty_array
            failures = []
            try:
                for name in names:
                    self._with_module(solution, partial(_run_test, name, session.history))
            except (Exception, SystemExit) as error:
                failures = fixtures.failures(error)
            if not fixtures.hidden:
                verdicts[key] = failures, session.found_sources
        if failures:
            raise BatchFailed(failures)

    def listed(self, solution: Functions) -> list[Listed]:
        return list(self._with_module(solution, lambda module: list(_listed(module))))

    def _with_module(self, solution: Functions, use: Callable[[ModuleType], Any]) -> Any:
        __tracebackhide__ = True
        fixtures: Fixtures = solution.__fixtures__
        fixtures.session.flags |= EXACT | EFFECTS
        imports = Imports(fixtures, self._path.parent, self._module, self._exports)
        guard = exact_assertions.without_broadcasting(self._may_use_numpy_testing)
        folder = contextlib.chdir(self._path.parents[1])
        with folder, console_of(solution), imports.in_force(), guard, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # such as pytest's, about a course's own marks
            if self._readable_names:
                imports.share_open(self._readable_names)
            return use(imports.test_module(self._path))


def _is_test_case(member: Any) -> bool:
    return isinstance(member, type) and issubclass(member, unittest.TestCase)


def _listed(module: ModuleType) -> Iterator[Listed]:
    for key, member in list(vars(module).items()):
        if _is_test_case(member):
            names = unittest.TestLoader().getTestCaseNames(member)
            for name in sorted(names, key=lambda each: _line(getattr(member, each))):
                method = getattr(member, name)
                is_skipped = _is_skipped(module, member, method)
                yield Listed(f"{key}::{name}", _title(name, method), is_skipped)
        elif key.startswith("test") and inspect.isfunction(member):
            yield Listed(key, _title(key, member), _is_skipped(module, member))
        elif key.startswith("Test") and type(member) is type and getattr(member, "__test__", True):
            found = inspect.getmembers(member, inspect.isroutine)
            for name, method in sorted(found, key=lambda pair: _line(pair[1])):
                if name.startswith("test"):
                    is_skipped = _is_skipped(module, member, method)
                    yield Listed(f"{key}::{name}", _title(name, method), is_skipped)


def _line(function: Any) -> int:
    return int(getattr(getattr(inspect.unwrap(function), "__code__", None), "co_firstlineno", 0))


def _title(name: str, function: Any) -> str:
    words = name.removeprefix("test").replace("_", " ").strip() or name
    return (inspect.getdoc(function) or f"{words[0].upper()}{words[1:]}.").splitlines()[0]


def _is_skipped(*owners: Any) -> bool:
    for owner in owners:
        marks = getattr(owner, "pytestmark", [])
        if has_skip_mark(marks if isinstance(marks, list) else [marks]) or any(
            getattr(owner, f"__unittest_{flag}__", False) for flag in ("skip", "expecting_failure")
        ):
            return True
    return False


def has_skip_mark(marks: Any) -> bool:
    return any(
        (mark.name in ("skip", "xfail") and mark.args[:1] != (False,))
        or (mark.name == "skipif" and any(mark.args[:1] or [mark.kwargs.get("condition")]))
        for mark in marks
    )


def _run_test(name: str, calls: list[Call], module: ModuleType) -> None:
    __tracebackhide__ = True
    owner, _, method = name.partition("::")
    if _is_test_case(kind := vars(module)[owner]):
        _run_test_case(module, kind, method, calls)
    else:
        from grader.judge.pytest_support import run_existing

        run_existing(module, name, has_skip_mark)


def _run_test_case(module: ModuleType, kind: Any, method: str, calls: list[Call]) -> None:
    """unittest's own runner would catch everything, even the end of a runner."""
    __tracebackhide__ = True
    getattr(module, "setUpModule", lambda: None)()
    kind.setUpClass()
    case = kind(method)
    exact_assertions.adapt(case, calls)
    try:
        case.setUp()
        try:
            getattr(case, method)()
        finally:
            case.tearDown()
    finally:
        case.doCleanups()
        kind.tearDownClass()
        kind.doClassCleanups()
        getattr(module, "tearDownModule", lambda: None)()
