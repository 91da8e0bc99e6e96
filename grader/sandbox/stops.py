"""Where Python would stop at an `exit()`, or Jupyter at an error in a cell.

What stands below a stop never ran at home. Here it may add a name, but it replaces none.
"""

import ast
import builtins
from collections.abc import Iterable, Iterator
from typing import Any

from grader.core.messages import Text, message_id
from grader.sandbox.notebook_cells import is_stub

# What the sandbox's rules raise: for a package, a file, input() and the memory limit.
_REFUSALS = (ImportError, OSError, EOFError, MemoryError)
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


class Stop:
    """The names as they stood when the run stopped. A stub holds nothing worth keeping."""

    def __init__(self, scope: dict[str, Any]) -> None:
        self._scope = scope
        self._values = {name: each for name, each in scope.items() if not is_stub(each)}
        self._built_ins = vars(builtins).keys() - scope.keys()
        self._taken = self._values.keys() | self._built_ins

    def would_replace(self, statement: ast.stmt) -> bool:
        """Whether it changes an older value in place, or gives values to older names only."""
        bound, changed = set(names_bound(statement)), set(_names_changed(statement))
        return bool(changed & self._taken or (bound and bound | changed <= self._taken))

    @staticmethod
    def could_add(statement: ast.stmt) -> bool:
        return bool(names_bound(statement)) or any(_names_changed(statement))

    def restore_names(self) -> None:
        """One statement can bind both new and older names, as `import *` does."""
        self._scope.update(self._values)
        for name in self._built_ins & self._scope.keys():
            del self._scope[name]


class Refusals:
    """Tells the errors that only we cause, and that would not have stopped the run at home."""

    def __init__(self) -> None:
        self._withheld: set[str] = set()  # names whose statement we kept from running

    def withhold(self, names: Iterable[str]) -> None:
        self._withheld.update(names)

    def release(self, names: Iterable[str]) -> None:
        self._withheld.difference_update(names)

    def explain(self, statement: ast.stmt, error: BaseException, reason: Text) -> bool:
        causes = error, error.__context__  # as in `except ImportError: exit()`
        if needs_newer_python(reason) or any(isinstance(each, _REFUSALS) for each in causes):
            return True
        if isinstance(error, NameError):
            return not self._withheld.isdisjoint([error.name, "*"])
        names = (node for node in _top_level(statement) if isinstance(node, ast.Name))
        return any(type(name.ctx) is ast.Load and name.id in self._withheld for name in names)


def needs_newer_python(reason: Text) -> bool:
    return message_id(reason) == "needs_newer_python"


def names_bound(statement: ast.stmt) -> list[str]:
    names = []
    for node in _top_level(statement):
        if isinstance(node, _DEFINITIONS):
            names.append(node.name)
        elif isinstance(node, ast.alias):
            names.append(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.append(node.id)
    return names


def _names_changed(statement: ast.stmt) -> Iterator[str]:
    """The `a` of `a[0] = 1`, `a.b = 1`, `a += 1`, `a.append(1)` and `del a`."""
    for node in _top_level(statement):
        match node:
            case (
                ast.AugAssign(target=target)
                | ast.Expr(value=ast.Call(func=ast.Attribute() as target))
                | (ast.Name(ctx=ast.Del()) as target)
                | (ast.Attribute(ctx=ast.Store() | ast.Del()) as target)
                | (ast.Subscript(ctx=ast.Store() | ast.Del()) as target)
            ):
                root: ast.expr = target
                while isinstance(root, ast.Attribute | ast.Subscript | ast.Call):
                    root = root.func if isinstance(root, ast.Call) else root.value
                if isinstance(root, ast.Name):
                    yield root.id


def _top_level(statement: ast.stmt) -> Iterator[ast.AST]:
    """Its nodes, without the insides of definitions or the variables of comprehensions."""
    waiting: list[ast.AST] = [statement]
    while waiting:
        yield (node := waiting.pop())
        if isinstance(node, ast.comprehension):
            waiting += [node.iter, *node.ifs]
        elif not isinstance(node, _DEFINITIONS):
            waiting += ast.iter_child_nodes(node)
