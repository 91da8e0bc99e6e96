"""Finds the functions of a suite that check an argument after the solution has had it.

Arguments are copies, so such a check could never fail. These functions get to see the changes.
"""

import ast
from collections.abc import Iterator

HOOK = "__watch_arguments__"


def mark_functions(module: ast.Module) -> None:
    for function in ast.walk(module):
        if isinstance(function, ast.FunctionDef) and _checks_an_argument(function):
            call = ast.Expr(
                ast.Call(ast.Name(HOOK, ast.Load()), [ast.Name("solution", ast.Load())], [])
            )
            place = 0 if ast.get_docstring(function) is None else 1
            function.body.insert(
                place, ast.fix_missing_locations(ast.copy_location(call, function))
            )


def _names(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def _checks_an_argument(function: ast.FunctionDef) -> bool:
    if "solution" not in (parameter.arg for parameter in function.args.args):
        return False
    nodes = sorted(
        (node for node in ast.walk(function) if isinstance(node, ast.stmt | ast.Call)),
        key=lambda node: (node.lineno, node.col_offset),
    )
    answers, passed = {"solution"}, set[str]()
    for node in nodes:
        if isinstance(node, ast.Assign) and _names(node.value) & answers:
            answers.update(*map(_names, node.targets))
        elif isinstance(node, ast.For) and _names(node.iter) & answers:
            answers |= _names(node.target)
        elif isinstance(node, ast.Call) and _names(node.func) & answers:
            given = [*node.args, *(keyword.value for keyword in node.keywords)]
            passed |= {each.id for each in given if isinstance(each, ast.Name)} - answers
        for condition in _conditions(node):
            is_identity = (
                isinstance(condition, ast.Compare)
                and any(isinstance(each, ast.Is | ast.IsNot) for each in condition.ops)
                and any(
                    getattr(each, "id", "") in passed
                    for each in (condition.left, *condition.comparators)
                )
            )
            if is_identity or (_names(condition) & passed and not _names(condition) & answers):
                return True
    return False


def _conditions(node: ast.AST) -> Iterator[ast.expr]:
    if isinstance(node, ast.Assert):
        yield from node.test.values if isinstance(node.test, ast.BoolOp) else [node.test]
    elif isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2].startswith(
        "assert"
    ):
        yield node
