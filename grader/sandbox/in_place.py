"""Giving a container the contents of its copy from the other side of the wire."""

from collections import deque
from typing import Any

import numpy as np

from grader.sandbox.wire import is_table

_SEQUENCES = (list, deque, bytearray)


def is_mutable(value: Any) -> bool:
    return isinstance(value, (*_SEQUENCES, dict, set, np.ndarray)) or is_table(value)


def update(old: Any, new: Any, seen: set[int] | None = None) -> Any:
    """Returns `old` with the contents of `new`, or `new` if `old` cannot hold them."""
    seen = set() if seen is None else seen
    if isinstance(old, tuple) and isinstance(new, tuple) and len(old) == len(new):
        items = [update(mine, theirs, seen) for mine, theirs in zip(old, new, strict=True)]
        pairs = zip(items, old, strict=True)
        is_kept = all(a is b or (type(a) in (str, int, float) and a == b) for a, b in pairs)
        return old if is_kept else new
    if id(old) in seen or not is_mutable(old):  # one list in two places has become two
        return new
    seen.add(id(old))
    if isinstance(old, dict) and isinstance(new, dict):
        entries = {key: update(old.get(key), value, seen) for key, value in new.items()}
        old.clear()
        for key, value in entries.items():
            old[key] = value
    elif isinstance(old, _SEQUENCES) and isinstance(new, (*_SEQUENCES, bytes)):
        items = [update(mine, theirs, seen) for mine, theirs in zip(old, new, strict=False)]
        old.clear()
        old.extend([*items, *list(new)[len(items) :]])
    elif isinstance(old, set) and isinstance(new, set):
        old.clear()
        old.update(new)
    elif isinstance(old, np.ndarray) and isinstance(new, np.ndarray | list):
        if not old.flags.writeable or np.size(new) != old.size:
            return new
        old.resize(np.shape(new))
        old[...] = new
    elif is_table(old) and type(old) is type(new) and hasattr(old, "_update_inplace"):
        old._update_inplace(new)  # what pandas's own inplace=True does
    else:
        return new
    return old
