"""An exercise's stub and reference as answer cells, which nbgrader releases as the stub."""

import ast
from typing import NamedTuple

from grader.core.course import Exercise
from grader.core.errors import GradeboxError
from grader.core.text import decode_source

BEGIN, END = "### BEGIN SOLUTION", "### END SOLUTION"


class Statement(NamedTuple):
    """A statement, with the comments above it."""

    node: ast.stmt
    first_line: int
    lines: list[str]

    def members(self) -> list["Statement"]:
        """The statements of a class."""
        members: list[Statement] = []
        for node in self.node.body if isinstance(self.node, ast.ClassDef) else ():
            first = (members[-1].node.end_lineno or 0) + 1 if members else _start(node)
            lines = self.lines[
                first - self.first_line : (node.end_lineno or 0) + 1 - self.first_line
            ]
            members.append(Statement(node, first, lines))
        return members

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
    blanks = {
        getattr(each.node, "name", ""): each
        for each in stub
        if any(_is_blank(part.node) for part in (each, *each.members()))
    }
    if not blanks:
        raise GradeboxError(
            f"{exercise.stub} has no function for a notebook to ask for. End each function that "
            "students write with `raise NotImplementedError`, as its only statement."
        )
    given = {ast.dump(statement.node) for statement in stub}
    answers: dict[str, Statement] = {}
    private: list[str] = []
    for statement in reference:
        match statement.node:
            case ast.FunctionDef(name=name, decorator_list=[]) | ast.ClassDef(name=name) if (
                name in blanks
            ):
                answers[name] = statement
            case ast.Expr(ast.Constant()) | ast.ImportFrom(module="__future__"):
                pass
            case node if ast.dump(node) not in given:
                private += statement.lines

    cells: list[tuple[str, str, bool]] = []
    for statement in stub:
        name = getattr(statement.node, "name", "")
        if blanks.get(name) is statement:
            # nbgrader leaves a `raise` where a region was, which must not be at the top level.
            # So the reference's own helpers share the last function's region.
            tail = private if name == list(blanks)[-1] else []
            fill = _filled_class if statement.members() else _filled_function
            lines = fill(statement, answers.get(name), tail)
            cells.append((name, "\n".join(lines), True))
        elif cells and not cells[-1][2]:
            cells[-1] = (cells[-1][0], "\n".join([cells[-1][1], *statement.lines]), False)
        else:
            cells.append((str(len(cells) + 1), "\n".join(statement.lines), False))
    return [(name, source.strip("\n"), blank) for name, source, blank in cells]


def _filled_function(blank: Statement, answer: Statement | None, tail: list[str]) -> list[str]:
    body = (answer or blank).split()[1] or [" " * (blank.node.col_offset + 4) + "pass"]
    indent = next(line[: -len(line.lstrip())] for line in body if line.strip())
    return [*blank.split()[0], indent + BEGIN, *body, *tail, indent + END]


def _filled_class(blank: Statement, answer: Statement | None, tail: list[str]) -> list[str]:
    """Each method to write has a region. The last also holds the reference's other members."""
    members = blank.members()
    to_write = {_name(each): each for each in members if _is_blank(each.node)}
    if tail and not _is_blank(members[-1].node):
        raise GradeboxError(
            f"For a notebook, end {_name(blank)} with a method that students write."
        )
    given = {ast.dump(each.node) for each in members}
    own = [each for each in answer.members() if ast.dump(each.node) not in given] if answer else []
    answers = {_name(each): each for each in own}
    extra = [line for each in own if _name(each) not in to_write for line in each.lines]
    lines = blank.lines[: members[0].first_line - blank.first_line]
    for member in members:
        if _is_blank(member.node):
            more = [*extra, *tail] if member is list(to_write.values())[-1] else []
            lines += _filled_function(member, answers.get(_name(member)), more)
        else:
            lines += member.lines
    return lines


def _name(statement: Statement) -> str:
    return getattr(statement.node, "name", "")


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
