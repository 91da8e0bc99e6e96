"""What the grader and a notebook's runner say to each other: JSON, in the sandbox's frames."""

from typing import NamedTuple

# To the runner: its folders, then one cell at a time.
FOLDERS, RUN = b"F", b"X"
# From the runner: READY once it is confined; then for each cell its outputs, denials and DONE.
OUTPUT, DENIED, DONE = b"O", b"N", b"D"

# The name of a stream of standard error that costs a test nothing.
HARMLESS_STDERR = "remark"


class ShellPolicy(NamedTuple):
    """All that a fork server is told."""

    preload: tuple[str, ...]
    readable: tuple[str, ...]
    listable: tuple[str, ...]
    confined: bool
