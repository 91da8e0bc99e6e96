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
from grader.core.text import decode_source
from grader.intake.sources import searchable

SHORTEST_FUNCTION = 20  # tokens of the student's own
SHORTEST_MATCH = 60  # over all the functions that a group shares
MATCHES_SHOWN, LINES_SHOWN = 6, 60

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
class Match:
    """One function that several members of a group have."""

    students: tuple[str, ...]
    reference: bool
    copies: tuple[tuple[str | None, str], ...]  # two of them: whose it is, and its code


@dataclass(frozen=True)
class Group:
    """Students who are linked by the same code. Each is in at most one group for an exercise."""

    exercise: str
    students: tuple[str, ...]
    reference: bool  # the reference solution is a member too
    matches: tuple[Match, ...]  # the most widely shared first


Holder = str | None  # None stands for the reference
Functions = dict[bytes, tuple[str, int]]  # name and length, by fingerprint


def find_similar(exercise: Exercise, sources: Iterable[tuple[str, bytes]]) -> list[Group]:
    """The groups among (student, source) pairs, the longest match first."""
    stub = exercise.stub.read_bytes()
    given = {tuple(tokens) for _, tokens in _lines(stub)}
    in_stub = _functions(stub, set()).keys()
    code = dict(_with_reference(exercise, sources))
    work: dict[Holder, Functions] = {}
    holders: dict[bytes, set[Holder]] = defaultdict(set)
    for student, source in code.items():
        work[student] = {k: f for k, f in _functions(source, given).items() if k not in in_stub}
        for key in work[student]:
            holders[key].add(student)
    groups = []
    for members, keys in _linked(work, holders):
        order = sorted(members, key=lambda each: (each is not None, each or ""))
        matches: list[Match] = []
        length = 0
        for key in sorted(keys, key=lambda key: (-len(holders[key] & members), key)):
            sharing = [each for each in order if each in holders[key]]
            length += work[sharing[0]][key][1]
            shown = sharing[:2] if len(matches) < MATCHES_SHOWN else []
            copies = tuple((each, _text_of(code[each], work[each][key][0])) for each in shown)
            matches.append(Match(tuple(filter(None, sharing)), None in sharing, copies))
        students, first = tuple(filter(None, order)), tuple(matches[:MATCHES_SHOWN])
        groups.append((length, Group(exercise.id, students, None in members, first)))
    return [group for _, group in sorted(groups, key=lambda each: (-each[0], each[1].students))]


def _linked(
    work: dict[Holder, Functions], holders: dict[bytes, set[Holder]]
) -> list[tuple[set[Holder], set[bytes]]]:
    """Everyone who has a long enough set of functions is linked. Overlapping groups are joined."""
    sizes = {key: size for functions in work.values() for key, (_, size) in functions.items()}
    # Short functions that are each common can still be rare together.
    sets = {frozenset(key for key in each if len(holders[key]) > 1) for each in work.values()}
    for sharing in {frozenset(each) for each in holders.values() if len(each) > 1}:
        sets.add(frozenset.intersection(*(frozenset(work[each]) for each in sharing)))
    group_of: dict[Holder, tuple[set[Holder], set[bytes]]] = {}
    for keys in (each for each in sets if sum(map(sizes.__getitem__, each)) >= SHORTEST_MATCH):
        members = set.intersection(*sorted((holders[key] for key in keys), key=len))
        if len(members) > 1:
            met = {id(group_of[each]): group_of[each] for each in members if each in group_of}
            *others, group = sorted([(members, set(keys)), *met.values()], key=lambda g: len(g[0]))
            for other in others:
                group[0].update(other[0])
                group[1].update(other[1])
            group_of |= {
                each: group for found in (members, *(g[0] for g in others)) for each in found
            }
    return list({id(group): group for group in group_of.values()}.values())


def _text_of(source: bytes, name: str) -> str:
    """The last top-level definition of this name."""
    text = decode_source(source).replace("\r\n", "\n").replace("\r", "\n")
    pattern = rf"(?m)^(?:def|class)\s+{re.escape(name)}\b.*(?:\n(?:[ \t)#].*|$))*"
    lines = "".join(re.findall(pattern, text)[-1:]).rstrip().splitlines()
    return "\n".join(line[:200] for line in lines[:LINES_SHOWN])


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
    # As in Python, the last definition of a name is the one that counts.
    defined = {h[1]: (h, body) for (_, h), *body in blocks if h[0] in ("def", "class") and h[1:]}
    found = {}
    for name, (head, body) in defined.items():
        size = sum(len(tokens) for _, tokens in body if tuple(tokens) not in given)
        if size >= SHORTEST_FUNCTION:
            found[_fingerprint(head, body)] = (name[:80], size)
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
