"""A private snapshot of the files read, so that memory does not grow with the class."""

import hashlib
import tempfile
import threading
import weakref
from dataclasses import dataclass

from grader.errors import GradeboxError
from grader.intake.limits import MB


def no_room(error: OSError) -> GradeboxError:
    return GradeboxError(
        f"Can't unpack into {tempfile.gettempdir()}: {error.strerror}. "
        "Free some space there, or set TMPDIR to another folder."
    )


class Spool:
    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(8 * MB, buffering=0)  # noqa: SIM115
        self._end = 0
        self._lock = threading.Lock()
        weakref.finalize(self, self._file.close)

    def keep(self, data: bytes) -> "Blob":
        blob = Blob(self, self._end, len(data), hashlib.sha256(data).digest())
        with self._lock:
            try:
                self._file.seek(self._end)
                while data:  # a disk that is filling up takes only a part
                    data = data[self._file.write(data) :]
            except OSError as error:
                raise no_room(error) from error
            self._end += blob.size
        return blob

    def read(self, offset: int, size: int) -> bytes:
        with self._lock:
            self._file.seek(offset)
            return self._file.read(size)


@dataclass(slots=True)
class Blob:
    spool: Spool
    offset: int
    size: int
    digest: bytes

    def read(self) -> bytes:
        return self.spool.read(self.offset, self.size)
