"""Confining a Linux process permanently: Landlock or another uid, then rlimits and seccomp.

`Confinement` does the slow work once. Its `enter`, called in a forked child, is a few system calls.
"""

import ctypes
import os
import resource
import signal
import struct
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, Literal

from grader.core.errors import NoSandbox
from grader.sandbox.launch import die_with_parent
from grader.sandbox.syscalls import compile_filter

NOBODY = 65534
MAX_OPEN_FILES = 64
# Without the close_range call, as under conda, `closerange` tries every number in turn.
MAX_INHERITED_FILES = 256
GRANT_IGNORED = (
    "Landlock denies every file on some file systems, such as /mnt/c under WSL 2. "
    "Keep Python, its packages and the course on Linux's own disk"
)
_PR_SET_PDEATHSIG, _PR_SET_DUMPABLE, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS = 1, 4, 22, 38
_SECCOMP_MODE_FILTER = 2
_O_PATH = 0o10000000
_CAPABILITY_HEADER = ctypes.create_string_buffer(struct.pack("Ii", 0x20080522, 0))
_LANDLOCK_RESTRICT_SELF = 446  # on every architecture
_COMPILED = b"\0"

_libc = ctypes.CDLL(None, use_errno=True)

# Its arguments are bound beforehand, since each object that a runner touches costs it a page.
# It returns a true value if it failed.
SystemCall = Callable[[], object]


class Confinement:
    """Raises `NoSandbox` where neither tier is available.

    A confined process may write files of up to `file_bytes`.
    """

    def __init__(
        self,
        readable: Iterable[Path],
        writable: Iterable[Path] = (),
        syscalls: Iterable[str] = (),
        listable: Iterable[Path] = (),
        file_bytes: int = 0,
    ) -> None:
        ruleset = _landlock_ruleset(readable, writable, listable)
        if ruleset is None and os.geteuid() != 0:
            raise NoSandbox("this kernel has no Landlock, and gradebox is not running as root")
        self.tier: Literal["landlock", "uid"] = "uid" if ruleset is None else "landlock"
        program = _seccomp_program(ruleset is not None, tuple(syscalls))
        self._program = ctypes.create_string_buffer(program)
        header = struct.pack("HP", len(program) // 8, ctypes.addressof(self._program))
        self._filter = ctypes.create_string_buffer(header)
        hide_files: list[SystemCall] = (
            [
                partial(os.setgroups, []),
                partial(os.setgid, NOBODY),
                partial(os.setuid, NOBODY),
                _prctl(_PR_SET_DUMPABLE, 0),
            ]
            if ruleset is None
            else [partial(_libc.syscall, _LANDLOCK_RESTRICT_SELF, ruleset._fd, 0)]
        )
        self._system_calls: list[SystemCall] = [
            _prctl(_PR_SET_NO_NEW_PRIVS, 1),
            *hide_files,
            # Root keeps its uid, so that a Python under a private home can still import.
            partial(_libc.capset, _CAPABILITY_HEADER, bytes(24)),
            _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL),  # setuid clears it
            _limit(resource.RLIMIT_CORE, 0),
            _limit(resource.RLIMIT_FSIZE, file_bytes),
            _limit(resource.RLIMIT_NOFILE, MAX_OPEN_FILES),
            _prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, ctypes.addressof(self._filter)),
        ]

    def enter(self) -> None:
        """Confines this process."""
        for call in self._system_calls:
            if call():
                raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))

    def require_readable(self, files: Sequence[str]) -> None:
        """Raises `NoSandbox` unless a confined process really can open each of `files`."""

        def first_denied() -> bytes:
            try:
                self.enter()
                for file in files:
                    os.close(os.open(file, os.O_RDONLY))
            except OSError as error:
                return os.fsencode(error.filename or "")
            return b""

        if denied := os.fsdecode(_in_a_child(first_denied)):
            cause = GRANT_IGNORED if self.tier == "landlock" else "Make it readable to all users"
            raise NoSandbox(f"the sandbox cannot read {os.path.abspath(denied)}. {cause}")


def isolate(confinement: Confinement | None, channel: int) -> None:
    """Ties a new runner to its parent, confines it, and closes all that it inherited."""
    if confinement:
        confinement.enter()
    else:
        die_with_parent()
    os.closerange(3, channel)
    os.closerange(channel + 1, MAX_INHERITED_FILES)


def require_few_open_files() -> None:
    """So that `isolate` closes them all."""
    if max(map(int, os.listdir("/proc/self/fd"))) >= MAX_INHERITED_FILES - 1:
        raise NoSandbox("the packages that it imports keep too many files open")


def _prctl(option: int, first: int, second: int = 0) -> SystemCall:
    return partial(_libc.prctl, option, *map(ctypes.c_ulong, (first, second, 0, 0)))


def _limit(kind: int, most: int) -> SystemCall:
    return partial(resource.setrlimit, kind, (most, most))


def _in_a_child(work: Callable[[], bytes]) -> bytes:
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        try:
            os.write(writing, work())
        finally:
            os._exit(0)
    os.close(writing)
    with open(reading, "rb") as pipe:
        answer = pipe.read()
    os.waitpid(child, 0)
    return answer


@cache
def _seccomp_program(landlocked: bool, also: tuple[str, ...]) -> bytes:
    """Compiled in a child: the libraries that it loads would slow every fork."""

    def compiled() -> bytes:
        try:
            return _COMPILED + compile_filter(landlocked=landlocked, also=also)
        except (ImportError, RuntimeError, OSError) as error:
            return str(error).encode()

    if not (answer := _in_a_child(compiled)).startswith(_COMPILED):
        raise NoSandbox(f"libseccomp could not be used ({answer.decode()})")
    return answer.removeprefix(_COMPILED)


def _landlock_ruleset(
    readable: Iterable[Path], writable: Iterable[Path], listable: Iterable[Path]
) -> Any:
    vars(os).setdefault("O_PATH", _O_PATH)  # the library needs it, and older conda Pythons lack it
    try:
        from landlock import FSAccess, Ruleset

        ctypes.set_errno(0)
        ruleset = Ruleset()
    except (ImportError, OSError, ValueError):  # ValueError: it misreads some kernel versions
        return None
    for path in readable:
        listing = FSAccess.READ_DIR if path.is_dir() else 0
        ruleset.allow(path, rules=FSAccess.READ_FILE | listing)
    ruleset.allow(*listable, rules=FSAccess.READ_DIR)
    ruleset.allow(os.devnull, rules=FSAccess.READ_FILE | FSAccess.WRITE_FILE)
    ruleset.allow(*writable, rules=FSAccess.all() & ~FSAccess.EXECUTE)
    return ruleset
