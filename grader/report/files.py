"""Putting reports and students' work on disk, without harm to what is there."""

import hashlib
import os
import re
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from grader.core.errors import GradeboxError
from grader.gradebook.marks import MarkSheet
from grader.intake.model import Student

_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A private file to write, which takes the place of `path` once it is complete."""
    if path.exists() and not path.is_file():  # such as /dev/stdout
        yield path
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(path.suffix, f".{path.stem}-", path.parent)
    os.close(handle)
    try:
        yield Path(name)
        os.replace(name, path)
    finally:
        Path(name).unlink(missing_ok=True)


def file_name(text: str, taken: set[str]) -> str:
    """`text` if it is a safe name on any system and not `taken`, else one made from it."""
    name = re.sub(r"[^\w.@-]+|^[.-]", "_", text)[:60]
    if name != text or _DEVICE.match(name) or name.casefold() in taken:
        name = f"{name.replace('.', '_')}~{hashlib.sha256(text.encode()).hexdigest()[:10]}"
    taken.add(name.casefold())
    return name


def save_attempts(sheet: MarkSheet, student: Student, folder: Path) -> Iterator[Path]:
    """Each attempt's bytes, in a folder such as `returns-2`."""
    by_exercise = sheet.attempts(student.id)
    for exercise in sheet.exercises:
        for index, attempt in enumerate(by_exercise.get(exercise.id, []), 1):
            submission = sheet.book.submission(attempt.work)
            files = list(submission.helpers)
            if not exercise.by_hand:
                modules = [(exercise.id, submission.source), *files]
                files = [(f"{name}.py", source) for name, source in modules]
            if original := sheet.book.original(attempt.work):
                files.append((f"original{Path(attempt.path).suffix}", original))
            yield from save_files(files, folder / file_name(f"{exercise.id}-{index}", set()))


def save_files(files: Iterable[tuple[str, bytes]], folder: Path) -> list[Path]:
    """Write a student's files under safe names that keep their suffixes."""
    paths = []
    taken: dict[str, set[str]] = defaultdict(set)
    for name, data in files:
        stem, suffix = re.findall(r"(?s)^(.*?)(\.[A-Za-z0-9]{1,8})?\Z", name)[0]
        path = folder / (file_name(stem.replace(" ", "_"), taken[suffix.lower()]) + suffix)
        while path in paths:
            path = path.with_name(f"_{path.name}")
        if path.exists() and path.read_bytes() != data:
            raise GradeboxError(f"{path} is in the way. Choose another folder.")
        with replacing(path) as new:
            new.write_bytes(data)
        paths.append(path)
    return paths
