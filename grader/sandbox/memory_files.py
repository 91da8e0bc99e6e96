"""Files and folders that exist only in the runner's memory. Every path here is absolute."""

import errno
import io
import os
import stat
from typing import Any

files: dict[str, bytearray] = {}
folders: set[str] = set()


class File(io.RawIOBase):
    def __init__(self, path: str, *, append: bool) -> None:
        self.name, self.content, self._append = path, files[path], append
        self._position = len(self.content) if append else 0

    def readable(self) -> bool:
        return True

    writable = seekable = readable

    def readinto(self, buffer: Any) -> int:
        data = self.content[self._position : self._position + len(buffer)]
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)

    def write(self, buffer: Any) -> int:
        data = bytes(buffer)
        if self._append:
            self._position = len(self.content)
        self.content += bytes(max(0, self._position - len(self.content)))
        self.content[self._position : self._position + len(data)] = data
        self._position += len(data)
        return len(data)

    def seek(self, offset: int, whence: int = 0) -> int:
        self._position = offset + (0, self._position, len(self.content))[whence]
        return self._position

    def truncate(self, size: int | None = None) -> int:
        size = self._position if size is None else size
        self.content[size:] = bytes(max(0, size - len(self.content)))
        return size


class Entry:
    """What `os.scandir` gives."""

    def __init__(self, folder: Any, name: str) -> None:
        self.name, self.path = name, str(os.path.join(folder, name))

    def is_dir(self, **_: object) -> bool:
        return os.path.abspath(self.path) in folders

    def is_file(self, **_: object) -> bool:
        return not self.is_dir()

    def is_symlink(self) -> bool:
        return False

    is_junction = is_symlink

    def stat(self, **_: object) -> os.stat_result:
        return status(os.path.abspath(self.path))

    def __fspath__(self) -> str:
        return self.path


def exists(path: str) -> bool:
    return path in files or path in folders


def create(path: str, *, empty: bool) -> None:
    if path in folders:
        raise _error(errno.EISDIR, path)
    content = files.setdefault(path, bytearray())
    if empty:
        content.clear()
    # At home, the student has the folder that this file goes into.
    while not os.path.exists(path := os.path.dirname(path)):
        folders.add(path)


def names_in(folder: str) -> list[str]:
    return sorted(
        name for parent, name in map(os.path.split, [*files, *folders]) if parent == folder
    )


def status(path: str) -> os.stat_result:
    if path in files:
        return file_status(files[path])
    return os.stat_result((stat.S_IFDIR | 0o700, hash(path), 0, 1, 0, 0, 0, 0, 0, 0))


def file_status(content: bytearray) -> os.stat_result:
    return os.stat_result((stat.S_IFREG | 0o600, id(content), 0, 1, 0, 0, len(content), 0, 0, 0))


def remove(path: str) -> None:
    if files.pop(path, None) is None:
        raise _error(errno.EISDIR if path in folders else errno.ENOENT, path)


def remove_folder(path: str) -> None:
    _require(path)
    if path in files or names_in(path):
        raise _error(errno.ENOTDIR if path in files else errno.ENOTEMPTY, path)
    folders.remove(path)


def rename(path: str, target: str) -> None:
    _require(path)
    if path in files and target in folders:
        raise _error(errno.EISDIR, target)
    for old in [each for each in [*files, *folders] if (each + os.sep).startswith(path + os.sep)]:
        new = target + old.removeprefix(path)
        if old in files:
            files[new] = files.pop(old)
        else:
            folders.remove(old)
            folders.add(new)


def _require(path: str) -> None:
    if not exists(path):
        raise _error(errno.ENOENT, path)


def _error(number: int, path: str) -> OSError:
    return OSError(number, os.strerror(number), path)
