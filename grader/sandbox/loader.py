"""Loading a student's file, which is a script as much as a module.

It first runs as Python would import it. If that fails it runs statement by statement, so a demo,
a refused import or a syntax error costs only what depends on it. A note tells of each repair.
"""

import __future__

import ast
import builtins
import contextlib
import re
import sys
from collections.abc import Callable, Collection
from functools import cached_property
from traceback import walk_tb
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from grader.core.errors import Explained
from grader.core.messages import Text, find, message
from grader.core.python_versions import NEW_NAMES, behind_a_star, dotted
from grader.sandbox import notebook_cells, scratch_files, shadowing
from grader.sandbox.stops import Refusals, Stop, names_bound, needs_newer_python
from grader.sandbox.syntax_recovery import Skipped, parse_around_errors

WHOLE_FILE = 0  # in place of a statement's line number
_PREFIX = "submission_"  # keeps a file called `sampling` from replacing a real module
_WRITTEN = "written_by_cell_"  # a notebook may write a module of its own name
# Python refuses these, but web pages and input methods put them where nobody can see them.
_UNSEEN = {"\xa0": " ", "\u3000": "  ", "\u200b": "", "\ufeff": "", "\0": ""}
_HARMLESS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
LAZY_ANNOTATIONS = __future__.annotations.compiler_flag


class ImportRefused(Explained, ModuleNotFoundError):
    """The exercise does not allow this package."""


class Step(NamedTuple):
    code: CodeType
    statement: ast.stmt
    cell: int


class Script:
    """One file, compiled once for all the parts that a runner serves."""

    def __init__(
        self, name: str, text: str, path: str, written_by: notebook_cells.Notebook | None = None
    ) -> None:
        self.name, self.text, self.path = name, text, path
        self.file = f"{name}.py"
        self.unparsed: list[Skipped] = []
        self.broken_cells: set[int] = set()  # those with a syntax error at home too
        self.skipped_lines: set[int] = set()  # in the last run
        self.notes: list[Text] = []
        is_notebook = text.startswith(notebook_cells.HEADER)
        self.notebook = notebook_cells.Notebook(lines_of(text)) if is_notebook else None
        self._shown_in = self.notebook or written_by
        self.whole: CodeType | None = None
        try:
            self.whole = self.compile(text)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            self._replace_unseen_characters()
        if self.notebook:  # as a whole, one cell's open quote or bracket could swallow the next
            self.whole = None

    def _replace_unseen_characters(self) -> None:
        for number, line in enumerate(lines_of(self.text), 1):
            if unseen := re.search(f"[{''.join(_UNSEEN)}]", re.split("[#'\"]", line)[0]):
                which = "wide_space" if unseen[0] == "\u3000" else "unseen_character"
                code = f"U+{ord(unseen[0]):04X}"
                self.notes.append(message(which, file=self.file, line=number, code=code))
                break
        self.text = self.text.translate(str.maketrans(_UNSEEN))

    def compile(self, source: str | ast.stmt, flags: int = 0) -> CodeType:
        tree = source if isinstance(source, str) else ast.Module([source], [])
        code: CodeType = compile(tree, self.path, "exec", flags, dont_inherit=True)
        return code

    @cached_property
    def steps(self) -> list[Step]:
        steps: list[Step] = []
        lines, flags = lines_of(self.text), 0
        modules = self.notebook.modules.values() if self.notebook else ()
        written = {cell for its_cells in modules for cell in its_cells}
        for cell in notebook_cells.cells(lines):
            if cell in written:
                continue
            alone = [""] * cell.start + lines[cell.start : cell.stop]
            errors = len(self.unparsed)
            statements = parse_around_errors(alone, self.unparsed)
            reasons = (each.reason for each in self.unparsed[errors:])
            if self.notebook and not all(map(needs_newer_python, reasons)):
                self.broken_cells.add(cell.start)
            for statement in statements:
                for single in _one_import_each(statement):
                    try:
                        steps.append(Step(self.compile(single, flags), single, cell.start))
                        flags |= steps[-1].code.co_flags & LAZY_ANNOTATIONS
                    except (SyntaxError, RecursionError) as error:
                        self.unparsed.append(_skipped(single, describe(error)))
        return steps

    @cached_property
    def written(self) -> dict[str, "Script"]:
        """The modules that a notebook writes. Their lines are still shown as this file's."""
        if not (notebook := self.notebook):
            return {}
        return {
            _WRITTEN + name: Script(self.name, notebook.text_of(name), self.path, notebook)
            for name in notebook.modules
        }

    def note(self, skipped: Skipped) -> Text:
        line, reason, _ = skipped
        in_cell = self._shown_in and self._shown_in.skipped_line(line, reason)
        return in_cell or message("line_skipped", file=self.file, line=line, reason=reason)

    def definitions(self) -> list[tuple[str, int]]:
        """The name and line of each top-level function that was defined, in order."""
        if self.whole:
            codes = [self.whole]
        else:
            codes = [s.code for s in self.steps if s.statement.lineno not in self.skipped_lines]
        inner = (each for code in codes for each in code.co_consts if type(each) is CodeType)
        return [(each.co_name, each.co_firstlineno) for each in inner]


