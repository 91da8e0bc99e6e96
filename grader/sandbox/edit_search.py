"""The runner's half of finding a slip: the student's code with one small edit after another."""

import ast
import contextlib
import copy
import time
from collections.abc import Iterator
from types import CodeType, FrameType
from typing import Any, NamedTuple

import numpy as np

from grader.core.mutation import Site, sites
from grader.sandbox import alarm
from grader.sandbox.expression_edits import Lazy, Names, expression_edits, names_in
from grader.sandbox.loader import Program
from grader.sandbox.script import LAZY_ANNOTATIONS, Script
from grader.sandbox.statement_edits import block_edits
from grader.sandbox.tracing import Trace

TESTED_PENALTY = 4  # code that has passed other tests is searched last
MAX_NODES = 3000  # of a function that is searched
_OWN_FILES = __file__.removesuffix("edit_search.py")


class TookTooLong(BaseException):
    """An edit made the code loop."""


class Edit(NamedTuple):
    rank: tuple[int, bool, int, int]
    kind: str
    line: int
    site: Site
    replacement: Any
    script: Script
    statement: ast.stmt  # at the top level


def _normalised(values: Any) -> Any:
    if isinstance(values, dict):
        return {key: each / sum(values.values()) for key, each in values.items()}
    shares = np.asarray(values) / np.sum(values, axis=-1, keepdims=True)
    return shares if isinstance(values, np.ndarray) else shares.tolist()


def _unshared(values: Any) -> Any:
    if isinstance(values, dict):
        return {key: copy.deepcopy(each) for key, each in values.items()}
    return [copy.deepcopy(each) for each in values]


# What the edits may call.
_TOOLS = {"__copy": copy.deepcopy, "__normalised": _normalised, "__unshared": _unshared, "__np": np}


class EditSearch:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._scripts = [program.scripts[name] for name in reversed(program.modules)]
        self.trace = Trace({script.path for script in self._scripts})
        self._edits: list[Edit] = []
        self._is_tracing = False
        self._seconds = self._deadline = self._longest = 0.0
        self._timed_out = False
        self._definitions = [
            (script, step)
            for script in self._scripts
            for step in script.steps
            if _is_definition(step.statement, program)
            and step.statement.lineno not in script.skipped_lines
        ]
        self._scopes = {program.scripts[name]: vars(each) for name, each in program.modules.items()}
        main = vars(program.module)
        # The functions that the main file has from another module, each with that module's names.
        self._borrowed = {
            name: scope
            for scope in self._scopes.values()
            for name, value in scope.items()
            if scope is not main and callable(value) and main.get(name) is value
        }

    def handle(self, request: list[Any]) -> Any:
        match request:
            case ["allow" | "trace" as step, seconds]:
                self._seconds, self._is_tracing = seconds, step == "trace"
            case ["longest call"]:
                longest, self._longest = self._longest, 0.0
                return longest
            case ["plan", passed]:
                self._is_tracing = False
                self._edits = sorted(self._all_edits(passed), key=lambda edit: edit.rank)
                files = {script.path: script.name for script in self._scripts}
                signs = self.trace.signs.items()
                found = [[sign, files[path], line, name] for sign, ((path, line), name) in signs]
                return [len(self._edits), found]
            case ["apply", number, seconds] if self._edits:
                self._seconds, self._timed_out = seconds, False
                return self._apply(self._edits[number])
        return None

    @contextlib.contextmanager
    def calling(self) -> Iterator[None]:
        """Traces or times one call."""
        if self._edits:  # the rest of a batch would loop too
            self.stop_if_late()
        self._timed_out, began = False, time.process_time()
        self._deadline = began + self._seconds
        alarm.start(self._seconds, self._interrupt)
        try:
            with self.trace.running() if self._is_tracing else contextlib.nullcontext():
                yield
        finally:
            alarm.stop()
            self._longest = max(self._longest, time.process_time() - began)

    def stop_if_late(self) -> None:
        if self._timed_out:
            raise TookTooLong

    def _interrupt(self, _signal: int, frame: FrameType | None) -> None:
        self._timed_out = time.process_time() > self._deadline
        while frame and frame.f_code.co_filename not in self.trace.paths:
            if frame.f_code.co_filename == f"{_OWN_FILES}runner.py":
                return  # never in the middle of a message to the judge
            frame = frame.f_back
        if frame:
            self.stop_if_late()

    def _all_edits(self, passed: list[str]) -> Iterator[Edit]:
        functions = {
            step.statement.name: step.statement
            for _, step in self._definitions
            if isinstance(step.statement, ast.FunctionDef)
        }
        tested = _called_by(passed, functions)
        for place, (script, (_, statement, *_)) in enumerate(self._definitions):
            lines = range(statement.lineno, (statement.end_lineno or 0) + 1)
            ran = {n for n in lines if self.trace.visits[script.path, n]}
            is_constant = isinstance(statement, ast.Assign | ast.AnnAssign)
            found = list(
                sites(statement, skip=lambda node: isinstance(node, ast.Raise | ast.Assert))
            )
            if not (ran or is_constant) or len(found) > MAX_NODES:
                continue
            kinds: dict[str, set[str]] = {}
            for line in sorted(ran):
                for name, seen in self.trace.kinds[script.path, line].items():
                    kinds.setdefault(name, set()).update(seen)
            names = names_in(found, kinds, functions)
            penalty = TESTED_PENALTY if getattr(statement, "name", "") in tested else 0
            for rank, kind, line, site, new in _edits_of(statement, found, names, ran | {lines[0]}):
                rank += 0 if kind == "check_copy" else penalty  # its own tests cannot see that
                # A missing step can be put back on several lines, and is most often the last.
                order = -line if kind in ("check_missing", "check_sign", "check_direction") else 0
                yield Edit(
                    (rank, bool(order), place, order), kind, line, site, new, script, statement
                )

    def _apply(self, edit: Edit) -> list[Any] | None:
        """Defines everything afresh, so that no cache keeps an earlier edit's answers."""
        new = edit.replacement.build() if isinstance(edit.replacement, Lazy) else edit.replacement
        try:
            for node in new if isinstance(new, list) else [new]:
                _give_positions(node, edit.line)
            with edit.site.holding(new):
                edited = edit.script.compile(edit.statement, LAZY_ANNOTATIONS)
            for script, step in self._definitions:
                scope = self._scopes[script]
                scope["__builtins__"].update(_TOOLS)
                _run(edited if step.statement is edit.statement else step.code, scope)
            vars(self._program.module).update({n: its[n] for n, its in self._borrowed.items()})
        except (SyntaxError, ValueError, TypeError):
            return None
        return [edit.script.name, edit.line, edit.kind, edit.rank[0]]


