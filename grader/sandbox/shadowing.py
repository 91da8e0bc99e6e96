"""Variables such as `sum = 0` or `cost = cost(...)` that hide a function.

They mean what Python says. Only when a part has failed does the judge try it without them.
"""

import ast
import builtins
import dis
from collections.abc import Iterator, Sequence
from types import CodeType
from typing import Any

_BUILT_IN = {name for name, value in vars(builtins).items() if callable(value) and name[0] != "_"}


def may_hide_a_function(code: CodeType, scope: dict[str, Any]) -> bool:
    """A quick look at a module that has run."""
    defined = {each.co_name for each in code.co_consts if type(each) is CodeType}
    return any(
        (name in defined or name in _BUILT_IN) and not callable(value)
        for name, value in scope.items()
    )


def hidden_functions(
    scope: dict[str, Any],
    functions: dict[str, Any],
    steps: Sequence[tuple[CodeType, ast.stmt]],
    *,
    is_main: bool,
) -> dict[str, Any]:
    """Those that something still calls. `functions` holds the last callable of each name."""
    hidden = {n for n in scope.keys() & (functions.keys() | _BUILT_IN) if not callable(scope[n])}
    if not hidden:
        return {}
    called = {
        node.func.id
        for _, statement in steps
        if isinstance(statement, ast.FunctionDef | ast.ClassDef)
        for node in ast.walk(statement)
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
        if node.func.id != statement.name
    }
    # The judge calls the main file's functions too. But after `table = table()`, functions that
    # read `table` do mean the value, and so may whoever imports a helper.
    if is_main:
        read = {
            name
            for code, statement in steps
            for name in _globals_read(code)
            if name != getattr(statement, "name", "")
        }
        called |= functions.keys() - read
    return {
        name: functions.get(name) or getattr(builtins, name) for name in sorted(hidden & called)
    }


def _globals_read(code: CodeType) -> Iterator[str]:
    for inner in code.co_consts:
        if type(inner) is CodeType:
            yield from (x.argval for x in dis.get_instructions(inner) if x.opname == "LOAD_GLOBAL")
            yield from _globals_read(inner)
