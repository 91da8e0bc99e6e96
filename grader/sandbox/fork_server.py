"""The fork server: imports NumPy once, then forks a confined runner for each request.

A fork inherits everything, so this interpreter never sees a test, reference, seed or submission.
It is told only which packages to import and which public folder to grant.
"""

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
from functools import partial
from pathlib import Path

from grader.core.errors import NoSandbox
from grader.sandbox import heap, protocol, runner
from grader.sandbox.confinement import Confinement, isolate, require_few_open_files
from grader.sandbox.launch import die_with_parent
from grader.sandbox.readable_paths import ImportAllowList, readable_paths, sample_files
from grader.sandbox.warm_up import warm_up

# Importing these in a runner would cost every submission more than its tests do.
PRELOADED = """
    bisect collections.abc copy dataclasses functools heapq itertools math operator statistics
    string time typing numpy.linalg numpy.typing
"""
_ONE_DESCRIPTOR = socket.CMSG_LEN(ctypes.sizeof(ctypes.c_int))

# Runs in a forked child, with the descriptor of its channel to the judge.
RunnerMain = Callable[[int], None]


def main() -> None:
    serve(_prepare, quick_fork=True)


def serve(prepare: Callable[..., tuple[str, RunnerMain]], *, quick_fork: bool = False) -> None:
    """The life of any fork server. `prepare` takes the policy, and returns the tier and runner."""
    die_with_parent()
    control = socket.socket(fileno=int(sys.argv[1]))
    try:
        tier, runner_main = prepare(**json.loads(sys.argv[2]))
        require_few_open_files()
    except (NoSandbox, ImportError) as error:
        control.send(json.dumps([type(error).__name__, error.args[0]]).encode())
    except Exception as error:
        control.send(json.dumps(["NoSandbox", f"its set-up failed ({error!r})"]).encode())
    else:
        gc.collect()
        gc.freeze()  # a collection would touch, and so copy, every inherited page
        heap.prepare_for_forks()
        control.send(json.dumps(["ready", tier]).encode())
        # With one thread, Python's after-fork repairs have nothing to do, yet copy 200 pages.
        quick = quick_fork and threading.active_count() == 1
        _serve_forks(control, runner_main, ctypes.PyDLL(None).fork if quick else os.fork)


def _serve_forks(control: socket.socket, runner_main: RunnerMain, fork: Callable[[], int]) -> None:
    """A request with a descriptor starts a runner. One without asks how a runner ended."""
    address_space = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    hard_limit = resource.getrlimit(resource.RLIMIT_AS)[1]
    closed: list[int] = []
    # Each fork makes the server copy the pages that it writes to, so this loop touches few objects.
    while True:
        request, attached, _, _ = control.recvmsg(1024, _ONE_DESCRIPTOR)
        if not request:
            return
        if not attached:
            control.send(b"%d" % os.waitpid(int(request), os.WUNTRACED)[1])
            continue
        channel = int.from_bytes(attached[0][2], sys.byteorder)
        # Reaped only once the judge has closed them, so that it can never signal a reused pid.
        megabytes, *pids = map(int, request.split())
        closed = [pid for pid in closed + pids if not os.waitpid(pid, os.WNOHANG)[0]]
        memory = address_space + (megabytes << 20)
        if hard_limit != resource.RLIM_INFINITY:
            memory = min(memory, hard_limit)
        child = fork()
        if child < 0:
            return
        if child == 0:
            try:
                resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
                runner_main(channel)
            finally:
                os._exit(1)
        os.close(channel)
        control.send(b"%d" % child)


def _prepare(packages: list[str], data: list[str], confined: bool) -> tuple[str, RunnerMain]:
    for name in [*PRELOADED.split(), *packages]:
        importlib.import_module(name)
    if "pandas" in sys.modules:  # a confined runner could not read this file
        importlib.import_module("grader.sandbox.tables")
    confinement = Confinement([*readable_paths(packages), *map(Path, data)]) if confined else None
    for folder in data:
        os.chdir(Path(folder).parent)  # so that open("data/...") works, as it does in an editor
    if confinement:
        confinement.require_readable([*sample_files(packages), *map(os.path.relpath, data)])
    sys.meta_path.insert(0, ImportAllowList(packages))
    runner.prepare_interpreter()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    warm_up()
    # Made once for all forks. Each puts its own channel in the place of this unconnected one.
    descriptor = socket.socket(socket.AF_UNIX).detach()
    unused = runner.Runner(os.fdopen(descriptor, "rb"), descriptor)
    signal.signal(signal.SIGUSR1, unused.report_position)
    tier = confinement.tier if confinement else "none"
    return tier, partial(_become_runner, confinement, unused)


def _become_runner(confinement: Confinement | None, unused: runner.Runner, channel: int) -> None:
    os.dup2(channel, unused.outgoing)
    isolate(confinement, unused.outgoing)
    unused.send(protocol.READY)
    unused.serve()
