"""Putting reports and students' work on disk, without harm to what is there."""

import hashlib
import os
import re
import tempfile
from collections.abc import Iterator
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
            files = {f"{name}.py": source for name, source in submission.helpers}
            if original := sheet.book.original(attempt.work):
                files[f"original{Path(attempt.path).suffix}"] = original
            files[f"{exercise.id}.py"] = submission.source
            for name, data in files.items():
                path = folder / f"{exercise.id}-{index}" / file_name(name, set())
                if path.exists() and path.read_bytes() != data:
                    raise GradeboxError(f"{path} is in the way. Give --save another folder.")
                with replacing(path) as new:
                    new.write_bytes(data)
                yield path
