"""A download as one flat list of entries, with archives opened as if they were folders."""

import io
import lzma
import os
import shutil
import struct
import tarfile
import tempfile
import zipfile
import zlib
from collections import deque
from collections.abc import Container, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from errno import EDQUOT, EFBIG, ENOSPC
from pathlib import Path
from typing import IO

from grader.core.errors import GradeboxError
from grader.intake import limits
from grader.intake.blob_store import Blob, Spool
from grader.intake.containers import CHUNK, Member, is_tool_folder, list_archive, list_folder
from grader.intake.limits import MB, Budget, OverBudget, Refused
from grader.intake.model import Copy
from grader.intake.names import GRADESCOPE_METADATA, WORK, Kind, kind_of

# All that the standard library raises on a damaged archive.
_DAMAGE = (
    *(OSError, EOFError, ValueError, IndexError, OverflowError, RuntimeError, struct.error),
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError),
)
_SYSTEM_FILES = {".DS_Store", "Thumbs.db", "desktop.ini", "pyvenv.cfg", "gradebox.support"}
_VENV_FOLDERS = {"bin", "lib", "lib64", "include", "share", "etc", "scripts"}


@dataclass(slots=True)
class Entry:
    parts: tuple[str, ...]
    blob: Blob | None = None  # only for what may be code or a manifest
    problem: str = ""  # why it was refused
    clutter: str = ""  # why it is of no interest
    folder: bool = False
    size: int = 0  # of a file that is not kept, to tell it from its next version

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    @property
    def kind(self) -> Kind:
        return "other" if self.folder else kind_of(self.parts[-1])


def unpack(path: Path, people: Container[str] = ()) -> list[Entry]:
    """Every file under `path`. `people` are the roster's names, which settle doubtful encodings."""
    try:
        with ExitStack() as stack:
            if path.is_dir():
                os.scandir(path).close()
                members = list(list_folder(str(path), people))
            elif kind_of(path.name) in ("python", "notebook"):
                name = os.fsencode(path.name).decode(errors="replace")
                members = [Member((name,), path.stat().st_size, io.FileIO, path)]
            else:
                members = list_archive(stack.enter_context(path.open("rb")), people, None)
            spool = Spool()
            entries = _Reader(people, spool).entries(members, (), None, 0)
            spool.flush()
            return entries
    except FileNotFoundError:
        raise GradeboxError(f"There is no {path}. Check the name.") from None
    except (Refused, OverBudget, *_DAMAGE) as error:
        advice = "Download it again, or unpack it and give the folder."
        raise GradeboxError(f"{path} {_problem(error)}. {advice}") from error


def unpack_copy(copy: Copy) -> list[Entry]:
    member, spool = Member((copy.name,), len(copy.data), io.BytesIO, copy.data), Spool()
    entries = _Reader((), spool).entries([member], (), None, 0)
    spool.flush()
    return entries


