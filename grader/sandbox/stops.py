"""Where Python would stop at an `exit()`, or Jupyter at an error in a cell.

What stands below a stop may be a draft, so it may add a name but replaces none. We cannot know
whether the error also happens at home: a part that fails gets a second reading, with no stops.
"""

import ast
import builtins
from collections.abc import Collection
from typing import Any

from grader.core.messages import Text
from grader.sandbox.notebook_cells import is_stub
from grader.sandbox.script import names_bound

# What the sandbox's rules raise: for a package, a file, input() and the memory limit.
_REFUSALS = (ImportError, OSError, EOFError, MemoryError)
_DEFINING = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom, ast.Assign, ast.AnnAssign)


def is_a_refusal(error: BaseException, refused_names: Collection[str]) -> bool:
    """Whether our rules caused the error. `refused_names` are those they kept from being set."""
    causes = error, error.__context__  # as in `except ImportError: exit()`
    return any(
        isinstance(each, _REFUSALS) or (type(each) is NameError and str(each.name) in refused_names)
        for each in causes
    )


class Stop:
    """The names as they stood when the run stopped. A stub holds nothing worth keeping."""

    def __init__(self, scope: dict[str, Any], reason: Text) -> None:
        self._scope, self.reason = scope, reason
        self._values = {name: each for name, each in scope.items() if not is_stub(each)}
        self._taken = {"*", *self._values, *(vars(builtins).keys() - scope.keys())}

    def only_adds(self, statement: ast.stmt) -> bool:
        names = names_bound(statement) if isinstance(statement, _DEFINING) else []
        return bool(names) and self._taken.isdisjoint(names)

    def restore_names(self) -> None:
        """`new = f()` can set an older name too, with `global`."""
        self._scope.update(self._values)
