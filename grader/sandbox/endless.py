"""Recognising a `while` loop that can never end, so that nobody waits out its time limit.

It must never accuse a loop that could end. Whatever it cannot prove is left to the limit.
"""

import ast
import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import CodeType, FrameType
from typing import NamedTuple

import numpy as np

_EXITS = (ast.Break, ast.Return, ast.Yield, ast.YieldFrom, ast.Await)
# Code that stands in the loop but may run after it.
_DEFERRED = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda, ast.GeneratorExp)
_RAISES = (ast.Raise, ast.Assert)
_CATCHES = (ast.Try, ast.TryStar, ast.With)
_PURE = (ast.Compare, ast.BoolOp, ast.BinOp, ast.UnaryOp, ast.Constant, ast.Name, ast.Load)
_OPERATORS = (ast.cmpop, ast.boolop, ast.operator, ast.unaryop)
_UNCHANGING = (int, float, bool, str, type(None), np.float64, np.int64, np.bool_)


class Loop(NamedTuple):
    """Nothing in it assigns to its condition, so it is endless once `holds` is true."""

    lines: range
    condition: CodeType
    names: frozenset[str]  # compared as they are
    measured: frozenset[str]  # only passed to len()

    def holds(self, variables: Mapping[str, object], *, outermost: bool) -> bool:
        return (
            (outermost or not self.measured)
            and all(name in variables for name in self.names | self.measured)
            and all(type(variables[name]) in _UNCHANGING for name in self.names)
            and all(type(variables[name]) in (list, tuple, str) for name in self.measured)
            and bool(eval(self.condition, {}, variables))
        )

    def __str__(self) -> str:
        names = " or ".join(sorted(self.names))
        why = f"nothing in it changes {names}" if names else "nothing in it leaves the loop"
        return f"The loop on line {self.lines[0]} never ends: {why}."


class Loops:
    """The suspect loops of one file."""

    def __init__(self, text: str) -> None:
        tree = ast.parse(text)
        nodes = list(ast.walk(tree))
        self._guarded = [_lines(node) for node in nodes if isinstance(node, _CATCHES)]
        raisers = _raisers(nodes)
        self._loops: list[Loop] = []
        if raisers is not None and not any(map(_is_dynamic, nodes)):
            self._loops = list(_loops(tree, raisers))

    def endless(self, stack: Sequence[tuple[FrameType, int]]) -> Loop | None:
        """`stack` has the file's frames and their lines, innermost first."""
        # Under a `try` or a `with`, any exception may be a loop's way out.
        if any(line in lines for _, line in stack for lines in self._guarded):
            return None
        for (frame, line), loop in itertools.product(stack, self._loops):
            if line in loop.lines:
                # A module's variables can be changed from anywhere, so they prove nothing.
                variables = {} if frame.f_code.co_name == "<module>" else frame.f_locals
                if loop.holds(variables, outermost=frame is stack[-1][0]):
                    return loop
        return None


def _lines(node: ast.stmt) -> range:
    return range(node.lineno, (node.end_lineno or 0) + 1)


def _raisers(nodes: list[ast.AST]) -> set[str] | None:
    """The functions that may raise on purpose, or None if they can run under another name."""
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
    names: set[str] = set()
    while more := {f.name for f in functions if _may_raise(ast.walk(f), names)} - names:
        names |= more
    called = {id(node.func) for node in nodes if isinstance(node, ast.Call)}
    aliased = any(isinstance(n, ast.Name) and n.id in names and id(n) not in called for n in nodes)
    indirect = any(
        (
            isinstance(node, (ast.ClassDef, ast.Lambda, ast.GeneratorExp))
            or getattr(node, "decorator_list", None)
        )
        and _may_raise(ast.walk(node), names)
        for node in nodes
    )
    lazy = names and any(isinstance(node, (ast.Yield, ast.YieldFrom)) for node in nodes)
    return None if aliased or indirect or lazy else names


def _may_raise(nodes: Iterable[ast.AST], raisers: set[str]) -> bool:
    return any(
        isinstance(n, _RAISES) or (isinstance(n, ast.Name) and n.id in raisers) for n in nodes
    )


def _is_dynamic(node: ast.AST) -> bool:
    """Code that rebinds names behind our back, or has its own len()."""
    match node:
        case ast.Global() | ast.Nonlocal():
            return True
        case ast.Name(id="exec" | "eval" | "globals" | "locals" | "vars" | "setattr" | "next"):
            return True
        case ast.Name(id="len", ctx=ast.Store()) | ast.arg(arg="len") | ast.FunctionDef(name="len"):
            return True
        case ast.FunctionDef(name="__next__" | "__getitem__"):
            return True
    return False


def _loops(tree: ast.Module, raisers: set[str]) -> Iterator[Loop]:
    for loop in ast.walk(tree):
        if not isinstance(loop, ast.While):
            continue
        inside = [node for statement in loop.body for node in ast.walk(statement)]
        lengths = [node for node in ast.walk(loop.test) if _measures(node)]
        within = {id(part) for call in lengths for part in ast.walk(call)}
        rest = [node for node in ast.walk(loop.test) if id(node) not in within]
        if any(isinstance(node, _EXITS + _DEFERRED) for node in inside) or not all(
            isinstance(node, _PURE + _OPERATORS) for node in rest
        ):
            continue
        if _may_raise(inside, raisers):
            continue
        names = frozenset(node.id for node in rest if isinstance(node, ast.Name))
        measured = frozenset(map(_measures, lengths))
        if (names | measured) & _bound(inside) or (
            measured and not measured <= _only_read(tree, loop)
        ):
            continue
        lines = range(loop.lineno, (loop.body[-1].end_lineno or 0) + 1)
        yield Loop(lines, compile(ast.Expression(loop.test), "condition", "eval"), names, measured)


def _measures(node: ast.AST) -> str:
    match node:
        case ast.Call(func=ast.Name(id="len"), args=[ast.Name(id=name)], keywords=[]):
            return name
    return ""


def _bound(nodes: list[ast.AST]) -> set[str]:
    """Assignments and deletions, and the names that `def`, `import` and `case` give."""
    stored = {n.id for n in nodes if isinstance(n, ast.Name) and not isinstance(n.ctx, ast.Load)}
    return stored | {getattr(n, field, "") for n in nodes for field in ("name", "asname", "rest")}


def _only_read(tree: ast.Module, loop: ast.While) -> set[str]:
    """Parameters that are only indexed and measured, so that nothing can change their length.

    The caller might hold an alias, so this counts only when the caller is the judge.
    """
    for function in tree.body:
        if isinstance(function, ast.FunctionDef) and any(loop is n for n in ast.walk(function)):
            nodes = list(ast.walk(function))
            read = [n.args[0] for n in nodes if isinstance(n, ast.Call) and _measures(n)]
            read += [
                n.value
                for n in nodes
                if isinstance(n, ast.Subscript) and isinstance(n.ctx, ast.Load)
            ]
            used = {n.id for n in nodes if isinstance(n, ast.Name) and n not in read}
            return {parameter.arg for parameter in function.args.args} - used
    return set()
