"""Starting fresh interpreters that the user's settings cannot reach."""

import contextlib
import os
import signal
import site
import sys
from collections.abc import Iterator
from pathlib import Path

ENGINE = str(Path(__file__).parents[2])
_NEEDED_TO_START = ("SYSTEMROOT", "LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")
_PR_SET_PDEATHSIG = 1
_ADDR_NO_RANDOMIZE, _ONLY_ASK = 0x40000, -1


def environment() -> dict[str, str]:
    """Holds nothing of the user's, and makes hashing and linear algebra repeat."""
    kept = {name: os.environ[name] for name in _NEEDED_TO_START if name in os.environ}
    threads = ["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "MALLOC_ARENA_MAX"]
    fixed = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "PATH": os.defpath, "LC_ALL": "C"}
    fixed["LD_BIND_NOW"] = "1"  # or each runner would look up the C functions that it uses first
    if sys.platform != "linux":  # where libraries may be found through it
        fixed["PATH"] = os.environ.get("PATH", os.defpath)
    return kept | dict.fromkeys(threads, "1") | fixed


def command(module: str, *arguments: str) -> list[str]:
    """Runs `module.main()` with this interpreter's packages, and not the working folder's."""
    # The working folder or a script's folder may hold a student's `random.py`.
    own = {os.getcwd(), os.path.dirname(os.path.abspath(sys.argv[0])), ""}
    path = [entry for entry in sys.path if entry not in own]
    if ENGINE not in site.getsitepackages():
        path = [ENGINE, *path]
    program = f"import sys; sys.path[:] = {path!r}; import {module} as m; m.main()"
    return [sys.executable, "-S", "-P", "-c", program, *arguments]


@contextlib.contextmanager
def fixed_addresses() -> Iterator[None]:
    """For the processes that this thread starts. `None` and plain objects hash by address."""
    import ctypes

    personality = ctypes.CDLL(None).personality
    usual = personality(_ONLY_ASK)
    personality(usual | _ADDR_NO_RANDOMIZE)
    try:
        yield
    finally:
        personality(usual)


def die_with_parent() -> None:
    """So that not even `kill -9` of a command leaves a process behind."""
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
