"""Small mechanical changes to Python code: for mutants, and for finding a student's slip."""

import ast
import copy
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

_OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div],
    ast.Div: [ast.Mult],
    ast.FloorDiv: [ast.Mult],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.GtE, ast.LtE],
    ast.LtE: [ast.Gt, ast.Lt],
    ast.Gt: [ast.LtE, ast.GtE],
    ast.GtE: [ast.Lt, ast.Gt],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}
_PAIRS = [("min", "max"), ("argmin", "argmax"), ("minimum", "maximum"), ("any", "all")]
_PAIRS += [("zeros", "ones"), ("exp", "log")]
_OPPOSITES = {one: other for pair in _PAIRS for one, other in (pair, pair[::-1])}


def changed(node: Any, **fields: object) -> Any:
    twin: ast.AST = copy.copy(node)
    vars(twin).update(fields)
    return twin


def replacements(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.BinOp(op=op) | ast.AugAssign(op=op) | ast.BoolOp(op=op):
            yield from (changed(node, op=new()) for new in _OPERATORS.get(type(op), ()))
        case ast.Compare(ops=[op, *rest]):
            yield from (changed(node, ops=[new(), *rest]) for new in _OPERATORS[type(op)])
        case ast.UnaryOp(op=ast.USub() | ast.Not() | ast.Invert(), operand=operand):
            yield operand
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            # One more than a large bound would change nothing.
            yield ast.Constant(value + 1 if value < 10 else 1)
        case ast.Call(func=ast.Name(id=name) as func) if name in _OPPOSITES:
            yield changed(node, func=changed(func, id=_OPPOSITES[name]))
        case ast.Call(func=ast.Attribute(attr=name) as func) if name in _OPPOSITES:
            yield changed(node, func=changed(func, attr=_OPPOSITES[name]))
        case ast.Expr(value=ast.Call()) | ast.Continue():
            yield ast.Pass()


class Site(NamedTuple):
    """A place in a tree: `holder[key]` is `node`."""

    node: Any
    holder: Any
    key: int | str
    ancestors: tuple[ast.AST, ...]  # outermost first

    @property
    def parent(self) -> Any:
        return self.ancestors[-1]

    @contextmanager
    def holding(self, replacement: Any) -> Iterator[None]:
        self.holder[self.key] = replacement
        try:
            yield
        finally:
            self.holder[self.key] = self.node


def sites(
    node: ast.AST,
    skip: Callable[[ast.AST], bool] = lambda _: False,
    above: tuple[ast.AST, ...] = (),
) -> Iterator[Site]:
    """Every node below `node`, apart from annotations, decorators and what `skip` names."""
    ancestors = (*above, node)
    for field, content in ast.iter_fields(node):
        if field in ("annotation", "returns", "decorator_list"):
            continue
        holder: Any = content if isinstance(content, list) else vars(node)
        for key in range(len(content)) if isinstance(content, list) else [field]:
            if isinstance(child := holder[key], ast.AST) and not skip(child):
                yield Site(child, holder, key, ancestors)
                yield from sites(child, skip, ancestors)
