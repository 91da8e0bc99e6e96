"""A student's code in this process, where a debugger can see it."""

import pdb
from types import ModuleType
from typing import Any

from grader.core.language import _
from grader.core.messages import wording
from grader.core.results import Result
from grader.core.text import decode_source
from grader.judge.importer import course_module
from grader.practice.checking import Target
from grader.sandbox.loader import Program
from grader.sandbox.script import Script


def load(target: Target) -> ModuleType:
    """By the sandbox's rules for imports and for the top level, but not confined."""
    exercise, submission = target.exercise, target.submission()
    files = {name: (code, target.path.with_name(f"{name}.py")) for name, code in submission.helpers}
    files |= {name: (code, exercise.public / f"{name}.py") for name, code in exercise.given_modules}
    files[exercise.id] = submission.source, target.path
    scripts = {
        name: Script(name, decode_source(code), str(path)) for name, (code, path) in files.items()
    }
    return Program(scripts, exercise.id, exercise.importable, is_script=exercise.script).module


def debug(target: Target, result: Result) -> None:
    """Stops on the first line of the student's function, in the first failing call."""
    course_module(target.exercise.root, "exercises")
    scope = dict(vars(load(target)))
    del scope["__builtins__"]
    for part in result["parts"]:
        for failure in part["failures"] if part["verdict"] != "missing" else ():
            setup, _newline, call = wording(failure["call"]).rpartition("\n")
            name, _bracket, arguments = call.partition("(")
            if all(map(str.isidentifier, name.split("."))) and arguments:
                exec(setup, scope)
                args, kwargs = eval(f"(lambda *args, **kwargs: (args, kwargs))({arguments}", scope)
                _step_through(name, eval(name, scope), args, kwargs)
                return
    print(_("There is no failing call to step through."))


def _step_through(name: str, function: Any, args: Any, kwargs: dict[str, Any]) -> None:
    keys = _("In {function}. n: next line, s: step in, p X: print X, c: run on, q: quit")
    print(keys.format(function=name))
    try:
        pdb.runcall(function, *args, **kwargs)
    except Exception as error:
        print(_("The call raised {error}").format(error=repr(error)))
