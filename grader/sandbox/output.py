"""What a student's code prints, and the debugging files that it writes. Runs in the runner."""

import builtins
import io
import os
from typing import Any

import numpy as np

MAX_PRINTED = 2000

scratch_folders = {"/tmp"}
_open, _mkdir, _savetxt = builtins.open, os.mkdir, np.savetxt


class Printed(io.StringIO):
    """Standard output, of which only the beginning is kept."""

    encoding = "utf-8"
    buffer = property(lambda _: io.BytesIO())

    def write(self, text: str) -> int:
        if (room := MAX_PRINTED - self.tell()) > 0:
            super().write(text[:room])
        return len(text)

    def take(self) -> str:
        text = self.getvalue()
        self.seek(0)
        self.truncate()
        return text

    def reconfigure(self, **_: object) -> None:
        """Scripts written for Windows consoles call this."""

    def close(self) -> None:
        """The next call still needs it."""


def discard_scratch_files() -> None:
    """A debugging log is harmless, so it is dropped and not refused. This guards nothing."""
    scratch_folders.add(os.getcwd())
    builtins.open = io.open = _discarding_open
    os.mkdir = _discarding_mkdir
    np.savetxt = _discarding_savetxt


def _is_scratch(file: Any) -> bool:
    if not isinstance(file, str | os.PathLike):
        return False
    path = os.path.normpath(file)
    below = not os.path.isabs(path) and not path.startswith(os.pardir)
    return below or path == os.devnull or os.path.dirname(path) in scratch_folders


def _discarding_open(file: Any, mode: str = "r", *args: Any, **kwargs: Any) -> Any:
    if not set(mode).isdisjoint("wax") and _is_scratch(file):
        return io.BytesIO() if "b" in mode else Printed()
    return _open(file, mode, *args, **kwargs)


def _discarding_mkdir(path: Any, *args: Any, **kwargs: Any) -> None:
    if _is_scratch(path):
        scratch_folders.add(os.path.abspath(path))
    else:
        _mkdir(path, *args, **kwargs)


def _discarding_savetxt(fname: Any, *args: Any, **kwargs: Any) -> None:
    _savetxt(Printed() if _is_scratch(fname) else fname, *args, **kwargs)
