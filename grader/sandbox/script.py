"""A student's file, compiled as a whole and, when that is needed, statement by statement."""

import __future__

import ast
import re
from functools import cached_property
from types import CodeType
from typing import NamedTuple

from grader.core.messages import Text, message
from grader.sandbox import notebook_cells
from grader.sandbox.reasons import describe, needs_newer_python
from grader.sandbox.syntax_recovery import Skipped, parse_around_errors

WRITTEN = "written_by_cell_"  # a notebook may write a module of its own name
# Python refuses these, but web pages and input methods put them where nobody can see them.
_UNSEEN = {"\xa0": " ", "\u3000": "  ", "\u200b": "", "\ufeff": "", "\0": ""}
LAZY_ANNOTATIONS = __future__.annotations.compiler_flag
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


class Step(NamedTuple):
    code: CodeType
    statement: ast.stmt
    cell: int


class Script:
    """One file, compiled once for all the parts that a runner serves."""

    def __init__(
        self, name: str, text: str, path: str, written_by: notebook_cells.Notebook | None = None
    ) -> None:
        self.name, self.text, self.path = name, text, path
        self.file = f"{name}.py"
        self.unparsed: list[Skipped] = []
        self.broken_cells: set[int] = set()  # those with a syntax error at home too
        self.skipped_lines: set[int] = set()  # in the last run
        self.notes: list[Text] = []
        is_notebook = text.startswith(notebook_cells.HEADER)
        self.notebook = notebook_cells.Notebook(lines_of(text)) if is_notebook else None
        self._shown_in = self.notebook or written_by
        self.whole: CodeType | None = None
        try:
            self.whole = self.compile(text)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            self._replace_unseen_characters()
        if self.notebook:  # as a whole, one cell's open quote or bracket could swallow the next
            self.whole = None

    def _replace_unseen_characters(self) -> None:
        for number, line in enumerate(lines_of(self.text), 1):
            if unseen := re.search(f"[{''.join(_UNSEEN)}]", re.split("[#'\"]", line)[0]):
                which = "wide_space" if unseen[0] == "\u3000" else "unseen_character"
                code = f"U+{ord(unseen[0]):04X}"
                self.notes.append(message(which, file=self.file, line=number, code=code))
                break
        self.text = self.text.translate(str.maketrans(_UNSEEN))

    def compile(self, source: str | ast.stmt, flags: int = 0) -> CodeType:
        tree = source if isinstance(source, str) else ast.Module([source], [])
        code: CodeType = compile(tree, self.path, "exec", flags, dont_inherit=True)
        return code

    @cached_property
    def steps(self) -> list[Step]:
        steps: list[Step] = []
        lines, flags = lines_of(self.text), 0
        modules = self.notebook.modules.values() if self.notebook else ()
        written = {cell for its_cells in modules for cell in its_cells}
        for cell in notebook_cells.cells(lines):
            if cell in written:
                continue
            alone = [""] * cell.start + lines[cell.start : cell.stop]
            errors = len(self.unparsed)
            statements = parse_around_errors(alone, self.unparsed)
            reasons = (each.reason for each in self.unparsed[errors:])
            if self.notebook and not all(map(needs_newer_python, reasons)):
                self.broken_cells.add(cell.start)
            for statement in statements:
                for single in _one_import_each(statement):
                    try:
                        steps.append(Step(self.compile(single, flags), single, cell.start))
                        flags |= steps[-1].code.co_flags & LAZY_ANNOTATIONS
                    except (SyntaxError, RecursionError) as error:
                        self.unparsed.append(skip(single, describe(error)))
        return steps

    @cached_property
    def written(self) -> dict[str, "Script"]:
        """The modules that a notebook writes. Their lines are still shown as this file's."""
        if not (notebook := self.notebook):
            return {}
        return {
            WRITTEN + name: Script(self.name, notebook.text_of(name), self.path, notebook)
            for name in notebook.modules
        }

    def note(self, skipped: Skipped) -> Text:
        line, reason, _ = skipped
        in_cell = self._shown_in and self._shown_in.skipped_line(line, reason)
        return in_cell or message("line_skipped", file=self.file, line=line, reason=reason)

    def definitions(self) -> list[tuple[str, int]]:
        """The name and line of each top-level function that was defined, in order."""
        if self.whole:
            codes = [self.whole]
        else:
            codes = [s.code for s in self.steps if s.statement.lineno not in self.skipped_lines]
        inner = (each for code in codes for each in code.co_consts if type(each) is CodeType)
        return [(each.co_name, each.co_firstlineno) for each in inner]


def lines_of(text: str) -> list[str]:
    return re.split(r"\r\n?|\n", text)


def skip(statement: ast.stmt, reason: Text) -> Skipped:
    return Skipped(statement.lineno, reason, names_bound(statement))


def _one_import_each(statement: ast.stmt) -> list[ast.stmt]:
    if isinstance(statement, ast.Import):
        return [ast.copy_location(ast.Import([alias]), statement) for alias in statement.names]
    return [statement]


def names_bound(statement: ast.stmt) -> list[str]:
    """Not those inside a definition, nor the variables of a comprehension."""
    names = []
    waiting: list[ast.AST] = [statement]
    while waiting:
        node = waiting.pop()
        if isinstance(node, _DEFINITIONS):
            names.append(node.name)
        elif isinstance(node, ast.alias):
            names.append(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.append(node.id)
        elif isinstance(node, ast.comprehension):
            waiting += [node.iter, *node.ifs]
        else:
            waiting += ast.iter_child_nodes(node)
    return names