def _called_by(names: list[str], functions: dict[str, ast.FunctionDef]) -> set[str]:
    found, pending = set(), list(names)
    while pending:
        if (name := pending.pop()) in functions and name not in found:
            found.add(name)
            pending += [n.id for n in ast.walk(functions[name]) if isinstance(n, ast.Name)]
    return found


def _run(code: CodeType, scope: dict[str, Any]) -> None:
    with contextlib.suppress(Exception):
        exec(code, scope)


def _give_positions(node: ast.AST, line: int, depth: int = 4) -> None:
    """The compiler needs one on each new node. Those are near the top of an edit."""
    if "lineno" in node._attributes and not hasattr(node, "lineno"):
        vars(node).update(lineno=line, end_lineno=line, col_offset=0, end_col_offset=0)
    for child in ast.iter_child_nodes(node) if depth else ():
        _give_positions(child, line, depth - 1)


def _is_definition(statement: ast.stmt, program: Program) -> bool:
    """Something that is quick to run again: no demo, and no table that took long to compute."""
    if isinstance(statement, ast.ImportFrom):
        return statement.module in program.modules
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        calls = [node for node in ast.walk(statement) if isinstance(node, ast.Call)]
        return all(getattr(call.func, "id", "") in ("dict", "set", "list") for call in calls)
    return isinstance(statement, ast.FunctionDef | ast.ClassDef)


def _edits_of(
    statement: ast.stmt, found: list[Site], names: Names, ran: set[int]
) -> Iterator[tuple[int, str, int, Site, Any]]:
    for site in found:
        inside = next(each for each in reversed(site.ancestors) if isinstance(each, ast.stmt))
        if isinstance(site.node, ast.expr) and ran & {inside.lineno, site.node.lineno}:
            for rank, kind, new in expression_edits(site, names):
                yield rank, kind, site.node.lineno, site, new
    for owner in [statement, *(site.node for site in found if isinstance(site.node, ast.stmt))]:
        for field in ("body", "orelse"):
            if block := getattr(owner, field, None):
                place = Site(block, vars(owner), field, (owner,))
                for rank, kind, line, edited in block_edits(block, owner, names, ran):
                    yield rank, kind, line, place, edited