class _Reader:
    def __init__(self, people: Container[str], spool: Spool) -> None:
        self._people, self._spool = people, spool

    def entries(
        self, members: list[Member], above: tuple[str, ...], budget: Budget | None, depth: int
    ) -> list[Entry]:
        """Empties `members` as it goes, so that a large class is not in memory twice."""
        found: list[Entry] = []
        files: deque[Member] = deque()
        for each in _without_clutter(members):
            if isinstance(each, Entry):
                each.parts = above + each.parts
                found.append(each)
            else:
                files.append(each)
        members.clear()
        # An archive with no other work beside it is the whole class's, not one student's.
        alone = sum(kind_of(each.parts[-1]) in WORK for each in files) == 1
        while files:
            member = files.popleft()
            parts = above + member.parts
            kind = kind_of(parts[-1])
            try:
                if member.problem:
                    raise Refused(member.problem)
                if kind == "archive":
                    inner = budget or (None if alone else Budget())
                    found += self._archive(member, parts, inner, depth + 1)
                elif kind == "other":
                    found.append(Entry(parts, size=_length(member)))
                else:
                    found.append(Entry(parts, self._read(member, kind, budget)))
            except (Refused, OverBudget, *_DAMAGE) as error:
                if budget and isinstance(error, OverBudget):
                    raise
                found.append(Entry(parts, problem=_problem(error), size=_length(member)))
        return found

    def _read(self, member: Member, kind: Kind, budget: Budget | None) -> Blob:
        most = limits.NOTEBOOK_BYTES if kind == "notebook" else limits.SOURCE_BYTES
        if member.parts[-1] == GRADESCOPE_METADATA:
            most = limits.ARCHIVE_BYTES
        with member.open() as file:
            size = _size(member, file, most)
            if budget:
                budget.spend(code_bytes=size)
            data = file.read(min(size, CHUNK))
            if size > CHUNK:
                data += b"".join([file.read(CHUNK) for _ in range(CHUNK, size, CHUNK)])
        return self._spool.keep(data)

    def _archive(
        self, member: Member, parts: tuple[str, ...], budget: Budget | None, depth: int
    ) -> list[Entry]:
        if depth > limits.ARCHIVE_DEPTH:
            raise Refused(f"is more than {limits.ARCHIVE_DEPTH} archives deep")
        with member.open() as file, tempfile.SpooledTemporaryFile(8 * MB) as copy:
            if budget:
                budget.spend(archive_bytes=_size(member, file, limits.ARCHIVE_BYTES))
            if member.size >= 0:  # seeking inside a packed member would unpack it each time
                shutil.copyfileobj(file, copy, CHUNK)
                copy.seek(0)
            members = list_archive(file if member.size < 0 else copy, self._people, budget)
            found = self.entries(members, parts, budget, depth)
        return found or [Entry(parts, problem="is an empty archive")]


def _size(member: Member, file: IO[bytes], most: int) -> int:
    size = member.size if member.size >= 0 else os.fstat(file.fileno()).st_size
    if size > most:
        raise Refused(f"is larger than the limit of {most // MB} MB")
    return size


def _length(member: Member) -> int:
    with suppress(OSError):
        return member.size if member.size >= 0 else os.lstat(str(member.handle)).st_size
    return 0


def _problem(error: Exception) -> str:
    if isinstance(error, Refused | OverBudget):
        return str(error)
    if isinstance(error, OSError) and error.errno in (ENOSPC, EDQUOT, EFBIG):
        raise GradeboxError(  # our trouble, not the student's
            f"Can't unpack into {tempfile.gettempdir()}: {error.strerror}. "
            "Free some space there, or set TMPDIR to another folder."
        ) from error
    if isinstance(error, PermissionError):
        return f"can't be read ({error.strerror})"
    return "is cut off or damaged"


def _without_clutter(members: list[Member]) -> Iterator[Member | Entry]:
    """The files worth a look, and one entry for each folder or file that is not."""
    environments = {each.parts[:-1] for each in members if each.parts[-1:] == ("pyvenv.cfg",)}
    parents = {each.parts[:-1] for each in members}
    passed: set[tuple[str, ...]] = set()
    for member in members:
        parts = member.parts
        is_file = bool(member.opener or member.problem)
        for end, name in enumerate(parts[:-1] if member.opener else parts, 1):
            if is_tool_folder(name) or (
                environments and name.lower() in _VENV_FOLDERS and parts[: end - 1] in environments
            ):
                if parts[:end] not in passed:
                    passed.add(parts[:end])
                    yield Entry(parts[:end], clutter="a tool's own folder", folder=True)
                break
        else:
            if not parts:
                continue
            if not is_file:
                if parts not in parents:
                    yield Entry(parts, clutter="an empty folder", folder=True)
            elif parts[-1] in _SYSTEM_FILES or parts[-1].startswith(("._", "~$")):
                yield Entry(parts, clutter="a system file")
            else:
                yield member
