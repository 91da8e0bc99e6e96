"""Errors in an exercise's files that Python and pytest accept in silence."""

import ast
from collections.abc import Collection, Iterator

from grader.core.course import Exercise
from grader.core.inspection import functions_in, leaks, parse
from grader.sandbox.forbidden import resolve

Found = Iterator[tuple[int, str]]  # the line, and what to do about it

_BROADCASTING = {"allclose", "isclose", "assert_allclose", "assert_array_almost_equal"}
_GLOBAL_CHANCE = {"random", "np.random", "numpy.random"}
_SEEDED = {"default_rng", "Generator", "PCG64", "Random", "RandomState", "SeedSequence"}


def problems(exercise: Exercise) -> Iterator[str]:
    suites = [exercise.public / "test_public.py", exercise.secret / "test_hidden.py"]
    needed = [exercise.handout, exercise.stub, exercise.solution, *suites]
    if missing := [path for path in needed if not path.is_file()]:
        yield from (f"{path} is missing." for path in missing)
        return
    stub, reference = functions_in(exercise.stub), functions_in(exercise.solution)
    # An instructor's own stub and tests have been tried as they are.
    for name, function in stub.items() if not exercise.existing_tests.is_dir() else ():
        if name not in reference:
            yield f"The stub has {name}, and the reference does not."
        elif (mine := _signature(function)) != (theirs := _signature(reference[name])):
            yield f"The stub has {mine}, and the reference has {theirs}."
    yield from leaks(exercise)
    for name in exercise.forbid:
        try:
            resolve(name)
        except (ImportError, AttributeError):
            yield f"forbid: Python has no {name}. Give the full name, as in numpy.polyfit."
    for path in exercise.grading_files():
        is_given = path.parent == exercise.existing_tests or path.name in exercise.files
        is_solution = path.name == "solution.py" or path == exercise.stub
        if path.suffix == ".py" and not is_given and not is_solution:
            read = _in_mistakes if path.name == "mistakes.py" else _in_suite
            for line, advice in sorted(read(parse(path), exercise.id)):
                yield f"{path}, line {line}: {advice}"


def _signature(function: ast.FunctionDef) -> str:
    for node in ast.walk(function.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    return f"{function.name}({ast.unparse(function.args)})"


def _in_suite(module: ast.Module, exercise_id: str) -> Found:
    yield from _definitions(module)
    for node in ast.walk(module):
        yield from _broadcasting(node)
        yield from _imports(node, exercise_id)
        match node:
            case ast.Expr(value=ast.Compare()):
                yield node.lineno, "this comparison tests nothing. Put `assert` before it."
            case ast.Call(func=ast.Attribute(value=owner, attr=name)):
                seeded = name in _SEEDED and bool(node.args or node.keywords)
                if ast.unparse(owner) in _GLOBAL_CHANCE and not seeded:
                    yield (
                        node.lineno,
                        f"{ast.unparse(node.func)} ignores the gradebook's seed, so students "
                        "would get different inputs. Use the `rng` that you are given.",
                    )


def _in_mistakes(module: ast.Module, exercise_id: str) -> Found:
    yield from _definitions(module)
    used = {node.id for node in ast.walk(module) if isinstance(node, ast.Name)}
    for node in module.body:
        yield from _imports(node, exercise_id)
        if isinstance(node, ast.FunctionDef) and not (node.decorator_list or node.name in used):
            yield node.lineno, f'{node.name} is never used. Mark it with @mistake("function").'


def _definitions(module: ast.Module) -> Found:
    seen = set()
    for node in module.body:
        if not isinstance(node, ast.FunctionDef):
            continue
        if node.name in seen:
            yield node.lineno, f"a second {node.name} replaces the first. Rename one."
        seen.add(node.name)
        for mark in map(ast.unparse, node.decorator_list):
            if mark in ("part", "mistake"):
                yield node.lineno, f'@{mark} needs a name, as in @{mark}("median").'
            elif mark.startswith("part(") and not node.name.startswith("test"):
                yield node.lineno, f"{node.name} never runs. Call it test_{node.name}."
            elif mark.startswith(("pytest.mark.skip", "pytest.mark.xfail")):
                yield node.lineno, "a test carries points, so it cannot be skipped. Remove it."


def _imports(node: ast.AST, exercise_id: str) -> Found:
    names: Collection[str | None]
    match node:
        case ast.Import():
            names = [alias.name for alias in node.names]
        case ast.ImportFrom():
            names = [node.module]
        case _:
            return
    for name in names:
        if name in (exercise_id, "solution", f"exercises.{exercise_id}.{exercise_id}"):
            yield (
                node.lineno,
                "a test reaches the student's code as `solution.f(...)`, through the fixture. "
                f"A mistake has `from reference.{exercise_id} import solution`.",
            )
        elif name == "test_public":
            yield node.lineno, f"import it by its full name, exercises.{exercise_id}.test_public."


def _broadcasting(statement: ast.AST) -> Found:
    if isinstance(statement, ast.Assert):
        suspects = list(ast.walk(statement.test))
    else:
        suspects = [statement] if "assert_" in getattr(statement, "attr", "") else []
    for node in suspects:
        match node:
            case ast.Attribute(value=ast.Name(id="math")):
                pass
            case ast.Attribute(attr=name, lineno=line) if name in _BROADCASTING:
                yield line, f"{name} broadcasts. Use == or close_to."
