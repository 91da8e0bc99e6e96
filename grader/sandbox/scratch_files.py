"""The files that a student's code writes. They stay in the runner's memory.

A log, a cache or a temporary file works as it does at home. This guards nothing.
"""

import builtins
import contextlib
import errno
import genericpath
import io
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from grader.sandbox import memory_files, scratch_descriptors
from grader.sandbox.printed import Printed

TEMPORARY = os.path.abspath("/tmp")

writable_on_disk = {TEMPORARY}  # real folders that seem to take new files
_real_open, _real_os_open, _real_scandir, _real_listdir = open, os.open, os.scandir, os.listdir


class _File(memory_files.File):
    after_closing: Callable[[], object] | None = None

    def close(self) -> None:
        if self.after_closing and not self.closed:
            with contextlib.suppress(OSError):
                self.after_closing()
        super().close()


class _Entries(contextlib.AbstractContextManager[Any]):
    """What `os.scandir` returns."""

    def __init__(self, entries: list[Any]) -> None:
        self._entries = iter(entries)

    def __iter__(self) -> Iterator[Any]:
        return self

    def __next__(self) -> Any:
        return next(self._entries)

    def close(self, *_: object) -> None:
        """There is nothing to release."""

    __exit__ = close


def forget() -> None:
    """Each part starts with no files."""
    memory_files.files.clear()
    memory_files.made_folders.clear()


def _is_path(file: Any) -> bool:
    return isinstance(file, str | os.PathLike)


def _is_in_memory(file: Any) -> bool:
    is_any = bool(memory_files.files or memory_files.made_folders)
    return is_any and _is_path(file) and memory_files.exists(os.path.abspath(file))


def _is_not_on_disk(file: Any) -> bool:
    """The sandbox refuses to remove even what is not there, and with another error."""
    return _is_in_memory(file) or (_is_path(file) and not os.path.lexists(file))


def _may_hold_files(folder: str) -> bool:
    return folder in writable_on_disk or folder in memory_files.made_folders


def _nearest_folder(path: str) -> str:
    """The first one above `path` that is not known to be missing."""
    while path != (path := os.path.dirname(path)) and not _may_hold_files(path):
        try:
            os.stat(path)
        except FileNotFoundError:
            continue
        except OSError:
            pass
        break
    return path


def _may_create(file: Any) -> bool:
    if not _is_path(file):
        return False
    is_below = not os.path.isabs(file) and not os.path.normpath(file).startswith(os.pardir)
    return is_below or _may_hold_files(_nearest_folder(os.path.abspath(file)))


def _in_memory(file: Any, *, create: bool, empty: bool, append: bool) -> _File | None:
    if not (_is_in_memory(file) or (create and _may_create(file))):
        return None
    memory_files.create(path := os.path.abspath(file), empty=empty)
    return _File(path, append=append)


def _open(
    file: Any, mode: str = "r", buffering: int = -1, encoding: Any = None, *args: Any, **kwargs: Any
) -> Any:
    writes = not set(mode).isdisjoint("wax")
    if writes and _is_path(file) and os.fspath(file) == os.devnull:
        return io.BytesIO() if "b" in mode else Printed()
    raw: Any = scratch_descriptors.file_of(file)
    if raw and kwargs.get("closefd", True):
        raw.after_closing = lambda: scratch_descriptors.close(file)
    raw = raw or _in_memory(file, create=writes, empty="w" in mode, append="a" in mode)
    if not raw:
        return _real_open(file, mode, buffering, encoding, *args, **kwargs)
    if "b" in mode:
        return raw
    errors, newline = kwargs.get("errors"), kwargs.get("newline")
    return io.TextIOWrapper(raw, encoding or "utf-8", errors, newline, write_through=True)


def _os_open(path: Any, flags: int, *args: Any, **kwargs: Any) -> int:
    create, empty, append = (bool(flags & each) for each in (os.O_CREAT, os.O_TRUNC, os.O_APPEND))
    is_plain = kwargs.get("dir_fd") is None and path != os.devnull
    if is_plain and (file := _in_memory(path, create=create, empty=empty, append=append)):
        return scratch_descriptors.give(file)
    return _real_os_open(path, flags, *args, **kwargs)