def lines_of(text: str) -> list[str]:
    return re.split(r"\r\n?|\n", text)


def describe(error: BaseException) -> str:
    try:
        text = str(error)[:400]
    except BaseException:
        text = ""
    return type(error).__name__[:80] + (f": {text}" if text else "")


def reason_for(error: BaseException) -> Text:
    """Python's own words, unless we know more about the cause."""
    name = ""
    if isinstance(error, AttributeError) and error.name:
        is_named = isinstance(error.obj, ModuleType | type)
        name = f"{(error.obj if is_named else type(error.obj)).__name__}.{error.name}"  # type: ignore[attr-defined]
    elif isinstance(error, ImportError):
        member = re.match(r"cannot import name '(\w+)'", describe(error).partition(": ")[2])
        name = f"{error.name}.{member[1]}" if member else str(error.name)
    elif isinstance(error, NameError):
        sources = [frame.f_globals.get("__source__") for frame, _ in walk_tb(error.__traceback__)]
        name = behind_a_star(str(error.name), str(sources[-1])) if sources else ""
    if NEW_NAMES.get(name, ()) > sys.version_info[:2]:
        return message("needs_newer_python", feature=name, version=dotted(NEW_NAMES[name]))
    return error.text if isinstance(error, ImportRefused) else describe(error).rstrip(".")


def _skipped(statement: ast.stmt, reason: Text) -> Skipped:
    return Skipped(statement.lineno, reason, names_bound(statement))


def _one_import_each(statement: ast.stmt) -> list[ast.stmt]:
    if isinstance(statement, ast.Import):
        return [ast.copy_location(ast.Import([alias]), statement) for alias in statement.names]
    return [statement]


def _may_take_long(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Expr | ast.Assign | ast.AnnAssign):
        kinds = (ast.Call, ast.comprehension)
        return any(isinstance(node, kinds) for node in ast.walk(statement))
    return not isinstance(statement, _HARMLESS)


