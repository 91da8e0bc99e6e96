"""What a student's code prints, and the files that it writes. Both stay in the runner's memory.

A log, a cache or a temporary file works as it does at home. This guards nothing.
"""

import builtins
import io
import itertools
import os
import stat
from collections.abc import Callable
from typing import Any

import numpy as np

MAX_PRINTED = 2000
TEMPORARY = os.path.abspath("/tmp")

folders = {TEMPORARY}  # in which a file may be written
_files: dict[str, bytearray] = {}
_descriptors: dict[int, str] = {}  # from tempfile.mkstemp
_numbers = itertools.count()
_real_open = builtins.open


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


class _MemoryFile(io.RawIOBase):
    def __init__(self, name: str, append: bool) -> None:
        self.name, self._content = name, _files[name]
        self._position = len(self._content) if append else 0

    def readable(self) -> bool:
        return True

    writable = seekable = readable

    def readinto(self, buffer: Any) -> int:
        data = self._content[self._position : self._position + len(buffer)]
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)

    def write(self, buffer: Any) -> int:
        data = bytes(buffer)
        self._content[self._position : self._position + len(data)] = data
        self._position += len(data)
        return len(data)

    def seek(self, offset: int, whence: int = 0) -> int:
        self._position = offset + (0, self._position, len(self._content))[whence]
        return self._position


def forget() -> None:
    """Each part starts with no files."""
    _files.clear()


def _scratch_path(file: Any) -> str | None:
    if not isinstance(file, str | os.PathLike):
        return _descriptors.pop(file, None) if isinstance(file, int) else None
    path = os.path.abspath(file)
    is_below = not os.path.isabs(file) and not os.path.normpath(file).startswith(os.pardir)
    return path if is_below or path == os.devnull or os.path.dirname(path) in folders else None


def _open(
    file: Any, mode: str = "r", buffering: int = -1, encoding: Any = None, *args: Any, **kwargs: Any
) -> Any:
    path = _scratch_path(file)
    if path is None or (path not in _files and set(mode).isdisjoint("wax")):
        return _real_open(file, mode, buffering, encoding, *args, **kwargs)
    if path == os.devnull:
        return io.BytesIO() if "b" in mode else Printed()
    if "w" in mode or path not in _files:
        _files[path] = bytearray()
    raw: Any = _MemoryFile(path, append="a" in mode)
    if "b" in mode:
        return raw
    errors, newline = kwargs.get("errors"), kwargs.get("newline")
    return io.TextIOWrapper(raw, encoding or "utf-8", errors, newline, write_through=True)


def _replace(name: str, in_memory: Callable[..., Any], knows: Callable[[str], bool]) -> None:
    real = getattr(os, name)

    def either(path: Any = ".", *args: Any, **kwargs: Any) -> Any:
        if isinstance(path, str | os.PathLike) and knows(os.fspath(path)):
            return in_memory(os.path.abspath(path), *args)
        return real(path, *args, **kwargs)

    setattr(os, name, either)


def _is_file(path: str) -> bool:
    return bool(_files) and os.path.abspath(path) in _files


def _stat(path: str) -> os.stat_result:
    return os.stat_result((stat.S_IFREG | 0o600, 0, 0, 1, 0, 0, len(_files[path]), 0, 0, 0))


def _rename(path: str, target: Any) -> None:
    _files[os.path.abspath(target)] = _files.pop(path)


def install() -> None:
    folders.add(os.getcwd())
    builtins.open = io.open = _open
    _replace("mkdir", lambda path, *_: folders.add(path), lambda path: bool(_scratch_path(path)))
    _replace("stat", _stat, _is_file)
    for name in ("remove", "unlink"):
        _replace(name, _files.pop, _is_file)
    for name in ("rename", "replace"):
        _replace(name, _rename, _is_file)
    # NumPy's savetxt and loadtxt took their own reference to open().
    vars(np.lib)["_datasource"]._file_openers._file_openers[None] = _open


def is_installed() -> bool:
    return builtins.open is _open


def adapt_tempfile(tempfile: Any) -> None:
    """Called when a student imports it, since importing it beforehand would slow every fork."""

    def new_path(suffix: str | None = None, *_: Any, **__: Any) -> str:
        path = os.path.join(TEMPORARY, f"tmp{next(_numbers)}{suffix or ''}")
        _files[path] = bytearray()
        return path

    def temporary_file(mode: str = "w+b", *_: Any, **options: Any) -> Any:
        return _open(new_path(options.get("suffix")), mode, encoding=options.get("encoding"))

    def mkstemp(*args: Any, **options: Any) -> tuple[int, str]:
        descriptor = os.open(os.devnull, os.O_RDONLY)
        _descriptors[descriptor] = new_path(*args, **options)
        return descriptor, _descriptors[descriptor]

    tempfile.tempdir, tempfile.mkstemp = TEMPORARY, mkstemp
    tempfile.TemporaryFile = tempfile.NamedTemporaryFile = temporary_file
    tempfile.TemporaryDirectory._rmtree = lambda *_, **__: None
