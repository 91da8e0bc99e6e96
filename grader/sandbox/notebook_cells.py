"""The cells of a notebook, in the one source file that intake makes of it."""

from itertools import pairwise

HEADER = "# gradebox: notebook"


def cells(lines: list[str]) -> list[range]:
    """The lines of each cell, counted from 0. A script is one cell."""
    is_notebook = lines[0] == HEADER
    starts = [n for n, line in enumerate(lines) if is_notebook and f"{line} ".startswith("# %% ")]
    return [range(*ends) for ends in pairwise([0, *starts, len(lines)])]
