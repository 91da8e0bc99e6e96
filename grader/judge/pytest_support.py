"""Our pytest fixtures, and collection for suites that use pytest's own features.

PYTEST_DONT_REWRITE
"""

import copy
import os
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from types import ModuleType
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
    item._initrequest()
    try:
        item.ihook.pytest_runtest_setup(item=item)
        # Some fixtures, such as tmp_path, expect to have seen a report.
        set_up = pytest.CallInfo.from_call(lambda: None, "setup")
        item.ihook.pytest_runtest_makereport(item=item, call=set_up)
        item.runtest()
    finally:
        item.ihook.pytest_runtest_teardown(item=item, nextitem=None)
