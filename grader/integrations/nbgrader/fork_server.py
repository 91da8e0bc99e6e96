"""The fork server for notebooks: starts IPython once, then forks a runner for each notebook.

It is told which packages to import and which folders hold them. It never sees a cell.
"""

import contextlib
import importlib
import json
import os
import signal
import site
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from grader.core.errors import NoSandbox
from grader.integrations.nbgrader import protocol
from grader.integrations.nbgrader.protocol import ShellPolicy
from grader.integrations.nbgrader.shell import Shell, denials_behind
from grader.sandbox import seeding
from grader.sandbox.confinement import Confinement, isolate
from grader.sandbox.fork_server import RunnerMain, serve
from grader.sandbox.protocol import HEADER, MAX_ANSWER_BYTES, READY, frame
from grader.sandbox.readable_paths import sample_files

MAX_FILE_BYTES = 1 << 30
# Landlock decides where these may act. Links and file modes stay out: the grader later moves
# what a notebook leaves behind, and Landlock does not govern chmod.
_SYSCALLS = """
    mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 chdir fchdir umask ftruncate
    fsync fdatasync pwrite64 msync flock statfs fstatfs listxattr llistxattr
    alarm setitimer getitimer mbind get_mempolicy getcpu
"""
_WARM_UP = ["def f(x):\n    print(x)\n    assert not x, 'no'\nf(0)\n[1.5]", "f(1)"]


def main() -> None:
    serve(_prepare)


def _prepare(**fields: Any) -> tuple[str, RunnerMain]:
    policy = ShellPolicy(**fields)
    # Each runner needs a folder that its classmates cannot read, which one uid cannot give.
    if policy.confined:
        if (trial := _confinement(policy)).tier != "landlock":
            raise NoSandbox("this kernel has no Landlock, which notebooks need")
        trial.require_readable(sample_files(["numpy"]))
    site.main()  # a kernel has `help`, and the import hooks of packages installed in place
    os.environ["MPLBACKEND"] = "module://matplotlib_inline.backend_inline"
    os.environ["NBGRADER_EXECUTION"] = "autograde"
    if policy.confined:
        os.environ["JOBLIB_MULTIPROCESSING"] = "0"  # scikit-learn's `n_jobs` then needs no process
    shell = Shell.create()
    for name in policy.preload:
        with contextlib.suppress(Exception):  # the cell that imports it will say why
            importlib.import_module(name)
    plot = "import matplotlib.pyplot as plt\nplt.plot([0])"
    for source in [*_WARM_UP, plot] if "matplotlib.pyplot" in sys.modules else _WARM_UP:
        shell.run(source, students=False)
    shell.reset()  # type: ignore[no-untyped-call]
    seeding.make_repeatable()
    if policy.confined:
        _replace_denied_calls(shell)
    # An exported assignment brings the engine that it was made with, which may be an older one.
    for name in [name for name in sys.modules if name.partition(".")[0] == "grader"]:
        del sys.modules[name]
    return "landlock" if policy.confined else "none", partial(_become_runner, shell, policy)


def _replace_denied_calls(shell: Shell) -> None:
    """Seccomp denies these calls. The replacements give ordinary code a sensible result."""
    kill, scandir = os.kill, os.scandir

    def kill_self(pid: int, number: int) -> None:
        if pid == os.getpid() and number:
            os._exit(128 + number)
        kill(pid, number)

    def leave_unchanged(*_args: object, **_kwargs: object) -> None:
        """`shutil.copy` sets modes and times, which no grade depends on."""

    def scan(path: Any = ".") -> Any:
        try:
            return scandir(path)
        except PermissionError as error:  # `glob` and `os.walk` would hide it
            shell.cell.denials += denials_behind(error)
            raise

    shell.confined = True
    vars(os).update(system=shell.refuse_command, kill=kill_self, scandir=scan)
    vars(os).update(chmod=leave_unchanged, utime=leave_unchanged)


def _confinement(policy: ShellPolicy, *writable: Path) -> Confinement:
    readable = map(Path, [*policy.readable, "/proc/self"])
    listable = map(Path, policy.listable)
    return Confinement(readable, writable, _SYSCALLS.split(), listable, MAX_FILE_BYTES)


def _become_runner(shell: Shell, policy: ShellPolicy, channel: int) -> None:
    incoming, outgoing = os.fdopen(channel, "rb"), os.fdopen(channel, "wb")
    folder, home = _receive(incoming)
    os.chdir(folder)
    os.environ.update(HOME=home, TMPDIR=home, USER="student")
    tempfile.tempdir = None
    shell.set_folders(folder, home)
    sys.path.insert(0, "")
    confinement = _confinement(policy, Path(folder), Path(home)) if policy.confined else None
    isolate(confinement, channel)
    seeding.reseed()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    reply = [frame(READY)]
    while True:
        outgoing.writelines(reply)
        outgoing.flush()
        source, students, history = _receive(incoming)
        cell = shell.run(source, students=students, history=history)
        reply = [frame(protocol.OUTPUT, _encode(output)) for output in cell.outputs]
        reply += [frame(protocol.DENIED, json.dumps(n).encode()) for n in cell.denials[:20]]
        reply.append(frame(protocol.DONE))


def _encode(output: dict[str, Any]) -> bytes:
    if "text" in output:
        output["text"] = "".join(output["text"])
    with contextlib.suppress(TypeError, ValueError, RecursionError):
        body = json.dumps(output, default=str).encode()
        if len(body) <= MAX_ANSWER_BYTES:
            return body
    name = "stderr" if output.get("name") == "stderr" else "stdout"
    notice = {"output_type": "stream", "name": name, "text": "[An output was too large to keep]\n"}
    return json.dumps(notice).encode()


def _receive(incoming: BinaryIO) -> Any:
    size, _ = HEADER.unpack(incoming.read(HEADER.size))
    return json.loads(incoming.read(size))
