"""Small edits of a block of statements: one moves, goes, or is written a little differently."""

import ast
from collections.abc import Iterator
from typing import Any

from grader.core.mutation import changed
from grader.sandbox.expression_edits import Names, operators_like

BlockEdits = Iterator[tuple[int, str, int, list[Any]]]  # rank, kind, line, the new block

_LOOPS = (ast.For, ast.While)


def block_edits(block: list[Any], owner: ast.AST, names: Names, ran: set[int]) -> BlockEdits:
    for at, statement in enumerate(block):
        before, after, line = block[:at], block[at + 1 :], statement.lineno
        if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant):
            continue
        if line not in ran:
            continue
        for rank, kind, new in _rewritten(statement, names):
            yield rank, kind, line, [*before, *new, *after] or [ast.Pass()]
        if after and not isinstance(statement, ast.FunctionDef):
            for distance in range(1, min(len(after), 4) + 1):
                moved = [*before, *after[:distance], statement, *after[distance:]]
                yield 1 if distance == 1 else 2, "check_sequence", line, moved
        for distance in range(2, min(at, 4) + 1):
            yield (
                2,
                "check_sequence",
                line,
                [*before[:-distance], statement, *before[-distance:], *after],
            )
        if isinstance(statement, (*_LOOPS, ast.If)):
            yield from _in_or_out(statement, before, after)
    last = block[-1]
    if isinstance(owner, (*_LOOPS, ast.If)) and last.lineno in ran:
        yield 1, "check_exit", last.end_lineno, [*block, ast.Break()]
        for statement in _forgotten_updates(names):
            yield 3, "check_update", last.end_lineno, [*block, statement]
    if isinstance(owner, ast.FunctionDef) and not isinstance(last, ast.Return):
        for name in names.kinds:
            yield 1, "check_return", last.end_lineno, [*block, *ast.parse(f"return {name}").body]


def _rewritten(statement: Any, names: Names) -> Iterator[tuple[int, str, list[Any]]]:
    match statement:
        case ast.AugAssign(target=target, op=op, value=value):
            yield from (
                (0, "check_operator", [changed(statement, op=n)]) for n in operators_like(op)
            )
            yield 0, "check_operator", [ast.Assign([target], value)]
            fresh = ast.BinOp(changed(target, ctx=ast.Load()), op, value)
            yield 1, "check_copy", [ast.Assign([target], fresh)]
        case ast.Assign(targets=[ast.Name() | ast.Subscript() as target], value=value):
            for op in (ast.Add(), ast.Mult(), ast.Sub(), ast.BitOr()):
                yield 0, "check_operator", [ast.AugAssign(target, op, value)]
            if isinstance(target, ast.Subscript):
                get = ast.Attribute(target.value, "get", ast.Load())
                total = ast.BinOp(
                    ast.Call(get, [target.slice, ast.Constant(0)], []), ast.Add(), value
                )
                yield 1, "check_operator", [ast.Assign([target], total)]
            if isinstance(value, ast.Name | ast.Subscript):
                sides = [changed(value, ctx=ast.Store())], changed(target, ctx=ast.Load())
                yield 0, "check_order", [ast.Assign(*sides)]
        case ast.Break() | ast.Continue():
            yield 0, "check_exit", [ast.Continue() if type(statement) is ast.Break else ast.Break()]
        case ast.Return():
            yield from ((1, "check_exit", [each]) for each in (ast.Continue(), ast.Break()))
        case ast.Expr(value=value):
            yield 1, "check_return", [ast.Return(value)]
            if isinstance(value, ast.Call):
                if getattr(value.func, "id", "") == "print" and value.args:
                    yield 0, "check_return", [ast.Return(value.args[0])]
                for name in names.kinds:  # a result that was computed and dropped
                    yield 2, "check_update", [ast.Assign([ast.Name(name, ast.Store())], value)]
        case ast.If(test=test, body=body, orelse=other):
            if not other:
                yield 1, "check_condition", [ast.While(test, body, [])]
            elif isinstance(other[0], ast.If):
                yield 1, "check_condition", [changed(statement, orelse=[]), *other]
    if not isinstance(statement, (*_LOOPS, ast.FunctionDef)):
        yield 1, "check_extra", []


def _in_or_out(compound: Any, before: list[Any], after: list[Any]) -> BlockEdits:
    body = compound.body
    kind = "check_loop" if isinstance(compound, _LOOPS) else "check_indentation"

    def holding(inner: list[Any]) -> Any:
        return changed(compound, body=inner or [ast.Pass()])

    for count in range(1, min(len(body), 3) + 1):
        first = body[-count]
        which = "return_in_loop" if type(first) is ast.Return and kind == "check_loop" else kind
        yield 0, which, first.lineno, [*before, holding(body[:-count]), *body[-count:], *after]
    for at, inner in enumerate(body[:3]):
        yield 0, kind, inner.lineno, [*before, inner, holding(body[:at] + body[at + 1 :]), *after]
    for count in range(1, min(len(after), 3) + 1):
        yield 0, kind, after[0].lineno, [*before, holding(body + after[:count]), *after[count:]]
    for at in range(max(0, len(before) - 4), len(before)):
        rest = before[:at] + before[at + 1 :]
        yield 0, kind, before[at].lineno, [*rest, holding([before[at], *body]), *after]
    match body[-1]:
        case ast.If(orelse=[ast.Return() as early]) if kind == "check_loop":
            patient = holding([*body[:-1], changed(body[-1], orelse=[])])
            yield 0, "return_in_loop", early.lineno, [*before, patient, early, *after]


def _forgotten_updates(names: Names) -> Iterator[ast.stmt]:
    for name, kinds in names.kinds.items():
        lines = [f"{name} = {other}" for other in names.of(*kinds) if other != name]
        lines += [f"{name} += 1", f"{name} = True", f"{name} = False"] if "number" in kinds else []
        lines += [f"{name} *= {other}" for other in names.of("number") if "number" in kinds]
        lines += [f"{name}.add({other})" for other in names.kinds if "set" in kinds]
        yield from ast.parse("\n".join(lines)).body
