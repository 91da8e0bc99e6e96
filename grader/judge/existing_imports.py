"""What an existing test file finds when it imports: the student's module, and its own helpers."""

import ast
import builtins
import contextlib
import random
import sys
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any

import numpy as np

from grader.core.text import decode_source
from grader.judge import assertions, exact_assertions, handles, patched_open
from grader.judge.exceptions import SolutionRaised
from grader.judge.fixtures import Fixtures, SolutionFunction
from grader.sandbox.objects import EXACT


class PatchRefused(Exception):
    """A test tried to replace something inside the student's module."""


class _StudentModule(ModuleType):
    def __init__(self, name: str, fixtures: Fixtures, exports: Sequence[str], lazy: bool) -> None:
        super().__init__(name)
        vars(self).update(__fixtures__=fixtures, __lazy__=lazy, __all__=list(exports))

    def __getattr__(self, name: str) -> Any:
        """One missing name in `from module import a, b` costs only the tests that use it."""
        __tracebackhide__ = True
        if name.startswith("__") and name not in ("__version__", "__author__"):
            raise AttributeError(name)
        fixtures: Fixtures = self.__fixtures__
        try:
            value = fixtures.look_up(name)
        except Exception as error:
            if not isinstance(error, SolutionRaised):
                raise
            if self.__lazy__:
                return _Missing(fixtures, name)
            missing = AttributeError(*error.args)
            vars(missing).update(vars(error))
            raise missing from None
        if isinstance(value, SolutionFunction | handles.Mirror):
            vars(self)[name] = value
        return value

    def __setattr__(self, name: str, value: Any) -> None:
        if name != "open":
            raise PatchRefused(f"it replaces {self.__name__}.{name}, inside the student's module")
        vars(self)[name] = value


class _Missing(SolutionFunction):
    # Any use of it fails as the import would have.

    def _fail(self, *_: object) -> Any:
        __tracebackhide__ = True
        return self._fixtures.look_up(self.__name__)

    __eq__ = __ne__ = __bool__ = _fail
    __hash__ = object.__hash__

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self._fail()


class Imports:
    def __init__(self, fixtures: Fixtures, folder: Path, name: str, exports: Sequence[str]) -> None:
        self._fixtures, self._folder, self._name = fixtures, folder, name
        self._student = _StudentModule(name, fixtures, exports, lazy=False)
        self._lazy_student = _StudentModule(name, fixtures, exports, lazy=True)
        self._helpers: dict[str, ModuleType] = {}
        self._built_ins = vars(builtins) | handles.BUILT_INS | {"__import__": self._import}
        for name in ("input", "print", "open"):  # a test may patch these
            self._built_ins[name] = partial(_built_in, name)

    @contextlib.contextmanager
    def in_force(self) -> Iterator[None]:
        """A seed that the test sets is set for the student's code too."""
        before, path = sys.modules.get(self._name), sys.path[:]
        interval, depth = sys.getswitchinterval(), sys.getrecursionlimit()
        seeds = {"random": random.seed, "numpy": np.random.seed}
        sys.modules[self._name] = self._student
        for library, module in (("random", random), ("numpy", np.random)):
            vars(module)["seed"] = partial(self._seed, library, seeds[library])
        try:
            yield
        finally:
            vars(random)["seed"], vars(np.random)["seed"] = seeds.values()
            sys.path[:] = path
            sys.setswitchinterval(interval)
            sys.setrecursionlimit(depth)
            for name in (self._name, *(each.__name__ for each in self._helpers.values())):
                sys.modules.pop(name, None)
            sys.modules.update({self._name: before} if before else {})

    def share_open(self, names: frozenset[str]) -> None:
        """From now on, the student's code reads these files through the test's patch of `open`."""
        patched = patched_open.PatchedOpen(names, self._patch_of_open)
        session = self._fixtures.session
        session.during_call = patched.set_aside
        with session.unrecorded():
            session.request("share_open", "open", "", (patched.open,))

    def _patch_of_open(self) -> Any:
        found = vars(self._student).get("open")
        return None if isinstance(found, SolutionFunction) else found

    def _seed(self, library: str, real: Any, *args: Any, **kwargs: Any) -> None:
        real(*args, **kwargs)
        session = self._fixtures.session
        if session.flags & EXACT and not session.is_calling:
            seed = next(iter([*args, *kwargs.values()]), None)
            with session.unrecorded():
                session.request("seed", "seed", "", (library, seed))

    def test_module(self, path: Path) -> ModuleType:
        """With the fixtures of a conftest.py beside it."""
        __tracebackhide__ = True
        conftest = path.with_name("conftest.py")
        shared = vars(self._load(conftest)) if conftest.is_file() else {}
        module = self._load(path)
        for name, member in shared.items():
            if type(member).__module__ == "_pytest.fixtures":
                vars(module).setdefault(name, member)
        return module

    def _load(self, path: Path) -> ModuleType:
        __tracebackhide__ = True
        if path.stem not in self._helpers:
            module = self._helpers[path.stem] = ModuleType(f"existing_{path.stem}")
            sys.modules[module.__name__] = module
            # Its data files lie beside the stub, where the student's code may read them too.
            history = self._fixtures.session.history
            place = str(self._folder.parent / path.name)
            vars(module).update(__file__=place, __builtins__=self._built_ins)
            vars(module)[assertions.HOOK] = partial(exact_assertions.check, history)
            exec(_compiled(path, path.stat().st_mtime_ns), vars(module))
        return self._helpers[path.stem]

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        __tracebackhide__ = True
        *packages, last = name.split(".")
        if last == self._name:
            found: Any = self._lazy_student if fromlist else self._student
            for package in reversed([*packages, last][1:] if not fromlist else []):
                found = SimpleNamespace(**{package: found})
            return found
        if last and (level or name.partition(".")[0] not in sys.stdlib_module_names):
            for folder in (self._folder, self._folder.parent):
                if (helper := folder / f"{last}.py").is_file() and (fromlist or not packages):
                    return self._load(helper)
        if self._name in (fromlist or ()) and name not in sys.modules:
            return SimpleNamespace(**{self._name: self._student})
        return builtins.__import__(name, globals, locals, fromlist, level)


def _built_in(name: str, /, *args: Any, **kwargs: Any) -> Any:
    return getattr(builtins, name)(*args, **kwargs)


@lru_cache(maxsize=64)
def _compiled(path: Path, _modified: int) -> CodeType:
    text = decode_source(path.read_bytes())
    tree = ast.parse(text, path)
    assertions.rewrite_asserts(tree.body, text.split("\n"))
    return compile(tree, path, "exec", dont_inherit=True, optimize=0)
