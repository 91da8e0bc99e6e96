"""Submissions that are the same apart from names, comments and layout. For a person to judge.

Source is only split into tokens, in linear time: it is never parsed, compiled or run.
"""

import builtins
import hashlib
import keyword
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from grader.core.course import Exercise
from grader.intake.sources import searchable

SHORTEST_FUNCTION = 20  # tokens of the student's own
SHORTEST_MATCH = 60  # over all the functions that a group shares

_TOKEN = re.compile(
    r"""[ \t]*+(?:\\\n[ \t]*+)*+(?:\#.*+)?+(
        [A-Za-z_]\w*+(?!["']) | [(),.:\[\]]  # the commonest come first
      | [rbfuRBFU]{0,2}(?: "{3}(?:[^"\\]++|\\[\s\S]|"(?!""))*+(?:"{3})?
                         | '{3}(?:[^'\\]++|\\[\s\S]|'(?!''))*+(?:'{3})?
                         | "(?:[^"\\\n]++|\\[\s\S])*+"? | '(?:[^'\\\n]++|\\[\s\S])*+'? )
      | \d[\w.]*+ | \w++ | \n[ \t]*+ | [-+*/%<>=!]++ | [\s\S] | \Z )""",
    re.VERBOSE,
)
_KEYWORDS = frozenset(keyword.kwlist)
_BUILTINS = frozenset(dir(builtins))
_OPEN, _CLOSE = frozenset("([{"), frozenset(")]}")
_BEFORE_A_VALUE = frozenset(["=", "+=", "-=", "*=", "/=", "return", "if", "elif", "while"])

Line = tuple[int, list[str]]  # indentation and tokens


@dataclass(frozen=True)
class Group:
    exercise: str
    students: tuple[str, ...]
    functions: tuple[str, ...]  # that all of them have, as the first of them names them
    reference: bool  # the reference solution has them too


def find_similar(exercise: Exercise, sources: Iterable[tuple[str, bytes]]) -> list[Group]:
    """The groups among (student, source) pairs, the longest match first."""
    stub = exercise.stub.read_bytes()
    given = {tuple(tokens) for _, tokens in _lines(stub)}
    in_stub = _functions(stub, set()).keys()
    # None stands for the reference.
    work: dict[str | None, dict[bytes, tuple[str, int]]] = {}
    holders: dict[bytes | frozenset[bytes], list[str | None]] = defaultdict(list)
    for student, source in _with_reference(exercise, sources):
        functions = _functions(source, given)
        work[student] = {key: each for key, each in functions.items() if key not in in_stub}
        for key in work[student]:
            holders[key].append(student)
        # Short functions that are each common can still be rare together.
        holders[frozenset(work[student])].append(student)
    sharing: dict[frozenset[bytes], set[str | None]] = defaultdict(set)
    for first, *rest in {tuple(each) for each in holders.values() if len(each) > 1}:
        shared = frozenset(work[first]).intersection(*(work[each] for each in rest))
        sharing[shared].update([first, *rest])
    groups = []
    for shared, members in sharing.items():
        students = sorted(each for each in members if each is not None)
        found = [each for key, each in work[students[0]].items() if key in shared]
        length = sum(size for _, size in found)
        if length >= SHORTEST_MATCH:
            names = tuple(name for name, _ in found)
            groups.append((length, Group(exercise.id, tuple(students), names, None in members)))
    return [group for _, group in sorted(groups, key=lambda each: (-each[0], each[1].students))]


def _with_reference(
    exercise: Exercise, sources: Iterable[tuple[str, bytes]]
) -> Iterator[tuple[str | None, bytes]]:
    yield None, exercise.solution.read_bytes()
    yield from sources


def _functions(source: bytes, given: set[tuple[str, ...]]) -> dict[bytes, tuple[str, int]]:
    """The name and length of each top-level function or class, by its fingerprint."""
    blocks: list[list[Line]] = []
    for line in _lines(source):
        if not line[0]:
            blocks.append([line])
        elif blocks:
            blocks[-1].append(line)
    found = {}
    for (_, head), *body in blocks:
        if head[0] in ("def", "class") and len(head) > 1:
            size = sum(len(tokens) for _, tokens in body if tuple(tokens) not in given)
            if size >= SHORTEST_FUNCTION:
                found[_fingerprint(head, body)] = (head[1][:80], size)
    return found


def _fingerprint(head: list[str], body: list[Line]) -> bytes:
    """Each name becomes its order of appearance. Methods and built-in functions keep theirs."""
    names: dict[str, str] = {}
    depth = 0
    for before, token in pairwise(head):
        depth += (before in _OPEN) - (before in _CLOSE)
        if depth == 1 and before in ("(", ",", "*", "**") and token.isidentifier():
            names[token] = f"${len(names)}"
    levels: list[int] = []
    spelled = []
    for indent, tokens in body:
        while levels and levels[-1] >= indent:
            levels.pop()
        levels.append(indent)
        spelled.append(f"\n{len(levels)}")
        before = ""
        for at, token in enumerate(tokens, 1):
            if before == "." or token in _KEYWORDS or not token.isidentifier():
                spelled.append(token)
            elif token in names:
                spelled.append(names[token])
            elif token in _BUILTINS and tokens[at : at + 1] == ["("]:
                spelled.append(token)
            else:
                spelled.append(names.setdefault(token, f"${len(names)}"))
            before = token
    return hashlib.sha256(" ".join(spelled).encode()).digest()[:12]


def _lines(source: bytes) -> Iterator[Line]:
    """Logical lines, without comments, docstrings or what a formatter adds."""
    text = searchable(source).decode("utf-8-sig", "replace")
    tokens: list[str] = []
    opened: list[int] = []
    indent = last_opened = 0
    for token in _TOKEN.findall(text.replace("\r\n", "\n").replace("\r", "\n") + "\n")[:-1]:
        if token[-1:] not in "([{}])'\n \tf":  # so it is none of those below
            tokens.append(token)
            continue
        if token[:1] == "\n":
            if opened:
                continue
            if len(tokens) > 1 or (tokens and tokens[0][-1] != '"'):
                yield indent, _plain(tokens, last_opened)
            tokens, indent, last_opened = [], len(token[1:].expandtabs()), 0
            continue
        if token in _OPEN:
            opened.append(len(tokens))
        elif token in _CLOSE and opened:
            last_opened = opened.pop()
            if tokens[-1] == ",":
                tokens.pop()
        elif token == "def" and opened:  # a bracket left open must not hide the next function
            tokens, opened, indent = [], [], 0
        elif token[-1:] == "'":
            token = token.replace("'", '"')
        tokens.append(token)


def _plain(tokens: list[str], last_opened: int) -> list[str]:
    """Without brackets around a whole value, or a variable's type."""
    end = len(tokens) - 1 - (tokens[-1] == ":")
    if last_opened and tokens[end] == ")" and tokens[last_opened - 1] in _BEFORE_A_VALUE:
        tokens = tokens[:last_opened] + tokens[last_opened + 1 : end] + tokens[end + 1 :]
    if tokens[1:2] == [":"] and tokens[0] not in _KEYWORDS and "=" in tokens:
        return tokens[:1] + tokens[tokens.index("=") :]
    return tokens
