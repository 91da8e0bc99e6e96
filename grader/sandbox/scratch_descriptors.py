"""Descriptors of files in memory, as `os.open` and `tempfile.mkstemp` give them."""

import functools
import os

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


@functools.cache
def _install() -> None:
    """Not before it is needed, since every message to the judge goes through `os.write`."""
    memory_files.divert("read", File.read, file_of)
    memory_files.divert("write", File.write, file_of)
    memory_files.divert("lseek", File.seek, file_of)
    memory_files.divert("ftruncate", File.truncate, file_of)
    memory_files.divert("fstat", lambda file: memory_files.file_status(file.content), file_of)
    memory_files.divert("fsync", File.flush, file_of)
    vars(os)["close"] = close
