"""Parsing a file with syntax errors, leaving out as little of it as possible."""

import ast
import re
import sys
import unicodedata
from typing import NamedTuple

from grader.core.messages import Text, message
from grader.core.python_versions import dotted, without_new_syntax

MAX_SYNTAX_ERRORS = 25
_BROKEN_DEFINITION = re.compile(r"^(?:(?:def|class|type)\s+|(?=\w+ ?=))(\w+)", re.MULTILINE)
_STARTS_STATEMENT = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
_STARTS_DEFINITION = re.compile(r"(?:def|class|import|from)\s|@")


class Skipped(NamedTuple):
    """A top-level statement that did not run."""

    line: int
    reason: Text
    names: list[str]  # what it would have defined


def parse_around_errors(lines: list[str], skipped: list[Skipped]) -> list[ast.stmt]:
    """The statements that parse. The others are added to `skipped`."""
    for _ in range(MAX_SYNTAX_ERRORS):
        try:
            return ast.parse("\n".join(lines)).body
        except SyntaxError as error:
            line = max(1, min(error.lineno or 1, len(lines)))
            start, stop = _damaged_lines(lines, line - 1)
            block = "\n".join(lines[start:stop])
            skipped.append(Skipped(line, _reason(error, block), _BROKEN_DEFINITION.findall(block)))
            lines[start:stop] = [""] * (stop - start)
        except (RecursionError, MemoryError):
            skipped.append(Skipped(1, message("nested_too_deeply"), []))
            return []
    return _parse_definitions(lines)


def _reason(error: SyntaxError, block: str) -> Text:
    older, features = without_new_syntax(block)
    if features and _parses([older]):
        _, code, version = max(features, key=lambda each: each.version)
        if version > sys.version_info[:2]:
            return message("needs_newer_python", feature=code, version=dotted(version))
    character = (error.text or "")[(error.offset or 0) - 1 :][:1]
    if character and not character.isalnum() and unicodedata.east_asian_width(character) in "FWA":
        return message("full_width_character", character=character)
    return f"{type(error).__name__}: {error.msg}".rstrip(".")


def _damaged_lines(lines: list[str], index: int) -> tuple[int, int]:
    """The top-level statement around the line that the parser blames."""
    start = index
    while start > 0 and not _STARTS_STATEMENT.match(lines[start]):
        start -= 1
    # An unfinished statement is noticed only where the next one begins.
    if start == index > 0 and _STARTS_DEFINITION.match(lines[start]) and not _parses(lines[:start]):
        return _damaged_lines(lines[:start], start - 1)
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


def _parse_definitions(lines: list[str]) -> list[ast.stmt]:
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
