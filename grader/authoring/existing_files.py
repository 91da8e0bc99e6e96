"""Reading an instructor's test file and solution: what they import, open and patch."""

import ast
import importlib.util
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from grader.core.errors import GradeboxError
from grader.core.inspection import parse
from grader.judge import patched_open

_CONSOLE = ("builtins.input", "builtins.print", "sys.stdin", "sys.stdout", "sys.stderr")
_PATCHES = ["patch", "patch.object", "patch.dict", "patch.multiple"]
_PATCHES += ["monkeypatch.setattr", "monkeypatch.delattr", "monkeypatch.setenv"]


def imports_of(tree: ast.AST) -> dict[str, set[str]]:
    """Each module that is imported, with the names taken from it."""
    found: dict[str, set[str]] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                found.setdefault(alias.name, set())
        elif isinstance(node, ast.ImportFrom):
            found.setdefault(node.module or "", set()).update(each.name for each in node.names)
        elif isinstance(node, ast.Call) and ast.unparse(node.func).endswith("import_module"):
            found |= {text: set() for text in _strings(node)}
    return found


def top_level_names(tree: ast.Module) -> list[str]:
    return list(dict.fromkeys(name for node in tree.body for name in names_defined(node)))


def names_defined(node: ast.stmt) -> list[str]:
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return [node.name]
    if not isinstance(node, ast.Assign | ast.AnnAssign):
        return []
    targets = node.targets if isinstance(node, ast.Assign) else [node.target]
    names = (each for target in targets for each in ast.walk(target) if isinstance(each, ast.Name))
    return [each.id for each in names if isinstance(each.ctx, ast.Store)]


def words_in(trees: Iterable[ast.AST]) -> set[str]:
    """Every name, attribute and string, any of which may stand for something of the solution's."""
    fields = (
        getattr(n, f, None)
        for t in trees
        for n in ast.walk(t)
        for f in ("id", "attr", "name", "value")
    )
    return {each for each in fields if isinstance(each, str)}


def is_installed(module: str) -> bool:
    top = module.partition(".")[0]
    if top in sys.stdlib_module_names:
        return True
    spec = importlib.util.find_spec(top) if top.isidentifier() else None
    return bool(spec and {"site-packages", "dist-packages"} & set(Path(spec.origin or "").parts))


def student_module(tests: Path, solution: Path, hints: list[str]) -> str:
    """The name under which the tests import the student's code."""
    suite = [tests, *filter(Path.is_file, [tests.with_name("conftest.py")])]
    trees = [parse(path) for path in (*suite, *helpers_of(suite, hints, tests.parent))]
    imported = {name: taken for tree in trees[::-1] for name, taken in imports_of(tree).items()}
    candidates = {name.rpartition(".")[2]: taken for name, taken in imported.items() if name}
    own = {name.rpartition(".")[2] for name in imported if name and not is_installed(name)}
    inside = {n for name, taken in imported.items() if not is_installed(name) for n in taken}
    defined = set(top_level_names(parse(solution)))
    # An installed package may happen to have the same name.
    own |= {
        n
        for n, taken in candidates.items()
        if taken & defined and n not in sys.stdlib_module_names and taken <= defined
    }
    for hint in hints:
        if hint in candidates or (hint in inside and hint not in defined):
            return hint
    used = words_in(trees) & defined
    scores = {
        name: len(candidates[name] & defined if candidates[name] - {"*"} else used) for name in own
    }
    # A file beside the tests is a helper of theirs, unless nothing else can be the student's.
    ranked = sorted(
        own, key=lambda n: (not scores[n], tests.with_name(f"{n}.py").exists(), -scores[n], n)
    )
    if not ranked:
        raise GradeboxError(
            f"{tests} imports no module that could be the student's. The tests must import it by "
            f"name, as in `from {solution.stem} import ...`."
        )
    return ranked[0]


def helpers_of(files: list[Path], excluded: Iterable[str], folder: Path) -> list[Path]:
    """The modules beside these files, or in `folder`, that they import, directly or not."""
    found, pending, skipped = list[Path](), list(files), set(excluded)
    while pending:
        path = pending.pop()
        for name in imports_of(parse(path)):
            stem = name.rpartition(".")[2]
            places = (place / f"{stem}.py" for place in (path.parent, folder))
            helper = next(filter(Path.is_file, places), None)
            if (
                helper
                and stem not in skipped
                and name.partition(".")[0] not in sys.stdlib_module_names
            ):
                skipped.add(stem)
                found.append(helper)
                pending.append(helper)
    return found


def data_files(sources: Iterable[Path], folders: list[Path]) -> dict[str, Path]:
    """The files and folders that a string in the code names. Python files are never data."""
    texts = {text for path in sources for text in _strings(parse(path))}
    names = {text.replace("\\", "/").removeprefix("./").lstrip("/").split("/")[0] for text in texts}
    return {
        path.name: path
        for folder in reversed(folders)
        for path in sorted(folder.iterdir())
        if path.name in names and path.suffix != ".py" and not path.name.startswith(".")
        if path.name not in ("README.md", "exercise.toml", "tests")
        if not any(path.rglob("*.py"))
    }


def _strings(tree: ast.AST) -> Iterator[str]:
    constants = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return (value for value in constants if isinstance(value, str))


def patched_by(test: str, trees: list[ast.Module], module: str) -> str:
    """What the test, its set-up or its fixtures patch in the judge, where no student's code is."""
    members = {getattr(node, "name", ""): node for tree in reversed(trees) for node in tree.body}
    owner, _, method = test.partition("::")
    scope: list[ast.AST] = []
    if isinstance(kind := members.get(owner), ast.ClassDef):
        members |= {getattr(node, "name", ""): node for node in kind.body}
        scope += kind.decorator_list
    pending = [method or owner, "setUp", "setUpClass", "setup_method"]
    for name, node in members.items():
        if any("autouse=True" in ast.unparse(each) for each in getattr(node, "decorator_list", ())):
            pending.append(name)
    while pending:
        if isinstance(function := members.pop(pending.pop(), None), ast.FunctionDef):
            scope.append(function)
            pending += [*words_in([function]), *(each.arg for each in function.args.args)]
    nodes = [each for node in scope for each in ast.walk(node)]
    reads_calls = any("call" in each.attr for each in nodes if isinstance(each, ast.Attribute))
    for call in nodes:
        if isinstance(call, ast.Call) and f".{ast.unparse(call.func)}".endswith(
            tuple(f".{each}" for each in _PATCHES)
        ):
            is_dotted = call.args[:1] and isinstance(call.args[0], ast.Constant)
            pieces = [ast.unparse(each).strip("'") for each in call.args[: 1 if is_dotted else 2]]
            target = ".".join(pieces)
            is_idle = not reads_calls and _only_wraps(call, target)
            if target not in (*_CONSOLE, *patched_open.targets(module)) and not is_idle:
                return target
    return ""


def _only_wraps(patch: ast.Call, target: str) -> bool:
    """Such a patch records calls, and changes nothing."""
    options = {each.arg: ast.unparse(each.value) for each in patch.keywords if each.arg != "name"}
    return options == {"wraps": target}
