"""Loading a student's file, which is a script as much as a module.

The top level runs statement by statement, so a demo, a failing import or a syntax error costs
only what depends on it.
"""

import __future__

import ast
import builtins
import contextlib
import re
import sys
from collections.abc import Callable, Collection
from functools import cached_property
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

from grader.core.errors import Explained
from grader.core.messages import Text, message
from grader.sandbox import shadowing, syntax_recovery

WHOLE_FILE = 0  # in place of a statement's line number
MAX_SYNTAX_ERRORS = 25
_PREFIX = "submission_"  # keeps a file called `sampling` from replacing a real module
_BROKEN_DEFINITION = re.compile(r"^def\s+(\w+)", re.MULTILINE)
# Python refuses these, but web pages and input methods put them where nobody can see them.
_UNSEEN = str.maketrans({"\xa0": " ", "\u3000": "  ", "\u200b": "", "\ufeff": "", "\0": ""})
_HARMLESS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
# Annotations stay unevaluated: one that names a package we do not allow must not cost a function.
_LAZY_ANNOTATIONS = __future__.annotations.compiler_flag


class Skipped(NamedTuple):
    file: str
    line: int
    reason: Text
    names: list[str]  # what the statement would have defined


class ImportRefused(Explained, ModuleNotFoundError):
    """The exercise does not allow this package."""


class Script:
    def __init__(self, name: str, text: str, path: str) -> None:
        self.name, self.text, self.path = name, text, path
        self.unparsed: list[Skipped] = []
        self.whole: CodeType | None
        try:
            self.whole = self._compile(text)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            self.whole, self.text = None, text.translate(_UNSEEN)

    def _compile(self, source: str | ast.Module) -> CodeType:
        code: CodeType = compile(source, self.path, "exec", _LAZY_ANNOTATIONS, dont_inherit=True)
        return code

    @cached_property
    def steps(self) -> list[tuple[CodeType, ast.stmt]]:
        steps = []
        for statement in self._parse(self.text):
            for single in _one_import_each(statement):
                try:
                    steps.append((self._compile(ast.Module([single], [])), single))
                except (SyntaxError, RecursionError) as error:
                    self.unparsed.append(self._skip(single, describe(error)))
        return steps

    def _parse(self, text: str) -> list[ast.stmt]:
        lines = re.split(r"\r\n?|\n", text)
        for _ in range(MAX_SYNTAX_ERRORS):
            try:
                return ast.parse("\n".join(lines)).body
            except SyntaxError as error:
                line = max(1, min(error.lineno or 1, len(lines)))
                start, stop = syntax_recovery.damaged_lines(lines, line - 1)
                names = _BROKEN_DEFINITION.findall("\n".join(lines[start:stop]))
                reason = f"{type(error).__name__}: {error.msg}".rstrip(".")
                self.unparsed.append(Skipped(self.name, line, reason, names))
                lines[start:stop] = [""] * (stop - start)
            except (RecursionError, MemoryError):
                self.unparsed.append(Skipped(self.name, 1, message("nested_too_deeply"), []))
                return []
        return syntax_recovery.parse_definitions(lines)

    def _skip(self, statement: ast.stmt, reason: Text) -> Skipped:
        return Skipped(self.name, statement.lineno, reason, _names_bound(statement))

    def run(
        self, module: ModuleType, may_run: Callable[[str, int], bool], *, is_main: bool
    ) -> list[Skipped]:
        # Most files simply run, and taking one apart costs more than its tests do.
        scope = vars(module)
        if self.whole and may_run(self.name, WHOLE_FILE):
            before = scope.copy()
            with contextlib.suppress(BaseException):
                exec(self.whole, scope)
                if not shadowing.may_hide_a_function(self.whole, scope):
                    return []
            self.whole = None
            scope.clear()
            scope.update(before)
        return self._run_steps(scope, may_run, is_main)

    def _run_steps(
        self, scope: dict[str, Any], may_run: Callable[[str, int], bool], is_main: bool
    ) -> list[Skipped]:
        skipped = []
        functions: dict[str, Any] = {}
        final: set[str] = set()  # what stands below an exit() is a draft, and replaces no function
        for code, statement in self.steps:
            names = _names_bound(statement)
            if not final.isdisjoint(names):
                continue
            if _may_take_long(statement) and not may_run(self.name, statement.lineno):
                reason = message("statement_hung")
                skipped.append(self._skip(statement, reason))
                continue
            try:
                exec(code, scope)
            except BaseException as error:
                skipped.append(self._skip(statement, reason_for(error)))
                if isinstance(error, SystemExit):
                    final = {name for name, value in scope.items() if type(value) is FunctionType}
            functions |= {n: scope[n] for n in names if callable(scope.get(n))}
        shadowing.restore(scope, functions, self.steps, is_main=is_main)
        return sorted(self.unparsed + skipped, key=lambda each: each.line)


