"""Before a batch, a runner proves that it cannot reach the secrets, and that it can still work."""

import contextlib
import dataclasses
from collections.abc import Sequence
from pathlib import Path

from grader.core.course import Exercise
from grader.core.errors import NoSandbox
from grader.core.results import Submission
from grader.judge.calls import Call, Request
from grader.judge.grading import ATTEMPTS
from grader.judge.remote import RemoteSolution
from grader.sandbox import wire
from grader.sandbox.backends import Sandbox
from grader.sandbox.channel import RunnerLost, SandboxFault

_PROBE = b"""
import os

def readable(paths):
    found = []
    for path in paths:
        try:
            os.close(os.open(path, os.O_RDONLY))
            found.append(path)
        except OSError:
            pass
    return found

def imports():
    import colorsys
    return True
"""


def check_confinement(exercise: Exercise, secrets: Sequence[Path], sandbox: Sandbox) -> None:
    paths = [exercise.secret, *exercise.secret.glob("*.py")]
    for secret in secrets:
        # A folder that cannot be listed may still let a guessed name through.
        inside = (path for path in secret.rglob("*") if path.is_file()) if secret.is_dir() else ()
        paths += [secret, *(path for path, _ in zip(inside, range(3), strict=False))]
    for _ in range(ATTEMPTS):
        try:
            return _probe(exercise, paths, sandbox)
        except (RunnerLost, SandboxFault) as fault:
            sandbox.close()
            reason = str(fault).rstrip(".")
    raise NoSandbox(f"a trial run failed {ATTEMPTS} times ({reason})")


def _probe(exercise: Exercise, paths: list[Path], sandbox: Sandbox) -> None:
    module = dataclasses.replace(exercise, script=False)
    remote = RemoteSolution(sandbox.server_for(exercise), module, Submission(_PROBE))
    readable = Call("readable", Request.of([[str(path.absolute()) for path in paths]]))
    imports = Call("imports", Request.of([]))
    with contextlib.closing(remote):
        remote.begin_part()
        remote.make([readable])
        remote.make([imports])
    if exposed := wire.decode(readable.data):
        raise NoSandbox(f"it could read {exposed[0]}. Move that, or make it private (chmod go=)")
    if imports.raised:
        raise NoSandbox("it could not import from Python's library. Use a Python that all can read")
