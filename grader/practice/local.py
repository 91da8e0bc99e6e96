"""A student's code in this process, where a debugger can see it."""

import pdb
from types import ModuleType

from grader.judge.importer import course_module
from grader.practice.checking import Target
from grader.sandbox.script import Program, Script
from grader.text import decode


def load(target: Target) -> ModuleType:
    """By the sandbox's rules for imports and for the top level, but not confined."""
    exercise, submission = target.exercise, target.submission()
    files = {name: (code, target.path.with_name(f"{name}.py")) for name, code in submission.helpers}
    files[exercise.id] = submission.source, target.path
    scripts = {name: Script(name, decode(code), str(path)) for name, (code, path) in files.items()}
    return Program(scripts, exercise.id, exercise.importable, lambda _file, _line: True).module


def debug(target: Target, call: str) -> None:
    """Stops on the first line of the student's function, in the failing call."""
    course_module(target.exercise.root, "exercises")
    *imports, last = call.splitlines()
    scope = dict(vars(load(target)))
    del scope["__builtins__"]
    exec("\n".join(imports), scope)
    name, _, arguments = last.partition("(")
    args, kwargs = eval(f"(lambda *args, **kwargs: (args, kwargs))({arguments}", scope)
    try:
        pdb.runcall(scope[name], *args, **kwargs)
    except Exception as error:
        print(f"The call raised {error!r}")