def describe(error: BaseException) -> str:
    try:
        text = str(error)[:400]
    except BaseException:
        text = ""
    return type(error).__name__[:80] + (f": {text}" if text else "")


def reason_for(error: BaseException) -> Text:
    return error.text if isinstance(error, ImportRefused) else describe(error).rstrip(".")


def _one_import_each(statement: ast.stmt) -> list[ast.stmt]:
    if isinstance(statement, ast.Import):
        return [ast.copy_location(ast.Import([alias]), statement) for alias in statement.names]
    return [statement]


def _may_take_long(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Expr | ast.Assign | ast.AnnAssign):
        kinds = (ast.Call, ast.comprehension)
        return any(isinstance(node, kinds) for node in ast.walk(statement))
    return not isinstance(statement, _HARMLESS)


def _names_bound(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return [alias.asname or alias.name.partition(".")[0] for alias in statement.names]
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return [name.id for name in names if isinstance(name.ctx, ast.Store)][:20]


class Program:
    """A fresh copy of a submission: its module, its helper modules and their import rules."""

    def __init__(
        self,
        scripts: dict[str, Script],
        main: str,
        packages: Collection[str],
        may_run: Callable[[str, int], bool],
    ) -> None:
        self.scripts, self.packages, self.may_run = scripts, packages, may_run
        self.skipped: list[Skipped] = []
        self.modules: dict[str, ModuleType] = {}
        self._running: tuple[str, int] | None = None
        self.main = main
        self.module = self._module(main)

    def register(self) -> None:
        """pickle and dataclasses look a class's module up by its name."""
        sys.modules.update({module.__name__: module for module in self.modules.values()})

    def _announce(self, file: str, line: int) -> bool:
        allowed = self.may_run(file, line)
        self._running = (file, line) if allowed else self._running
        return allowed

    def _module(self, name: str) -> ModuleType:
        if name not in self.modules:
            module = self.modules[name] = ModuleType(_PREFIX + name)
            self.register()
            module.__file__ = self.scripts[name].path
            vars(module)["__builtins__"] = {**vars(builtins), "__import__": self._import}
            importer = self._running
            self.skipped += self.scripts[name].run(
                module, self._announce, is_main=name == self.main
            )
            if importer:  # or its hang would be blamed on the helper
                self._announce(*importer)
        return self.modules[name]

    def _import(
        self, name: str, scope: Any = None, local: Any = None, names: Any = (), level: int = 0
    ) -> ModuleType:
        top = name.partition(".")[0]
        if name.removeprefix(_PREFIX) in self.scripts:
            return self._module(name.removeprefix(_PREFIX))
        if level or not (top in sys.stdlib_module_names or top in self.packages):
            allowed = ", ".join(sorted(self.packages))
            module = "." * level + top
            raise ImportRefused(message("import_refused", module=module, allowed=allowed))
        return builtins.__import__(name, scope, local, names, level)
