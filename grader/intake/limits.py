"""Limits on one student's files. Each is far above normal use."""

from dataclasses import dataclass

MB = 1 << 20
SOURCE_BYTES = 1 * MB
NOTEBOOK_BYTES = 25 * MB
ATTACHMENT_BYTES = 50 * MB  # a file that is kept for marking by hand
ARCHIVE_BYTES = 500 * MB  # a zipped virtual environment fits
CODE_BYTES = 100 * MB
CODE_FILES = 1_000
ARCHIVE_ENTRIES = 100_000
ARCHIVE_DEPTH = 5
FOLDER_DEPTH = 40
EXPANSION = 200  # times its packed size, for a member of over 100 kB. Source code reaches about 10
HELPERS = 50


class Refused(Exception):
    """A file can't be used. The message completes a sentence that starts with its name."""


class TooLarge(Refused):
    """One file is over its size limit."""


class OverBudget(Refused):
    """A student's whole archive is refused, even if the cause is in an archive inside it."""


@dataclass
class Budget:
    """What one student's archive has used, together with the archives inside it."""

    entries: int = 0
    opened: int = 0
    archive_bytes: int = 0
    code_bytes: int = 0

    def spend(self, *, entries: int = 0, archive_bytes: int = 0, code_bytes: int = 0) -> None:
        self.entries += entries
        self.opened += not entries
        self.archive_bytes += archive_bytes
        self.code_bytes += code_bytes
        if self.entries > ARCHIVE_ENTRIES:
            raise OverBudget(f"has more than {ARCHIVE_ENTRIES:,} entries")
        if self.opened > CODE_FILES:
            raise OverBudget(f"has more than {CODE_FILES:,} files of code")
        if self.archive_bytes > ARCHIVE_BYTES:
            raise OverBudget(f"unpacks to more than {ARCHIVE_BYTES // MB} MB")
        if self.code_bytes > CODE_BYTES:
            raise OverBudget(f"unpacks to more than {CODE_BYTES // MB} MB of code")
