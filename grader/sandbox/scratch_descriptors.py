"""Descriptors of files in memory, as `os.open` and `tempfile.mkstemp` give them."""

import functools
import os
from collections.abc import Callable
from typing import Any

from grader.sandbox import memory_files
from grader.sandbox.memory_files import File

_files: dict[int, File] = {}
_real_open, _real_close = os.open, os.close


def give(file: File) -> int:
    _install()
    descriptor = _real_open(os.devnull, os.O_RDONLY)  # so that no real file gets this number
    _files[descriptor] = file
    return descriptor


def file_of(descriptor: object) -> File | None:
    return _files.get(descriptor) if isinstance(descriptor, int) else None


def close(descriptor: int) -> None:
    _files.pop(descriptor, None)
    _real_close(descriptor)


def _replace(name: str, in_memory: Callable[..., Any]) -> None:
    real = getattr(os, name)

    def either(descriptor: Any, *args: Any) -> Any:
        file = file_of(descriptor)
        return in_memory(file, *args) if file else real(descriptor, *args)

    setattr(os, name, either)


@functools.cache
def _install() -> None:
    """Not before it is needed, since every message to the judge goes through `os.write`."""
    _replace("read", File.read)
    _replace("write", File.write)
    _replace("lseek", File.seek)
    _replace("ftruncate", File.truncate)
    _replace("fstat", lambda file: memory_files.file_status(file.content))
    _replace("fsync", File.flush)
    vars(os)["close"] = close
