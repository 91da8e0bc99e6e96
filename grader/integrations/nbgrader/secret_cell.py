"""The exported cell that carries an exercise's hidden tests, reference and seed.

The secret is in a solution region, so it never leaves `source/`. nbgrader copies a hidden test
region into the student's notebook, and its feedback can then show it, whatever we ask.
"""

import contextlib
import hashlib
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

GRADE_ID = "gradebox-secret"
METADATA = {"transient": {"remove_source": True}}  # nbconvert's templates leave out such a cell
SOURCE = """\
# This cell is for staff. Students have nothing to do in it.
if False:
    ### BEGIN SOLUTION
    "The hidden tests. Never share this line. gradebox-secret:{secret}"
    ### END SOLUTION"""
_SECRET = re.compile(rb"gradebox-secret:([A-Za-z0-9+/=]+)")


def digest(secret: str) -> str:
    """A test cell names its secret by this, so that no other can stand in for it."""
    return hashlib.sha256(secret.encode()).hexdigest()


def secrets_in(notebooks: Iterable[Path]) -> Iterator[str]:
    for path in notebooks:
        with contextlib.suppress(OSError):
            yield from map(bytes.decode, _SECRET.findall(path.read_bytes()))


def source_candidates(folder: Path) -> Iterator[Path]:
    """Where the source of a notebook that runs in `folder` may be, the likeliest first."""
    yield from folder.glob("*.ipynb")
    for pattern in (f"source/{folder.name}", f"*/{folder.name}", "*"):
        for parent in folder.parents[:4]:
            yield from parent.glob(f"{pattern}/*.ipynb")
