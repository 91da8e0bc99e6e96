"""What can be told of an exercise by reading its files."""

import ast
from collections.abc import Iterator
from pathlib import Path

from grader.course import slips
from grader.course.model import Exercise
from grader.errors import GradeboxError
from grader.text import decode_source


def parse(path: Path) -> ast.Module:
    try:
        return ast.parse(decode_source(path.read_bytes()))
    except SyntaxError as error:
        raise GradeboxError(f"{path}, line {error.lineno}: {error.msg}.") from None


def _functions(path: Path) -> dict[str, ast.FunctionDef]:
    return {node.name: node for node in parse(path).body if isinstance(node, ast.FunctionDef)}


def _body(function: ast.FunctionDef) -> str:
    statements = function.body[bool(ast.get_docstring(function)) :]
    return "\n".join(map(ast.unparse, statements))


def _signature(function: ast.FunctionDef) -> str:
    for node in ast.walk(function.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    return f"{function.name}({ast.unparse(function.args)})"


def tasks(exercise: Exercise) -> list[str]:
    """The functions that a student must write: those that the stub does not give away."""
    reference = _functions(exercise.solution)
    return [
        name
        for name, function in _functions(exercise.stub).items()
        if name not in reference or _body(function) != _body(reference[name])
    ]


def problems(exercise: Exercise) -> Iterator[str]:
    suites = [exercise.public / "test_public.py", exercise.secret / "test_hidden.py"]
    needed = [exercise.handout, exercise.stub, exercise.solution, *suites]
    if missing := [path for path in needed if not path.is_file()]:
        yield from (f"{path} is missing." for path in missing)
        return
    stub, reference = _functions(exercise.stub), _functions(exercise.solution)
    for name, function in stub.items():
        if name not in reference:
            yield f"The stub has {name}, and the reference does not."
        elif (mine := _signature(function)) != (theirs := _signature(reference[name])):
            yield f"The stub has {mine}, and the reference has {theirs}."
    yield from leaks(exercise)
    for path in exercise.grading_files():
        if path.suffix == ".py" and path.name != "solution.py" and path != exercise.stub:
            read = slips.in_mistakes if path.name == "mistakes.py" else slips.in_suite
            for line, advice in sorted(read(parse(path), exercise.id)):
                yield f"{path}, line {line}: {advice}"


def leaks(exercise: Exercise) -> Iterator[str]:
    """Ways in which the student's files would give away something secret."""
    reference = _functions(exercise.solution)
    answers = {_body(reference[name]): name for name in tasks(exercise) if name in reference}
    if not answers:
        yield f"{exercise.stub} holds the reference's code. Restore the stub."
    for path in exercise.public_files():
        if not path.resolve().is_relative_to((exercise.root / "exercises").resolve()):
            yield f"A public file imports or links to {path}, which would put it into the kit."
        elif path.suffix == ".py":
            for function in _functions(path).values():
                if name := answers.get(_body(function)):
                    yield f"{path}: {function.name} is the reference's {name}."
