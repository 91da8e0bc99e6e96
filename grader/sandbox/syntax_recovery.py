"""Finding the least that must go from a file with a syntax error."""

import ast
import re

_STARTS_STATEMENT = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
_STARTS_DEFINITION = re.compile(r"(?:def|class|import|from)\s|@")


def damaged_lines(lines: list[str], index: int) -> tuple[int, int]:
    """The top-level statement around the line that the parser blames."""
    start = index
    while start > 0 and not _STARTS_STATEMENT.match(lines[start]):
        start -= 1
    # An unfinished statement is noticed only where the next one begins.
    if start == index > 0 and _STARTS_DEFINITION.match(lines[start]) and not _parses(lines[:start]):
        return damaged_lines(lines[:start], start - 1)
    stop = index + 1
    while stop < len(lines) and not _STARTS_STATEMENT.match(lines[stop]):
        stop += 1
    return index if _is_debris(lines[start:index], lines[index:stop]) else start, stop


def _is_debris(statement: list[str], rest: list[str]) -> bool:
    """Whether `rest` only trails a whole statement, as a stray bracket or a shifted demo does."""
    if any(re.search(r"\b(return|yield)\b", line) for line in rest) or not _parses(statement):
        return False
    match ast.parse("\n".join(statement)).body:
        case [ast.FunctionDef(body=[*_, last]) | ast.ClassDef(body=[*_, last])]:
            indent = len(rest[0]) - len(rest[0].lstrip())
            finished = isinstance(last, ast.Return) and indent == last.col_offset
            return finished or indent < last.col_offset
        case [*_, ast.Import() | ast.ImportFrom() | ast.Assign()]:
            return True
    return False


def _parses(lines: list[str]) -> bool:
    try:
        ast.parse("\n".join(lines))
    except SyntaxError:
        return False
    return True


def parse_definitions(lines: list[str]) -> list[ast.stmt]:
    """For a file full of syntax errors: each top-level block that parses alone."""
    starts = [index for index, line in enumerate(lines) if _STARTS_STATEMENT.match(line)]
    statements = []
    for start, stop in zip(starts, [*starts[1:], len(lines)], strict=False):
        try:
            block = ast.parse("\n".join(lines[start:stop]))
        except SyntaxError:
            continue
        statements += ast.increment_lineno(block, start).body
    return statements
