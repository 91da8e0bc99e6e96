"""The sources of runners that one process keeps warm. Importing this does not import NumPy."""

import os
import sys
from typing import TYPE_CHECKING, Protocol

from grader.core.errors import NoSandbox
from grader.sandbox.channel import Channel, Policy

if TYPE_CHECKING:
    from grader.core.course import Exercise
    from grader.core.results import ConfinementTier

MAX_WARM = 3


class Server(Protocol):
    @property
    def confinement(self) -> "ConfinementTier": ...

    def start(self, memory_mb: int) -> Channel: ...

    def close(self) -> None: ...


_warm: dict[Policy, Server] = {}
_landlocked: bool | None = None


def server_for(exercise: "Exercise", *, confined: bool) -> Server:
    data = (str(exercise.data),) if exercise.data.is_dir() else ()
    policy = Policy(("numpy", *exercise.packages), data, confined)
    if policy not in _warm:
        if len(_warm) >= MAX_WARM:
            _warm.pop(next(iter(_warm))).close()
        _warm[policy] = _launch(policy)
    return _warm[policy]


def warm_up(exercise: "Exercise") -> None:
    """Starts the server that `can_confine` will most likely choose, without waiting for it."""
    server_for(exercise, confined=_can_fork() and _landlocked is not False)


def _can_fork() -> bool:
    return sys.platform == "linux" and hasattr(os, "fork")


def require_linux() -> None:
    if not _can_fork():
        raise NoSandbox("this system has no Linux fork, Landlock or seccomp")


def can_confine(exercise: "Exercise") -> bool:
    """For code that its runner's owner wrote: a student's own, or an author's."""
    global _landlocked
    if _landlocked is None:
        try:
            # The uid tier is for grading alone: it may not be able to read this user's Python.
            _landlocked = server_for(exercise, confined=True).confinement == "landlock"
        except NoSandbox:
            _landlocked = False
    return _landlocked


def _launch(policy: Policy) -> Server:
    if _can_fork():
        from grader.sandbox.fork_backend import ForkServer

        return ForkServer(policy)
    if policy.confined:
        require_linux()
    from grader.sandbox.subprocess_backend import PlainServer

    return PlainServer(policy)


def close_all() -> None:
    while _warm:
        _warm.popitem()[1].close()
