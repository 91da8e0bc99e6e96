"""An exercise's stub and reference as answer cells, which nbgrader releases as the stub."""

import ast
from typing import NamedTuple

from grader.core.course import Exercise
from grader.core.errors import GradeboxError
from grader.core.text import decode_source

BEGIN, END = "### BEGIN SOLUTION", "### END SOLUTION"


class Statement(NamedTuple):
    """A top-level statement, with the comments above it."""

    node: ast.stmt
    first_line: int
    lines: list[str]

    def split(self) -> tuple[list[str], list[str]]:
        """A function's signature with its docstring, and its body."""
        assert isinstance(self.node, ast.FunctionDef)
        first = self.node.body[0]
        has_docstring = ast.get_docstring(self.node) is not None
        start = (first.end_lineno or 0) + 1 if has_docstring else _start(first)
        return self.lines[: start - self.first_line], self.lines[start - self.first_line :]


def answer_cells(exercise: Exercise) -> list[tuple[str, str, bool]]:
    """(name, source, whether it is to be filled in). What the stub gives is kept as it is."""
    stub, reference = (
        _statements(decode_source(p.read_bytes())) for p in (exercise.stub, exercise.solution)
    )
    blanks = {getattr(each.node, "name", ""): each for each in stub if _is_blank(each.node)}
    if not blanks:
        raise GradeboxError(
            f"{exercise.stub} has no function for a notebook to ask for. End each function that "
            "students write with `raise NotImplementedError`, as its only statement."
        )
    given = {ast.dump(statement.node) for statement in stub}
    bodies: dict[str, list[str]] = {}
    private: list[str] = []
    for statement in reference:
        match statement.node:
            case ast.FunctionDef(name=name, decorator_list=[]) if name in blanks:
                bodies[name] = statement.split()[1]
            case ast.Expr(ast.Constant()) | ast.ImportFrom(module="__future__"):
                pass
            case node if ast.dump(node) not in given:
                private += statement.lines

    cells: list[tuple[str, str, bool]] = []
    for statement in stub:
        name = getattr(statement.node, "name", "")
        if blanks.get(name) is statement:
            body = bodies.get(name) or ["    raise NotImplementedError"]
            indent = next(line[: -len(line.lstrip())] for line in body if line.strip())
            # nbgrader leaves a `raise` where a region was, which must not be at the top level.
            # So the reference's own helpers share the last function's region.
            tail = private if name == list(blanks)[-1] else []
            lines = [*statement.split()[0], indent + BEGIN, *body, *tail, indent + END]
            cells.append((name, "\n".join(lines), True))
        elif cells and not cells[-1][2]:
            cells[-1] = (cells[-1][0], "\n".join([cells[-1][1], *statement.lines]), False)
        else:
            cells.append((str(len(cells) + 1), "\n".join(statement.lines), False))
    return [(name, source.strip("\n"), blank) for name, source, blank in cells]


def _statements(text: str) -> list[Statement]:
    lines, statements, done = text.replace("\r\n", "\n").split("\n"), [], 0
    for node in ast.parse(text).body:
        end = node.end_lineno or 0
        statements.append(Statement(node, done + 1, lines[done:end]))
        done = end
    return statements


def _start(node: ast.stmt) -> int:
    return min(each.lineno for each in [node, *getattr(node, "decorator_list", ())])


def _is_blank(function: ast.stmt) -> bool:
    if not isinstance(function, ast.FunctionDef):
        return False
    match function.body[ast.get_docstring(function) is not None :]:
        case [] | [ast.Raise() | ast.Pass() | ast.Expr(ast.Constant())]:
            return function.body[0].lineno > function.lineno
    return False
