"""The cells of a notebook, in the one source file that intake makes of it.

A cell starts at a line such as `# %% cell 3`. A kind in brackets may follow: `[markdown]`, `[raw]`
and `[%%magic]` cells are there as comments, `[module name]` is what `%%writefile name.py` wrote
for an import, and `[uncommented]` is a cell that Colab's export had commented out.
"""

import builtins
import os
import re
import sys
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from types import FunctionType, ModuleType
from typing import Any

from grader.core.messages import Text, message
from grader.sandbox.syntax_recovery import Skipped

HEADER = "# gradebox: notebook"
_LABEL = re.compile(r"# %%(?: cell (\d{1,9}))?(?: \[(.{1,80})\])?")
_COMMENTED_DEFINITION = re.compile(r"#\s+def\s+(\w+)\s*\(")


def cells(lines: list[str]) -> list[range]:
    """The lines of each cell, counted from 0. A script is one cell."""
    is_notebook = lines[0] == HEADER
    starts = [n for n, line in enumerate(lines) if is_notebook and f"{line} ".startswith("# %% ")]
    return [range(*ends) for ends in pairwise([0, *starts, len(lines)])]


class Notebook:
    def __init__(self, lines: list[str]) -> None:
        self._lines = lines
        labels = ((cell, _LABEL.match(lines[cell.start])) for cell in cells(lines)[1:])
        self._cells = [(cell, label[1], label[2] or "") for cell, label in labels if label]

    @cached_property
    def modules(self) -> dict[str, list[range]]:
        """The modules that cells write, each with its cells."""
        found: dict[str, list[range]] = {}
        for cell, _, kind in self._cells:
            if kind.startswith("module "):
                found.setdefault(kind.split()[-1], []).append(cell)
        return found

    def text_of(self, module: str) -> str:
        """With empty lines for all other cells, so that line numbers stay."""
        own = {index for cell in self.modules[module] for index in cell}
        return "\n".join(line if n in own else "" for n, line in enumerate(self._lines))

    def skipped_line(self, line: int, reason: Text) -> Text:
        """The note for a skipped statement, by its place in its cell. Empty for an export."""
        for cell, number, _ in self._cells:
            if number and line - 1 in cell:
                place = line - 1 - cell.start
                return message("cell_line_skipped", cell=number, line=place, reason=reason)
        return ""

    def notes(self) -> list[Text]:
        starts = [cell.start + 1 for cell, _, kind in self._cells if kind == "uncommented"]
        return [message("colab_cell_restored", line=line) for line in starts[:3]]

    def never_run(self, scope: dict[str, Any]) -> Iterator[Skipped]:
        """Functions that are written only in a cell that does not run as Python."""
        for cell, _, kind in self._cells:
            if kind in ("markdown", "raw") or kind.startswith("%%"):
                which = "under_cell_magic" if kind.startswith("%%") else "in_text_cell"
                for index in cell:
                    found = _COMMENTED_DEFINITION.match(self._lines[index])
                    if found and _is_unwritten(scope.get(found[1])):
                        reason = message(which, function=found[1], kind=kind)
                        yield Skipped(index + 1, reason, [found[1]])


def is_stub(value: object) -> bool:
    """A function that is not written yet, or a class whose public methods are all such."""
    if isinstance(value, type):
        own = (each for name, each in vars(value).items() if not str(name).startswith("_"))
        methods = [each for each in own if type(each) is FunctionType]
        return bool(methods) and all(map(is_stub, methods))
    return type(value) is FunctionType and value.__code__.co_names == ("NotImplementedError",)


def _is_unwritten(value: object) -> bool:
    return value is None or is_stub(value)


def fill_gaps(scope: dict[str, Any], module: ModuleType) -> None:
    """An answer counts in a module that the notebook writes, unless the notebook has its own."""
    for name, value in vars(module).items():
        is_gap = is_stub(scope[name]) if name in scope else name not in vars(builtins)
        if is_gap:
            scope[name] = value


def rival_functions(scope: dict[str, Any], module: ModuleType) -> dict[str, Any]:
    """The module's functions and classes whose names mean something else in the notebook."""
    return {
        name: value
        for name, value in vars(module).items()
        if callable(value) and not is_stub(value) and scope.get(name) is not value
    }


def _nothing(*_args: object, **_kwargs: object) -> None:
    """There is no screen to show anything on, and no shell."""


class _Shell:
    """What `get_ipython()` returns. Only `%time` and `%env` do anything."""

    def run_line_magic(self, name: str, line: str = "", *_: object) -> Any:
        if name == "env" and (setting := re.fullmatch(r"(\w+)\s*[=\s]\s*(.*)", line.strip())):
            os.environ[setting[1]] = setting[2]
        return _run(line) if name == "time" else None

    def run_cell_magic(self, name: str, _line: str, cell: str) -> Any:
        return _run(cell) if name in ("time", "capture") else None

    def getoutput(self, *_args: object, **_kwargs: object) -> list[str]:
        return []

    def __getattr__(self, _name: str) -> Any:
        return _nothing


def _run(source: str) -> Any:
    """In the scope of the line that holds the magic."""
    caller = sys._getframe(2)
    try:
        code = compile(source.strip(), "<string>", "eval", dont_inherit=True)
    except SyntaxError:
        code = compile(source.strip(), "<string>", "exec", dont_inherit=True)
    return eval(code, caller.f_globals, caller.f_locals)


class _IPython(ModuleType):
    """Stands in for IPython and its modules, whose functions only show things."""

    def __call__(self, *_args: object, **_kwargs: object) -> None:
        """`display` is the name of both a module and a function."""

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return ["display", "clear_output", "HTML", "Image", "Latex", "Markdown", "Math"]
        if name.startswith("__"):
            raise AttributeError(name)
        return BUILT_INS.get(name, self)


IPYTHON = _IPython("IPython")
BUILT_INS: dict[str, Any] = {"display": IPYTHON, "get_ipython": _Shell}
