"""Files and folders that exist only in the runner's memory. Every path here is absolute."""

import errno
import io
import os
import stat
import time
from collections.abc import Callable
from typing import Any

files: dict[str, bytearray] = {}
made_folders: set[str] = set()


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
        return os.path.abspath(self.path) in made_folders

    def is_file(self, **_: object) -> bool:
        return not self.is_dir()

    def is_symlink(self) -> bool:
        return False

    is_junction = is_symlink

    def stat(self, **_: object) -> os.stat_result:
        return status(os.path.abspath(self.path))

    def __fspath__(self) -> str:
        return self.path


def divert(name: str, in_memory: Callable[..., Any], find: Callable[[Any], Any]) -> None:
    """`os.name(x)` calls `in_memory(find(x))` from now on, whenever `find` finds something."""
    if real := getattr(os, name, None):

        def either(path: Any = ".", *args: Any, **kwargs: Any) -> Any:
            if not any(map(kwargs.get, ("dir_fd", "src_dir_fd"))) and (found := find(path)):
                return in_memory(found, *args)
            return real(path, *args, **kwargs)

        setattr(os, name, either)


def exists(path: str) -> bool:
    return path in files or path in made_folders


def create(path: str, *, empty: bool) -> None:
    if path in made_folders:
        raise _error(errno.EISDIR, path)
    content = files.setdefault(path, bytearray())
    if empty:
        content.clear()
    # At home, the student has the folder that this file goes into.
    _make_parents(path)


def make_folder(path: str) -> None:
    made_folders.add(path)
    _make_parents(path)


def _make_parents(path: str) -> None:
    while path != (path := os.path.dirname(path)) and not os.path.exists(path):
        made_folders.add(path)


def names_in(folder: str) -> list[str]:
    return sorted(
        name for parent, name in map(os.path.split, [*files, *made_folders]) if parent == folder
    )


def status(path: str) -> os.stat_result:
    if path in files:
        return file_status(files[path])
    return _status(stat.S_IFDIR | 0o700, hash(path), 0)


def file_status(content: bytearray) -> os.stat_result:
    return _status(stat.S_IFREG | 0o600, id(content), len(content))


def _status(mode: int, inode: int, size: int) -> os.stat_result:
    now = int(time.time())  # a zip file takes no date before 1980
    return os.stat_result((mode, inode, 0, 1, 0, 0, size, now, now, now))


def remove(path: str) -> None:
    if files.pop(path, None) is None:
        raise _error(errno.EISDIR if path in made_folders else errno.ENOENT, path)


def remove_folder(path: str) -> None:
    _require(path)
    if path in files or names_in(path):
        raise _error(errno.ENOTDIR if path in files else errno.ENOTEMPTY, path)
    made_folders.remove(path)


def rename(path: str, target: str) -> None:
    _require(path)
    if path in files and target in made_folders:
        raise _error(errno.EISDIR, target)
    for old in [
        each for each in [*files, *made_folders] if (each + os.sep).startswith(path + os.sep)
    ]:
        new = target + old.removeprefix(path)
        if old in files:
            files[new] = files.pop(old)
        else:
            made_folders.remove(old)
            made_folders.add(new)


def _require(path: str) -> None:
    if not exists(path):
        raise _error(errno.ENOENT, path)


def _error(number: int, path: str) -> OSError:
    return OSError(number, os.strerror(number), path)