def _listing(path: Any, real: Callable[[Any], Any]) -> tuple[list[str], Any]:
    """The names in memory, and the folder's other entries as far as they may be read."""
    folder = os.path.abspath(path) if _is_path(path) else ""
    try:
        others = real(path)
    except OSError as error:
        if error.errno not in (errno.ENOENT, errno.EACCES) or not _may_hold_files(folder):
            raise
        others = []
    return memory_files.names_in(folder), others


def _listdir(path: Any = None) -> list[str]:
    names, others = _listing("." if path is None else path, _real_listdir)
    return [*names, *(name for name in others if name not in names)]


def _scandir(path: Any = None) -> _Entries:
    path = "." if path is None else path
    names, others = _listing(path, _real_scandir)
    entries = [memory_files.Entry(path, name) for name in names]
    return _Entries([*entries, *(each for each in others if each.name not in names)])


def _rename(path: str, target: Any) -> None:
    memory_files.rename(path, os.path.abspath(target))


def _for_paths(
    name: str, in_memory: Callable[..., Any], knows: Callable[[Any], bool] = _is_in_memory
) -> None:
    memory_files.divert(name, in_memory, lambda path: knows(path) and os.path.abspath(path))


def install() -> None:
    writable_on_disk.add(os.getcwd())
    builtins.open = io.open = _open
    vars(os).update(open=_os_open, listdir=_listdir, scandir=_scandir)
    # No error if it exists: a top level that fails is run a second time.
    _for_paths("mkdir", lambda path, *_: memory_files.make_folder(path), _may_create)
    _for_paths("rmdir", memory_files.remove_folder, _is_not_on_disk)
    _for_paths("access", lambda *_: True)
    _for_paths("listxattr", lambda _: [])
    for name in ("stat", "lstat"):
        _for_paths(name, memory_files.status)
    for name in ("remove", "unlink"):
        _for_paths(name, memory_files.remove, _is_not_on_disk)
    for name in ("rename", "replace"):
        _for_paths(name, _rename, _is_not_on_disk)
    for name in ("chmod", "utime"):
        _for_paths(name, lambda *_: None)
    for name in ("exists", "isdir", "isfile"):  # Windows has its own, which skip `os.stat`
        setattr(os.path, name, getattr(genericpath, name))
    # These took their own references to what we replace, or chose to work on descriptors.
    vars(np.lib)["_datasource"]._file_openers._file_openers[None] = _open
    if shutil := sys.modules.get("shutil"):
        vars(shutil).update(_use_fd_functions=False, _rmtree_impl=shutil._rmtree_unsafe)
    if globber := getattr(sys.modules.get("glob"), "_StringGlobber", None):  # Python 3.13
        globber.scandir, globber.lstat = staticmethod(_scandir), staticmethod(os.lstat)


def is_installed() -> bool:
    return builtins.open is _open


def adapt_tempfile(tempfile: Any) -> None:
    """Called when a student imports it, since importing it beforehand would slow every fork."""

    def temporary_file(
        mode: str = "w+b",
        buffering: int = -1,
        encoding: str | None = None,
        newline: str | None = None,
        suffix: str | None = None,
        prefix: str | None = None,
        dir: Any = None,
        delete: bool = True,
        **options: Any,
    ) -> Any:
        descriptor, path = tempfile.mkstemp(suffix, prefix, dir)
        os.close(descriptor)
        file = _open(path, mode, buffering, encoding, newline=newline, errors=options.get("errors"))
        if delete and options.get("delete_on_close", True):
            getattr(file, "buffer", file).after_closing = lambda: os.remove(path)
        return file

    def in_any_folder(prefix: Any, suffix: Any, dir: Any) -> Any:
        if _is_path(dir):
            writable_on_disk.add(os.path.abspath(dir))
        return settle(prefix, suffix, dir)

    # All of tempfile's functions settle their folder with this one.
    settle = vars(tempfile).setdefault("_real_sanitize_params", tempfile._sanitize_params)
    tempfile.tempdir, tempfile._sanitize_params = TEMPORARY, in_any_folder
    tempfile.TemporaryFile = tempfile.NamedTemporaryFile = temporary_file
