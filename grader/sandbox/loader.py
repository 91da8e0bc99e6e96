"""Loading a student's file, which is a script as much as a module.

It first runs as Python would import it. If that fails it runs statement by statement, so a demo,
a refused import or a syntax error costs only what depends on it. A note tells of each repair.
"""

import ast
import builtins
import contextlib
import sys
from collections.abc import Callable, Collection
from types import ModuleType
from typing import Any

from grader.core.messages import Text, find, message
from grader.sandbox import notebook_cells, readings, scratch_files, shadowing
from grader.sandbox.reasons import ImportRefused, reason_for
from grader.sandbox.script import (
    LAZY_ANNOTATIONS,
    WRITTEN,
    Script,
    Step,
    lines_of,
    names_bound,
    skip,
)
from grader.sandbox.stops import Stop, is_a_refusal
from grader.sandbox.syntax_recovery import Skipped

WHOLE_FILE = 0  # in place of a statement's line number
_PREFIX = "submission_"  # keeps a file called `sampling` from replacing a real module
_HARMLESS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


def _may_take_long(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Expr | ast.Assign | ast.AnnAssign):
        kinds = (ast.Call, ast.comprehension)
        return any(isinstance(node, kinds) for node in ast.walk(statement))
    return not isinstance(statement, _HARMLESS)


def _is_guarded(statement: ast.stmt) -> bool:
    return any(isinstance(node, ast.Name) and node.id == "__name__" for node in ast.walk(statement))


class Program:
    """A fresh copy of a submission: its module, its helper modules and their import rules.

    `may_run(file, line)` is asked before anything that could hang. `reading` is one of
    `readings`. With `is_script`, the main file is not run.
    `built_ins` is used in place of Python's own, and is given this program's `__import__`.
    """

    def __init__(
        self,
        scripts: dict[str, Script],
        main: str,
        packages: Collection[str],
        may_run: Callable[[str, int], bool] = lambda _file, _line: True,
        *,
        reading: int = readings.FIRST,
        built_ins: dict[str, Any] | None = None,
        is_script: bool = False,
    ) -> None:
        self._is_script = is_script
        self.scripts, self.main, self.packages, self.may_run = scripts, main, packages, may_run
        self._unshadow, self._is_second = reading & readings.UNSHADOWED, reading & readings.SECOND
        self._built_ins = built_ins or dict(vars(builtins))
        self._notebook = scripts[main].notebook
        if self._notebook:
            self._built_ins = self._built_ins | notebook_cells.BUILT_INS
        self.skipped: list[Skipped] = []
        self.notes: list[Text] = []
        self.other_readings = 0  # the flags under which this file may mean something else
        self.modules: dict[str, ModuleType] = {}
        self._running: tuple[str, int] | None = None
        self._refused_names: set[str] = set()
        self.module = self._module(main)
        if self._notebook:
            never_run = list(self._notebook.never_run(vars(self.module)))
            self.skipped += never_run
            self.notes[:0] = [*map(scripts[main].note, never_run), *self._notebook.notes()]
        if self._is_second:
            which = "notebook_read_again" if self._notebook else "read_again"
            self.notes.insert(0, message(which))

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
            is_main = self._notebook and name == self.main and not self._is_second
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
                    self._take_answers(scope, self._module(written))
            if importer:  # or its hang would be blamed on the helper
                self._announce(*importer)
        return self.modules[name]

    def _take_answers(self, scope: dict[str, Any], written: ModuleType) -> None:
        notebook_cells.fill_gaps(scope, written)
        if rivals := notebook_cells.rival_functions(scope, written):
            self.other_readings |= readings.SECOND
            if self._is_second:
                scope.update(rivals)

    def _run_whole(self, script: Script, scope: dict[str, Any]) -> bool:
        if self._unshadow or not script.whole or not self._announce(script.name, WHOLE_FILE):
            return False
        before = scope.copy()
        with contextlib.suppress(BaseException):
            exec(script.whole, scope)
            if shadowing.may_hide_a_function(script.whole, scope):
                self.other_readings |= readings.UNSHADOWED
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
        may_stop = not self._is_second
        for step in steps:
            statement, names = step.statement, names_bound(step.statement)
            if (
                may_stop
                and step.cell
                and step.cell in script.broken_cells
                and step.cell not in stops
            ):
                stops[step.cell] = Stop(scope, message("in_a_broken_cell"))
            if stop := stops.get(step.cell):
                self.other_readings |= readings.SECOND
            if stop and not stop.only_adds(statement):
                skipped.append(
                    Skipped(statement.lineno, stop.reason, [n for n in names if n not in scope])
                )
            elif _may_take_long(statement) and not self._announce(script.name, statement.lineno):
                skipped.append(skip(statement, message("statement_hung")))
                self._refused_names.update(names)
            elif error := self._run_step(script, step, scope):
                skipped.append(skip(statement, reason_for(error)))
                if scope.get("__name__") == "__main__" and _is_guarded(statement):
                    self.other_readings |= readings.SECOND  # the demo may have left things half set
                if is_a_refusal(error, self._refused_names):
                    self._refused_names.update(names)
                elif may_stop and not stop and (step.cell or isinstance(error, SystemExit)):
                    stops[step.cell] = Stop(scope, message("below_a_stop"))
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
        if hidden:
            self.other_readings |= readings.UNSHADOWED
        if self._unshadow:
            scope.update(hidden)
            self.notes[:0] = [message("unshadowed", name=name, file=script.file) for name in hidden]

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
            return self._module(WRITTEN + name)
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
