"""Mutation testing: small mechanical changes to a reference, each of which should lose points."""

import ast
import contextlib
import copy
import tomllib
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from grader.authoring.verify import Report
from grader.core.course import Exercise
from grader.core.errors import GradeboxError
from grader.core.inspection import parse
from grader.core.results import Submission
from grader.core.text import decode
from grader.judge.prepared_suite import PreparedSuite
from grader.judge.remote import RemoteSolution
from grader.sandbox.backends import Sandbox
from grader.sandbox.channel import RunnerLost

LEAST_KILLED = 0.9
_OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div],
    ast.Div: [ast.Mult],
    ast.FloorDiv: [ast.Mult],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.GtE, ast.LtE],
    ast.LtE: [ast.Gt, ast.Lt],
    ast.Gt: [ast.LtE, ast.GtE],
    ast.GtE: [ast.Lt, ast.Gt],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}
_PAIRS = [("min", "max"), ("argmin", "argmax"), ("minimum", "maximum"), ("any", "all")]
_PAIRS += [("zeros", "ones"), ("exp", "log")]
_OPPOSITES = {one: other for pair in _PAIRS for one, other in (pair, pair[::-1])}


def _changed(node: Any, **fields: object) -> ast.AST:
    changed: ast.AST = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _replacements(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.BinOp(op=op) | ast.AugAssign(op=op) | ast.BoolOp(op=op):
            yield from (_changed(node, op=new()) for new in _OPERATORS.get(type(op), ()))
        case ast.Compare(ops=[op, *rest]):
            yield from (_changed(node, ops=[new(), *rest]) for new in _OPERATORS[type(op)])
        case ast.UnaryOp(op=ast.USub() | ast.Not() | ast.Invert(), operand=operand):
            yield operand
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            # One more than a large bound would change nothing.
            yield ast.Constant(value + 1 if value < 10 else 1)
        case ast.Call(func=ast.Name(id=name) as func) if name in _OPPOSITES:
            yield _changed(node, func=_changed(func, id=_OPPOSITES[name]))
        case ast.Call(func=ast.Attribute(attr=name) as func) if name in _OPPOSITES:
            yield _changed(node, func=_changed(func, attr=_OPPOSITES[name]))
        case ast.Expr(value=ast.Call()) | ast.Continue():
            yield ast.Pass()


def _has_no_effect(node: ast.AST) -> bool:
    """Messages, type aliases and `zip(strict=...)` change no answer."""
    match node:
        case ast.Raise() | ast.Assert() | ast.keyword(arg="strict") | ast.TypeIgnore():
            return True
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
            return name[0].isupper() and name[1:2].islower()
    return False


def _changes(node: ast.AST, owner: str) -> Iterator[str]:
    """Changes the tree in place, yields a label, and changes it back when resumed."""
    for field, content in ast.iter_fields(node):
        if field in ("annotation", "returns", "decorator_list"):
            continue
        slots: Any = content if isinstance(content, list) else vars(node)
        for slot in range(len(content)) if isinstance(content, list) else [field]:
            child = slots[slot]
            if not isinstance(child, ast.AST) or _has_no_effect(child):
                continue
            for replacement in _replacements(child):
                in_context = isinstance(child, ast.Constant)
                before = _first_line(node if in_context else child)
                slots[slot] = replacement
                yield f"{owner}: {before} -> {_first_line(node if in_context else replacement)}"
                slots[slot] = child
            is_function = isinstance(child, ast.FunctionDef) and owner == "module"
            yield from _changes(child, vars(child)["name"] if is_function else owner)


def _first_line(node: ast.AST) -> str:
    return ast.unparse(node).partition("\n")[0].replace('"', "'")


def mutants(exercise: Exercise) -> dict[str, str]:
    """The source of each mutant, by a label that survives edits elsewhere in the file."""
    tree = parse(exercise.solution)
    seen: Counter[str] = Counter()
    found = {}
    for label in _changes(tree, "module"):
        seen[label] += 1
        found[label + f" ({seen[label]})" * (seen[label] > 1)] = ast.unparse(tree)
    return found


def _first_failed_part(suite: PreparedSuite, remote: RemoteSolution, parts: list[str]) -> str:
    for part in parts:
        remote.begin_part()
        remote.shared = False  # there is no second try, so each call gets its full time
        for test in suite.tests_of(part):
            if failures := suite.run(test, remote):
                if isinstance(failures[0].error, RunnerLost):
                    raise failures[0].error
                return part
    return ""


def _unsteady_test(suites: list[PreparedSuite], remote: RemoteSolution, part: str) -> str:
    """A hidden test of the part whose verdict depends on the seed."""
    for tests in zip(*(suite.tests_of(part) for suite in suites), strict=True):
        verdicts = set()
        for suite, test in zip(suites, tests, strict=True) if tests[0].hidden else ():
            remote.begin_part()
            remote.shared = False
            failures = suite.run(test, remote)
            verdicts.add(bool(failures))
            if len(verdicts) > 1:
                return str(test.label)
            if failures and isinstance(failures[0].error, RunnerLost):
                return ""  # waiting for a hang on every seed would take too long
    return ""


def try_mutants(suites: list[PreparedSuite], sandbox: Sandbox) -> Report:
    """`suites` are one exercise under several seeds."""
    exercise = suites[0].exercise
    path = exercise.secret / "equivalent.toml"
    try:
        equivalent = tomllib.loads(decode(path.read_bytes())) if path.is_file() else {}
    except tomllib.TOMLDecodeError as error:
        raise GradeboxError(f"{path} is not valid TOML: {error}.") from None
    server, sources = sandbox.server_for(exercise), mutants(exercise)
    # The reference stays under a tenth of each limit, so a mutant that needs a quarter is stuck.
    limits = replace(exercise.limits, call_seconds=exercise.limits.call_seconds / 4)
    survivors, unsteady = [], []
    for label, source in sources.items():
        owner = label.partition(":")[0]
        parts = sorted((part.name for part in exercise.parts), key=lambda name: name != owner)
        remote = RemoteSolution(
            server, replace(exercise, limits=limits), Submission(source.encode())
        )
        with contextlib.closing(remote), contextlib.suppress(RunnerLost):
            if not (part := _first_failed_part(suites[0], remote, parts)):
                survivors.append(label)
            elif len(suites) > 1 and (test := _unsteady_test(suites, remote, part)):
                unsteady.append(f'The mutant "{label}" fails {test} on some seeds only.')
    killed = len(sources) - len(survivors)
    problems = [f'Survivor: "{label}"' for label in survivors if label not in equivalent]
    problems += [
        f'{path.name} lists a non-survivor: "{x}"' for x in equivalent if x not in survivors
    ]
    if killed < LEAST_KILLED * len(sources):
        problems.append(f"Only {killed} of {len(sources)} mutants were killed.")
    summary = f"{killed} of {len(sources)} mutants killed"
    if len(suites) > 1:
        summary += f", {len(unsteady)} of them with a mark that depends on the seed"
    summary += "".join(f"\n    equivalent: {x}" for x in survivors if x in equivalent)
    return Report(problems, unsteady, summary)
