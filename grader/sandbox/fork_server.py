"""The fork server: imports NumPy once, then forks a confined runner for each request.

A fork inherits everything, so this interpreter never sees a test, reference, seed or submission.
It is told only which packages to import and which public folder to grant.
"""

import contextlib
import ctypes
import gc
import importlib
import json
import os
import resource
import signal
import socket
import sys
import threading
from collections.abc import Callable
from pathlib import Path

import numpy as np

from grader.core.errors import NoSandbox
from grader.sandbox import protocol, runner, wire
from grader.sandbox.confinement import Confinement, close_all_but
from grader.sandbox.launch import die_with_parent
from grader.sandbox.loader import Program, Script, describe
from grader.sandbox.readable_paths import OnlyThese, readable_paths

# Importing these in a runner would cost every submission more than its tests do.
PRELOADED = """
    bisect collections.abc copy dataclasses functools heapq itertools math operator statistics
    string time typing numpy.linalg numpy.typing
"""


def main() -> None:
    die_with_parent()
    control = socket.socket(fileno=int(sys.argv[1]))
    policy = json.loads(sys.argv[2])
    try:
        for name in [*PRELOADED.split(), *policy["packages"]]:
            importlib.import_module(name)
        readable = readable_paths(policy["packages"]) + [Path(each) for each in policy["data"]]
        confinement = Confinement(readable) if policy["confined"] else None
    except (NoSandbox, ImportError) as error:
        control.send(json.dumps([type(error).__name__, error.args[0]]).encode())
        return
    except Exception as error:
        control.send(json.dumps(["NoSandbox", f"its set-up failed ({describe(error)})"]).encode())
        return
    for data in policy["data"]:
        os.chdir(Path(data).parent)  # so that open("data/...") works, as it does in an editor
    sys.meta_path.insert(0, OnlyThese(policy["packages"]))
    runner.prepare_interpreter()
    _warm_up()
    gc.freeze()  # a collection would touch, and so copy, every inherited page
    control.send(json.dumps(["ready", confinement.tier if confinement else "none"]).encode())
    # With one thread, Python's after-fork repairs have nothing to do, yet copy 200 pages.
    fork = ctypes.PyDLL(None).fork if threading.active_count() == 1 else os.fork
    serve_forks(control, lambda channel, memory: _become_runner(channel, confinement, memory), fork)


def serve_forks(
    control: socket.socket, become: Callable[[int, int], None], fork: Callable[[], int] = os.fork
) -> None:
    """Each child calls `become` with its channel and its limit on address space."""
    address_space = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    child = 0
    while True:
        request, descriptors, _, _ = socket.recv_fds(control, 64, 1)
        if not request:
            return
        if not descriptors:
            control.send(b"%d" % os.waitpid(child, os.WUNTRACED)[1])
            continue
        # Reaped only now, so that the judge can never signal a reused pid.
        with contextlib.suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
        child = fork()
        if child < 0:
            return
        if child == 0:
            try:
                become(descriptors[0], address_space + (int(request) << 20))
            finally:
                os._exit(1)
        os.close(descriptors[0])
        control.send(b"%d" % child)


def _become_runner(channel: int, confinement: Confinement | None, memory: int) -> None:
    with contextlib.suppress(ValueError):  # the user's own limit is lower still
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    if confinement:
        confinement.enter(keep=channel)
    else:
        die_with_parent()
        close_all_but(channel)
    serving = runner.Runner(os.fdopen(channel, "rb"), channel)
    serving.send(protocol.READY)
    serving.serve()


def _warm_up() -> None:
    """Pays once for what Python sets up on first use."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    np.linalg.inv(np.eye(200) @ np.eye(200))  # BLAS maps its buffers, outside the memory limit
    script = Script("warm", "import math\ndef f(x: int):\n    return [x]\nf(1)", "warm.py")
    for _ in range(10):
        Program({"warm": script}, "warm", (), lambda _file, _line: True)
        wire.decode(wire.encode((1.0, [2], {"3": (4,)})))
    del sys.modules["submission_warm"]
