"""Checking that an index or a size is an integer.

`==` accepts 3.0 for 3. Without this check, a float passes its own part and breaks its callers.
"""

from numbers import Integral, Number
from typing import Any

import numpy as np


def holds_integers(answer: Any, *_arguments: Any) -> None:
    """Every number in the answer is an integer, Python's or NumPy's. It suits `satisfies`."""
    value = answer.tolist() if isinstance(answer, np.ndarray) else answer
    if isinstance(value, list | tuple | set | frozenset):
        for item in value:
            holds_integers(item)
    elif isinstance(value, Number):
        assert isinstance(value, Integral), (
            f"an integer is needed, but {value} has the type {type(value).__name__}"
        )
