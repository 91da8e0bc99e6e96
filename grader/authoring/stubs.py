"""A stub from a solution: what the tests use, with signatures and docstrings and no answers."""

import ast
import copy
from collections.abc import Collection

from grader.authoring.existing_files import names_defined

_Function = ast.FunctionDef | ast.AsyncFunctionDef


def derive_stub(solution: ast.Module, used: Collection[str]) -> str:
    """`used` holds the names and attributes that appear in the tests."""
    defined = {name for node in solution.body for name in names_defined(node)}
    kept: dict[int, ast.stmt] = {}
    needed: set[str] = set()  # by what is kept, as a base class or a default value
    for _ in solution.body:
        before = len(kept)
        for place, node in enumerate(solution.body):
            names = set(names_defined(node))
            if names & needed or any(name in used for name in names):
                kept[place] = _blank(node, used, defined, is_needed=bool(names & needed))
                loaded = (n for n in ast.walk(kept[place]) if isinstance(n, ast.Name))
                needed |= {n.id for n in loaded if isinstance(n.ctx, ast.Load)}
        if len(kept) == before:
            break
    imports = [found for node in solution.body if (found := _import_of(node, needed))]
    heading = [_docstring(solution), "\n".join(map(ast.unparse, imports))]
    blocks = ["\n\n".join(filter(None, heading)), *(ast.unparse(kept[n]) for n in sorted(kept))]
    return "\n\n\n".join(filter(None, blocks)) + "\n"


def _docstring(module: ast.Module) -> str:
    return ast.unparse(ast.Module(_documentation(module), []))


def _documentation(node: ast.Module | ast.ClassDef | _Function) -> list[ast.stmt]:
    return node.body[:1] if ast.get_docstring(node) else []


def _import_of(node: ast.stmt, needed: set[str]) -> ast.stmt | None:
    if not isinstance(node, ast.Import | ast.ImportFrom):
        return None
    if getattr(node, "module", "") == "__future__":
        return node
    node = copy.copy(node)
    names = [(each.asname or each.name.partition(".")[0], each) for each in node.names]
    node.names = [each for name, each in names if name in needed or name == "*"]
    return node if node.names else None


def _blank(node: ast.stmt, used: Collection[str], defined: set[str], is_needed: bool) -> ast.stmt:
    node = copy.deepcopy(node)
    if isinstance(node, ast.ClassDef | _Function):
        node.decorator_list = [
            each
            for each in node.decorator_list
            if not any(getattr(name, "id", "") in defined for name in ast.walk(each))
        ]
    if isinstance(node, _Function):
        node.body = [*_documentation(node), *ast.parse("raise NotImplementedError").body]
    elif isinstance(node, ast.ClassDef):
        node.body = [*_documentation(node), *_members(node, used, defined)] or [ast.Pass()]
    elif not is_needed:
        return ast.parse(" = ".join([*names_defined(node), "None"])).body[0]
    return node


def _members(kind: ast.ClassDef, used: Collection[str], defined: set[str]) -> list[ast.stmt]:
    is_enumeration = any(ast.unparse(base).endswith(("Enum", "Flag")) for base in kind.bases)
    members: list[ast.stmt] = []
    for node in kind.body:
        names = names_defined(node)
        if isinstance(node, ast.AnnAssign) and (kind.decorator_list or not node.value):
            members.append(node)  # a field, which is part of the signature
        elif isinstance(node, _Function) and node.name.endswith("__"):
            members.append(_blank(node, used, defined, is_needed=False))
        elif any(name in used for name in names):
            members.append(_blank(node, used, defined, is_needed=is_enumeration))
    return members
