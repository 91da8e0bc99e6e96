"""Keeps the files that were read in one temporary file, so that they take no memory."""

import hashlib
import io
import tempfile
import threading
import weakref
from dataclasses import dataclass
from typing import cast


class BlobStore:
    """Keep every file and call `flush` before reading any of them back."""

    def __init__(self) -> None:
        self._file = cast(io.BufferedRandom, tempfile.TemporaryFile(buffering=65_536))  # noqa: SIM115
        self._lock = threading.Lock()
        weakref.finalize(self, self._file.raw.close)  # no flush, which a full disk would fail

    def keep(self, data: bytes) -> "Blob":
        blob = Blob(self, self._file.tell(), len(data), hashlib.sha256(data).digest())
        self._file.write(data)
        return blob

    def flush(self) -> None:
        self._file.flush()

    def read(self, offset: int, size: int) -> bytes:
        with self._lock:
            self._file.seek(offset)
            return self._file.read(size)


@dataclass(slots=True)
class Blob:
    store: BlobStore
    offset: int
    size: int
    digest: bytes

    def read(self) -> bytes:
        return self.store.read(self.offset, self.size)