class Program:
    """A fresh copy of a submission: its module, its helper modules and their import rules.

    `may_run(file, line)` is asked before anything that could hang. With `unshadow`, a function
    that a top-level variable hides is put back. With `is_script`, the main file is not run.
    `built_ins` is used in place of Python's own, and is given this program's `__import__`.
    """

    def __init__(
        self,
        scripts: dict[str, Script],
        main: str,
        packages: Collection[str],
        may_run: Callable[[str, int], bool] = lambda _file, _line: True,
        *,
        unshadow: bool = False,
        built_ins: dict[str, Any] | None = None,
        is_script: bool = False,
    ) -> None:
        self._is_script = is_script
        self.scripts, self.main, self.packages, self.may_run = scripts, main, packages, may_run
        self._unshadow, self._built_ins = unshadow, built_ins or dict(vars(builtins))
        self._notebook = scripts[main].notebook
        if self._notebook:
            self._built_ins = self._built_ins | notebook_cells.BUILT_INS
        self.skipped: list[Skipped] = []
        self.notes: list[Text] = []
        self.is_shadowed = False
        self.modules: dict[str, ModuleType] = {}
        self._running: tuple[str, int] | None = None
        self.module = self._module(main)
        if self._notebook:
            never_run = list(self._notebook.never_run(vars(self.module)))
            self.skipped += never_run
            self.notes[:0] = [*map(scripts[main].note, never_run), *self._notebook.notes()]

    def register(self) -> None:
        """Makes this the copy that imports find. pickle and dataclasses look modules up too."""
        self._built_ins["__import__"] = self._import
        sys.modules.update({module.__name__: module for module in self.modules.values()})

    def _announce(self, file: str, line: int) -> bool:
        allowed = self.may_run(file, line)
        self._running = (file, line) if allowed else self._running
        return allowed

    def _module(self, name: str) -> ModuleType:
        if name not in self.modules:
            is_main = self._notebook and name == self.main  # as it is in Jupyter
            module = self.modules[name] = ModuleType("__main__" if is_main else _PREFIX + name)
            self.register()
            script, scope, importer = self.scripts[name], vars(module), self._running
            scope.update(__file__=script.path, __source__=script.text)
            if name != self.main:  # the code that imports it may have added names to `builtins`
                self._built_ins.update(vars(builtins) | self._built_ins)
            scope["__builtins__"] = self._built_ins
            is_run = not (self._is_script and name == self.main)
            if is_run and not self._run_whole(script, scope):
                self.scripts = self.scripts | script.written
                self._run_steps(script, scope)
                for written in script.written:
                    notebook_cells.fill_gaps(scope, self._module(written))
            if importer:  # or its hang would be blamed on the helper
                self._announce(*importer)
        return self.modules[name]

    def _run_whole(self, script: Script, scope: dict[str, Any]) -> bool:
        if self._unshadow or not script.whole or not self._announce(script.name, WHOLE_FILE):
            return False
        before = scope.copy()
        with contextlib.suppress(BaseException):
            exec(script.whole, scope)
            self.is_shadowed |= shadowing.may_hide_a_function(script.whole, scope)
            return True
        script.whole = None
        scope.clear()
        scope.update(before)
        return False

    def _run_steps(self, script: Script, scope: dict[str, Any]) -> None:
        steps = script.steps
        skipped = list(script.unparsed)
        self.notes += script.notes
        functions: dict[str, Any] = {}
        stops: dict[int, Stop] = {}  # by cell
        refusals = Refusals()
        refusals.withhold(
            n for each in skipped if needs_newer_python(each.reason) for n in each.names
        )
        for step in steps:
            statement, names = step.statement, names_bound(step.statement)
            if step.cell and step.cell in script.broken_cells and step.cell not in stops:
                stops[step.cell] = Stop(scope)
            stop = stops.get(step.cell)
            if stop and stop.would_replace(statement):
                skipped.append(Skipped(statement.lineno, message("never_reached"), []))
            elif stop and not stop.could_add(statement):
                continue
            elif _may_take_long(statement) and not self._announce(script.name, statement.lineno):
                skipped.append(_skipped(statement, message("statement_hung")))
                refusals.withhold(names)
            elif error := self._run_step(script, step, scope):
                skipped.append(_skipped(statement, reason_for(error)))
                if refusals.explain(statement, error, skipped[-1].reason):
                    refusals.withhold(names)
                elif not stop and (step.cell or isinstance(error, SystemExit)):
                    stops[step.cell] = Stop(scope)
            else:
                refusals.release(names)
            if stop:
                stop.restore_names()
            functions |= {name: scope[name] for name in names if callable(scope.get(name))}
        skipped.sort(key=lambda each: each.line)
        self.skipped += skipped
        script.skipped_lines = {each.line for each in skipped}
        self.notes += map(script.note, skipped)
        # The judge reads only the first notes, and holds the work because of these.
        self.notes.sort(key=lambda note: not find(note, "needs_newer_python"))
        hidden = shadowing.hidden_functions(
            scope, functions, [step[:2] for step in steps], is_main=script.name == self.main
        )
        self.is_shadowed |= bool(hidden)
        if self._unshadow:
            scope.update(hidden)
            self.notes += [message("unshadowed", name=name, file=script.file) for name in hidden]

    def _run_step(self, script: Script, step: Step, scope: dict[str, Any]) -> BaseException | None:
        try:
            exec(step.code, scope)
        except BaseException as error:
            if not isinstance(step.statement, ast.FunctionDef | ast.ClassDef | ast.AnnAssign):
                return error
            try:  # an annotation that names a refused package must not cost a function
                exec(script.compile(step.statement, LAZY_ANNOTATIONS), scope)
            except BaseException:
                return error
            where = {"file": script.file, "line": step.statement.lineno}
            self.notes.append(message("annotations_ignored", reason=reason_for(error), **where))  # type: ignore[arg-type]
        return None

    def _import(
        self, name: str, scope: Any = None, local: Any = None, names: Any = (), level: int = 0
    ) -> ModuleType:
        top = name.partition(".")[0]
        if self._notebook and top in ("IPython", "__main__"):
            return notebook_cells.IPYTHON if top == "IPython" else self.modules[self.main]
        if self._notebook and name in self._notebook.modules:
            return self._module(_WRITTEN + name)
        if name.removeprefix(_PREFIX) in self.scripts:
            return self._module(name.removeprefix(_PREFIX))
        if level or not (top in sys.stdlib_module_names or top in self.packages):
            allowed = ", ".join(sorted(self.packages))
            refusal = message("import_refused", module="." * level + top, allowed=allowed)
            error = ImportRefused(refusal)
            error.name = top
            raise error
        module = builtins.__import__(name, scope, local, names, level)
        if name in ("tempfile", "inspect") and scratch_files.is_installed():
            self._adapt(module)
        return module

    def _adapt(self, module: ModuleType) -> None:
        if module.__name__ == "tempfile":
            scratch_files.adapt_tempfile(module)
            return
        # `inspect.getsource` looks for the file, which is not on the disk.
        for name, script in self.scripts.items():
            if name == script.name:
                lines = [f"{line}\n" for line in lines_of(script.text)]
                module.linecache.cache[script.path] = (len(script.text), None, lines, script.path)
