"""A student's private working folder, which becomes their folder in `autograded/`."""

import contextlib
import filecmp
import os
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from grader.integrations.nbgrader.outcome import Held

MAX_BYTES_ADDED = 1 << 30
MAX_FILES_ADDED = 20_000
MAX_DEPTH = 40


class WorkingFolder:
    """`files` maps a name in the folder to the file that it starts as a copy of.

    The folder stands beside `destination`, so that relative paths lead where they do in nbgrader.
    """

    def __init__(self, destination: Path, files: Mapping[Path, Path]) -> None:
        self._destination, self._files = destination, files
        self._start = dict(files)
        self._folders, self._checkpoints = contextlib.ExitStack(), contextlib.ExitStack()
        self._quota = MAX_BYTES_ADDED + sum(path.stat().st_size for path in files.values())

    def fill(self) -> None:
        """Starts afresh, or from the checkpoint, whatever a run did to the folder since."""
        self._folders.close()
        self._destination.parent.mkdir(parents=True, exist_ok=True)
        self.folder, self.home = (
            _make(self._folders, parent) for parent in (self._destination.parent, None)
        )
        for name, original in self._start.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            if original.is_dir():
                (self.folder / name).mkdir(exist_ok=True)
            else:
                shutil.copyfile(original, self.folder / name)

    def checkpoint(self) -> None:
        """Keeps what the notebooks so far have written, which a later one may read."""
        self.check_size()
        kept, start = _make(self._checkpoints, None), {}
        for index, path in enumerate(self.folder.rglob("*")):
            name = path.relative_to(self.folder)
            if path.is_dir():
                start[name] = kept
            elif name in self._start and filecmp.cmp(path, self._start[name]):
                start[name] = self._start[name]
            else:
                start[name] = shutil.copyfile(path, kept / str(index))
        self._start = start

    def check_size(self) -> None:
        size = 0
        for count, (depth, entry) in enumerate(_entries([self.folder, self.home])):
            with contextlib.suppress(OSError):
                size += entry.stat().st_size
            if (
                size > self._quota
                or count > MAX_FILES_ADDED + len(self._files)
                or depth > MAX_DEPTH
            ):
                raise Held(
                    f"It writes over {MAX_BYTES_ADDED >> 30} GB or {MAX_FILES_ADDED} files, or "
                    f"folders over {MAX_DEPTH} deep. Look for a loop that never ends."
                )

    def prepare(self, notebooks: Mapping[str, str]) -> None:
        """Puts the graded notebooks in, once no student code is running."""
        self.check_size()
        for path in list(self.folder.glob("*.ipynb")):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        # The next run compares it with the submission's, so it is not the notebook's to change.
        stamp = Path("timestamp.txt")
        (self.folder / stamp).unlink(missing_ok=True)
        if stamp in self._files:
            shutil.copyfile(self._files[stamp], self.folder / stamp)
        for name, text in notebooks.items():
            (self.folder / f"{name}.ipynb").write_text(text, encoding="utf-8")

    def publish(self, *, replace_all: bool) -> None:
        if replace_all and self._destination.exists():
            shutil.rmtree(self._destination)
        for path in [path for path in self.folder.rglob("*") if path.is_file()]:
            target = self._destination / path.relative_to(self.folder)
            target.parent.mkdir(parents=True, exist_ok=True)
            path.chmod(0o600)  # a notebook can create a file with any mode, even set-uid
            path.replace(target)

    def close(self) -> None:
        self._checkpoints.close()
        with contextlib.suppress(RecursionError):
            self._folders.close()
        with contextlib.suppress(OSError):
            self._destination.parent.rmdir()  # only if it is empty


def _make(owner: contextlib.ExitStack, parent: Path | None) -> Path:
    made = tempfile.TemporaryDirectory(prefix=".grading", dir=parent, ignore_cleanup_errors=True)
    return Path(owner.enter_context(made))


def _entries(folders: list[Path]) -> Iterator[tuple[int, os.DirEntry[str]]]:
    pending = [(0, str(folder)) for folder in folders]
    while pending:
        depth, folder = pending.pop()
        with contextlib.suppress(OSError), os.scandir(folder) as entries:
            for entry in entries:
                yield depth, entry
                if entry.is_dir(follow_symlinks=False):
                    pending.append((depth + 1, entry.path))
