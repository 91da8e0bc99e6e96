"""A rehearsal in the fork server, so that no runner pays for what is set up on first use.

Python specialises the code that it runs often, and NumPy caches how it dispatches each operation.
In a runner, each such write would also copy a page.
"""

import io
import os
import sys

import numpy as np

from grader.sandbox import protocol, scratch_files, wire
from grader.sandbox.runner import Load, Runner

ROUNDS = 12  # Python specialises a function on its eighth call
SOURCE = """
import math
import numpy as np

def f(table: np.ndarray, values: list[float], names: dict[str, tuple]):
    for x in (table, table.astype(int), np.array(values)):
        y = -abs(x + x - 1) * 2.0 / (x + 1) ** 2 + np.exp(x) - np.log(x + 1) * np.sqrt(x)
        y.sum(), y.mean(axis=0), y.max(), y.min(axis=0), y.argmax(), np.sum(x), np.argmin(x)
        (x < 1).any(), (x == x).all(), x[x > 0], np.where(x >= 1, x, 0), np.maximum(x, 0)
    return y, table.T @ table, np.linalg.norm(table), [math.sqrt(v) for v in values], names
"""


def warm_up() -> None:
    np.linalg.inv(np.eye(200) @ np.eye(200))  # BLAS maps its buffers, outside the memory limit
    first = Load(
        "warm", {"warm": SOURCE}, scratch_files.TEMPORARY, ["numpy"], ["f"], [], [], 0, [], {}
    )
    later = first._replace(sources={}, is_silent=True)
    call = ["f", [wire.encode((np.eye(2), [1.0, 2], {"a": (3,)}))], b"", b""]
    requests = [(protocol.LOAD, list(first)), (protocol.CALL, call), (protocol.LOAD, list(later))]
    frames = b"".join(protocol.frame(kind, wire.encode(body)) for kind, body in requests)
    with open(os.devnull, "r+b") as nowhere:
        for _ in range(ROUNDS):
            runner = Runner(io.BufferedReader(io.BytesIO(frames)), nowhere.fileno())
            for _ in requests:
                runner.serve_one()
    del sys.modules[runner.program.module.__name__]
