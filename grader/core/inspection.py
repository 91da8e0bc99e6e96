"""Reading an exercise's source files: the functions to write, and secrets in public files."""

import ast
from collections.abc import Iterator
from pathlib import Path

from grader.core.course import Exercise
from grader.core.errors import GradeboxError
from grader.core.text import decode_source


def parse(path: Path) -> ast.Module:
    try:
        return ast.parse(decode_source(path.read_bytes()))
    except SyntaxError as error:
        raise GradeboxError(f"{path}, line {error.lineno}: {error.msg}.") from None


def functions_in(path: Path) -> dict[str, ast.FunctionDef]:
    return functions_of(parse(path))


def functions_of(module: ast.Module) -> dict[str, ast.FunctionDef]:
    """The top-level functions, and the methods under names such as `Agent.act`."""
    found: dict[str, ast.FunctionDef] = {}
    for node in module.body:
        prefix, members = (
            (f"{node.name}.", node.body) if isinstance(node, ast.ClassDef) else ("", [node])
        )
        found |= {prefix + m.name: m for m in members if isinstance(m, ast.FunctionDef)}
    return found


def _body(function: ast.FunctionDef) -> str:
    statements = function.body[bool(ast.get_docstring(function)) :]
    return "\n".join(map(ast.unparse, statements))


def tasks(exercise: Exercise) -> list[str]:
    """The functions that a student must write: those that the stub does not give away."""
    reference = functions_in(exercise.solution)
    return [
        name
        for name, function in functions_in(exercise.stub).items()
        if name not in reference or _body(function) != _body(reference[name])
    ]


def leaks(exercise: Exercise) -> Iterator[str]:
    """Ways in which the student's files would give away something secret."""
    reference = functions_in(exercise.solution)
    answers = {_body(reference[name]): name for name in tasks(exercise) if name in reference}
    # A script, or a file of constants, has no function to tell it by.
    is_solved = ast.dump(parse(exercise.stub)) == ast.dump(parse(exercise.solution))
    if is_solved or (
        not answers and reference and reference.keys() <= functions_in(exercise.stub).keys()
    ):
        yield f"{exercise.stub} holds the reference's code. Restore the stub."
    for path in exercise.public_files():
        if not path.resolve().is_relative_to((exercise.root / "exercises").resolve()):
            yield f"A public file imports or links to {path}, which would put it into the kit."
        elif path.suffix == ".py":
            for function in functions_in(path).values():
                # Many a method is one line that gives nothing away, such as `return self.size`.
                name = answers.get(_body(function))
                if name and ("." not in name or "\n" in _body(function)):
                    yield f"{path}: {function.name} is the reference's {name}."
