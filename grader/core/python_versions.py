"""Recognising code that needs a newer Python, so that it is held and not marked wrong."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

Version = tuple[int, int]

_ADDED = {
    (3, 12): """
        math.sumprod itertools.batched random.binomialvariate Random.binomialvariate int.is_integer
        Fraction.is_integer typing.override typing.TypeAliasType collections.abc.Buffer
    """,
    (3, 13): """
        math.fma copy.replace statistics.kde statistics.kde_random typing.ReadOnly typing.TypeIs
        typing.NoDefault warnings.deprecated os.process_cpu_count queue.ShutDown
    """,
    (3, 14): """
        heapq.heappush_max heapq.heappop_max heapq.heapify_max heapq.heappushpop_max
        heapq.heapreplace_max functools.Placeholder operator.is_none operator.is_not_none
        float.from_number Fraction.from_number annotationlib string.templatelib
    """,
}
NEW_NAMES = {name: version for version, names in _ADDED.items() for name in names.split()}

# Each pattern, an older form that parses the same way, and the version that brought it.
_NEW_SYNTAX = [
    (r"(?m)^([ \t]*(?:def|class|type) \w+)\[.*?\](?= ?[(:=])", r"\1", (3, 12)),
    (r"(?m)^([ \t]*)type (\w+ ?=)", r"\1\2", (3, 12)),
    # The last name must look like a class, since `except ValueError, e:` is Python 2.
    (r"(?m)^([ \t]*except )((?:[\w.]+, ?)+(?:[A-Z]\w*[a-z]\w*|\w+\.[\w.]+)):", r"\1(\2):", (3, 14)),
]
_STRING_START = re.compile(r"""#.*|(?:\b([A-Za-z]{1,2}))?("{3}|'{3}|"|')""")


class NewFeature(NamedTuple):
    line: int
    code: str
    version: Version


def dotted(version: Version) -> str:
    return "{}.{}".format(*version)


def behind_a_star(name: str, text: str) -> str:
    """The dotted name that `from module import *` gives this file under a newer Python, if any."""
    modules = re.findall(r"\bfrom +([\w.]+) +import *\*", text)
    return next((whole for each in modules if (whole := f"{each}.{name}") in NEW_NAMES), "")


def without_new_syntax(text: str) -> tuple[str, list[NewFeature]]:
    """The text with its newer syntax put into an older form, and what was replaced."""
    found, pieces, end = [], [], 0
    for start, stop, version in _new_strings(text):
        found.append(NewFeature(text.count("\n", 0, start) + 1, text[start:stop][:60], version))
        pieces += [text[end:start], '""', "\\\n" * text.count("\n", start, stop)]
        end = stop
    text = "".join([*pieces, text[end:]])
    for pattern, older, version in _NEW_SYNTAX:
        for match in re.finditer(pattern, text):
            line = text.count("\n", 0, match.start()) + 1
            found.append(NewFeature(line, match[0].strip()[:60], version))
        text = re.sub(pattern, older, text)
    return text, found


def new_features(text: str) -> list[NewFeature]:
    """All that can be seen without running the code."""
    older, found = without_new_syntax(text)
    try:
        tree = ast.parse(older)
    except SyntaxError:
        return found
    for node in ast.walk(tree):
        names = [ast.unparse(node)] if isinstance(node, ast.Attribute) else []
        if isinstance(node, ast.ImportFrom):
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        found += [
            NewFeature(vars(node)["lineno"], n, NEW_NAMES[n]) for n in names if n in NEW_NAMES
        ]
    return found


def _new_strings(text: str) -> Iterator[tuple[int, int, Version]]:
    """Template strings, and f-strings with a field that Python 3.11 refuses."""
    position = 0
    while opening := _STRING_START.search(text, position):
        position = opening.end()
        if quote := opening[2]:
            try:
                position, fields = _string_end(text, opening)
            except SyntaxError:
                return
            # Its own quote, a backslash, and a line break or a comment.
            refused = re.compile(rf"{quote}|\\|" + (r"\n" if len(quote) == 1 else r"#.*\n"))
            if "t" in (opening[1] or "").lower():
                yield opening.start(), position, (3, 14)
            elif any(map(refused.search, fields)):
                yield opening.start(), position, (3, 12)


def _string_end(text: str, opening: re.Match[str]) -> tuple[int, list[str]]:
    """Where a string ends by the rules of Python 3.12, and the expressions in its fields."""
    quote, at, fields = opening[2], opening.end(), []
    has_fields = (opening[1] or "").lower() in ("f", "rf", "fr", "t", "rt", "tr")
    while not text.startswith(quote, at):
        if at >= len(text) or (text[at] == "\n" and len(quote) == 1):
            raise SyntaxError
        if has_fields and text[at] == "{" and not text.startswith("{{", at):
            start, at = at + 1, _expression_end(text, at + 1)
            fields.append(text[start:at])
            ast.parse(f"({without_new_syntax(fields[-1])[0].rstrip(' =')})")
        else:
            is_escape = text[at] == "\\" and text[at + 1 : at + 2] != "{"
            at += 2 if is_escape or text.startswith("{{", at) else 1
    return at + len(quote), fields


def _expression_end(text: str, at: int) -> int:
    depth = 0
    while at < len(text):
        if opening := _STRING_START.match(text, at):
            at = _string_end(text, opening)[0] if opening[2] else opening.end()
        elif not depth and text[at] in "}:!" and not text.startswith("!=", at):
            return at
        else:
            depth += (text[at] in "([{") - (text[at] in ")]}")
            at += 1
    raise SyntaxError
