"""Mutation testing: small mechanical changes to a reference, each of which should lose points."""

import ast
import contextlib
import tomllib
from collections import Counter
from dataclasses import replace

from grader.authoring.verify import Report
from grader.core import mutation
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


def _has_no_effect(node: ast.AST) -> bool:
    """Messages, type aliases and `zip(strict=...)` change no answer."""
    match node:
        case ast.Raise() | ast.Assert() | ast.keyword(arg="strict") | ast.TypeIgnore():
            return True
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
            return name[0].isupper() and name[1:2].islower()
    return False


def _first_line(node: ast.AST) -> str:
    return ast.unparse(node).partition("\n")[0].replace('"', "'")


def mutants(exercise: Exercise) -> dict[str, str]:
    """The source of each mutant, by a label that survives edits elsewhere in the file."""
    tree = parse(exercise.solution)
    seen: Counter[str] = Counter()
    found = {}
    for site in mutation.sites(tree, skip=_has_no_effect):
        outermost = next((n for n in site.ancestors if isinstance(n, ast.FunctionDef)), None)
        in_context = isinstance(site.node, ast.Constant)
        before = _first_line(site.parent if in_context else site.node)
        for replacement in mutation.replacements(site.node):
            with site.holding(replacement):
                after = _first_line(site.parent if in_context else replacement)
                label = f"{outermost.name if outermost else 'module'}: {before} -> {after}"
                seen[label] += 1
                found[f"{label} ({seen[label]})".removesuffix(" (1)")] = ast.unparse(tree)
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
