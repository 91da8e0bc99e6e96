"""Our pytest fixtures, and collection for suites that use pytest's own features.

PYTEST_DONT_REWRITE
"""

import contextlib
import copy
import os
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

import pytest

from grader.judge.fixtures import Fixtures
from grader.judge.importer import course_module

FIXTURES_KEY = pytest.StashKey[Fixtures]()
_PARAMETERS = pytest.StashKey[dict[str, object]]()


def _fixture(name: str) -> Any:
    @pytest.fixture(name=name)
    def fixture(request: pytest.FixtureRequest) -> Any:
        return getattr(request.node.stash[FIXTURES_KEY], name)

    return fixture


solution, reference, draw, rng = map(_fixture, ["solution", "reference", "draw", "rng"])


class SuiteModule(pytest.Module):
    """Imported by us, so that `assert` means the same under plain pytest as in the judge."""

    def _getobj(self) -> ModuleType:
        return course_module(self.path.parents[2], ".".join(self.path.with_suffix("").parts[-3:]))


@cache
def _session() -> pytest.Session:
    """A session that no configuration file, plugin or variable of the user's can reach."""
    users = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("PYTEST_")}
    unwanted = ["cacheprovider", "faulthandler", "logging", "stepwise", "terminal", "warnings"]
    unwanted += ["threadexception", "unraisableexception", "terminalprogress"]
    arguments = ["-c", os.devnull, "--noconftest", "--disable-plugin-autoload", "--assert=plain"]
    arguments += ["--capture=no", "-p", __name__, *(f"-pno:{name}" for name in unwanted)]
    try:
        config = pytest.Config.fromdictargs({}, arguments)
    finally:
        os.environ.update(users)
    session = pytest.Session.from_config(config)
    config._do_configure()
    config.hook.pytest_sessionstart(session=session)
    return session


def collect_items(module: ModuleType) -> list[tuple[str, Any, Callable[[Fixtures], object]]]:
    path = Path(str(module.__file__))
    pending: list[Any] = [SuiteModule.from_parent(_session(), path=path, nodeid=path.as_posix())]
    items: list[tuple[str, Any, Callable[[Fixtures], object]]] = []
    while pending:
        node = pending.pop(0)
        if isinstance(node, pytest.Function):
            items.append((item_name(node), node.function, partial(_run, node)))
        else:
            pending[:0] = node.collect()
    return items


def item_name(item: pytest.Item) -> str:
    return item.nodeid.partition("::")[2]


def _run(item: pytest.Function, fixtures: Fixtures) -> None:
    if hasattr(item, "callspec"):
        # A test may change its parameters, and the next student must get them unchanged.
        original = item.stash.setdefault(_PARAMETERS, dict(item.callspec.params))
        item.callspec.params.update(copy.deepcopy(original))
    item.stash[FIXTURES_KEY] = fixtures
    _run_item(item, None)


def _run_item(item: pytest.Function, following: pytest.Function | None) -> None:
    __tracebackhide__ = True
    item._initrequest()
    try:
        item.ihook.pytest_runtest_setup(item=item)
        # Some fixtures, such as tmp_path, expect to have seen a report.
        set_up = pytest.CallInfo.from_call(lambda: None, "setup")
        item.ihook.pytest_runtest_makereport(item=item, call=set_up)
        item.ihook.pytest_runtest_call(item=item)
    finally:
        item.ihook.pytest_runtest_teardown(item=item, nextitem=following)


def _subtests_fixture() -> SimpleNamespace:
    """pytest's own would report a failure to a terminal, and let the test pass."""
    return SimpleNamespace(test=lambda *_args, **_kwargs: contextlib.nullcontext())


class _LoadedModule(pytest.Module):
    module_object: ModuleType

    def _getobj(self) -> ModuleType:
        return self.module_object


def run_existing(module: ModuleType, name: str, is_skipped: Callable[[Any], bool]) -> None:
    """Runs one test function of a module that is loaded already, with each of its parameters."""
    __tracebackhide__ = True
    owner, _, method = name.partition("::")
    # pytest looks into every member, and must not ask a student's object what it is.
    only = ModuleType(module.__name__)
    vars(only).update(subtests=pytest.fixture(name="subtests")(_subtests_fixture))
    vars(only).update(
        (key, member)
        for key, member in vars(module).items()
        if key == owner
        or key.startswith(("pytest", "setup", "teardown", "__"))
        or type(member).__module__ == "_pytest.fixtures"
    )
    with _fixtures_forgotten():
        path = Path(str(module.__file__))
        root = _LoadedModule.from_parent(_session(), path=path, nodeid=path.as_posix())
        root.module_object = only
        nodes: list[Any] = list(root.collect())
        if method:
            nodes = [item for item in nodes[0].collect() if item.originalname == method]
        items = [item for item in nodes if not is_skipped(item.iter_markers())]
        try:
            if not items:
                pytest.fail("The test has no case to run.")
            for item, following in zip(items, [*items[1:], None], strict=True):
                _run_item(item, following)
        except (pytest.fail.Exception, pytest.skip.Exception) as outcome:
            raise AssertionError(outcome.msg) from None
        finally:
            _session()._setupstate.teardown_exact(None)


@contextlib.contextmanager
def _fixtures_forgotten() -> Iterator[None]:
    """Or the session would keep the fixtures of every copy of the module."""
    registry = vars(_session()._fixturemanager)
    before = {
        name: {key: copy.copy(each) for key, each in table.items()}
        if type(table) is dict
        else set(table)
        for name, table in registry.items()
        if type(table) in (dict, set)
    }
    try:
        yield
    finally:
        registry.update(before)
