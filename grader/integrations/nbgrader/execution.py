"""Running a notebook's cells in a runner, one at a time. Nothing that it says is trusted."""

import json
import signal
import time
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import nbformat
from nbformat import NotebookNode

from grader.core.errors import NoSandbox
from grader.integrations.nbgrader import protocol
from grader.integrations.nbgrader.outcome import Held
from grader.integrations.nbgrader.restore import is_valid
from grader.integrations.nbgrader.working_folder import Scratch
from grader.sandbox.channel import RunnerLost, garbled
from grader.sandbox.fork_backend import ForkServer

MAX_MISHAPS = 50
MAX_OUTPUT_BYTES = 64 << 20  # kept for one notebook
INTERRUPT_SECONDS = 2
DISK_CHECK_SECONDS = 0.25
_NEEDS = {"command", "file", "system", "module", "library", "limit", "memory"}
_PROBE = """
import os
for index, path in enumerate({paths!r}):
    for flags in [os.O_RDONLY] if os.path.isdir(path) else [os.O_RDONLY, os.O_WRONLY]:
        try:
            os.close(os.open(path, flags))
        except PermissionError:
            continue
        print(path)
print("refused")
"""


class Allowance(NamedTuple):
    cell_seconds: float
    memory_mb: int
    on_timeout: Mapping[str, Any]  # the fields of the error output


class Need(NamedTuple):
    """Something that a cell asked for and did not get."""

    cell: int
    kind: str
    detail: str


@dataclass
class Reply:
    outputs: list[dict[str, Any]] = field(default_factory=list)
    needs: list[tuple[str, str]] = field(default_factory=list)
    mishap: str = ""
    lost: bool = False  # the runner is gone, and its state with it


class Kernel:
    """One runner, in a student's scratch folder."""

    def __init__(self, server: ForkServer, scratch: Scratch, allowance: Allowance) -> None:
        self._scratch, self._allowance = scratch, allowance
        self._room, self._disk_checked = MAX_OUTPUT_BYTES, time.monotonic()
        self._channel = server.start(allowance.memory_mb)
        self._channel.also_check = self._check_disk
        try:
            self._send(protocol.SETTLE, [str(scratch.folder), str(scratch.home)])
            self._channel.await_ready()
        except BaseException:
            self.close()
            raise

    def run(self, source: str, *, students: bool) -> Reply:
        reply = Reply()
        try:
            self._allow(self._allowance.cell_seconds)
            self._send(protocol.RUN, [source, students])
            self._collect(reply)
        except RunnerLost as lost:
            if lost.verdict == "timeout":
                reply.mishap = f"took over {self._allowance.cell_seconds:g} s"
                reply.lost = not self._interrupt(reply)
                error = dict(self._allowance.on_timeout)
            else:
                reply.mishap, reply.lost = "ended or crashed Python", True
                error = {"ename": "DeadKernelError", "evalue": "", "traceback": [lost.message]}
            reply.outputs.append({"output_type": "error", **error})
        return reply

    def _interrupt(self, reply: Reply) -> bool:
        try:
            self._channel.send_signal(signal.SIGINT)
            self._allow(INTERRUPT_SECONDS)
            self._collect(reply)
        except RunnerLost:
            return False
        return True

    def _collect(self, reply: Reply) -> None:
        while True:
            kind, body = self._channel.receive()
            if kind == protocol.DONE:
                return
            self._room -= len(body) + 100
            if self._room < 0:
                raise Held(f"Its cells show over {MAX_OUTPUT_BYTES >> 20} MB of output.")
            try:
                value = json.loads(body.decode(), parse_constant=lambda _: None)
                value = json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))
            except (ValueError, RecursionError):
                raise garbled() from None
            match value:
                case [str(need), str(detail)] if kind == protocol.NEED and need in _NEEDS:
                    reply.needs.append((need, detail[:300]))
                case {"output_type": str(name)} if kind == protocol.OUTPUT:
                    known = name in ("stream", "error", "display_data", "execute_result")
                    if known and is_valid(value, name):
                        reply.outputs.append(value)
                    elif name == "error":
                        raise garbled()
                case _:
                    raise garbled()

    def _allow(self, seconds: float) -> None:
        self._channel.allow(seconds)
        self._channel.allow_in_all(seconds)

    def _send(self, kind: bytes, value: object) -> None:
        self._channel.send(kind, json.dumps(value).encode())

    def _check_disk(self) -> None:
        if time.monotonic() - self._disk_checked > DISK_CHECK_SECONDS:
            self._scratch.check_size()
            self._disk_checked = time.monotonic()

    def close(self) -> None:
        self._channel.close()


def execute(
    notebook: NotebookNode,
    server: ForkServer,
    scratch: Scratch,
    allowance: Allowance,
    given: Container[str],
    notes: list[str],
) -> list[Need]:
    """Fills in the outputs. After a cell that loses the runner, the others run again without it.

    `given` has the code of the instructor's unlocked cells, which is not the student's either.
    """
    runnable = [
        (index, cell)
        for index, cell in enumerate(notebook.cells)
        if cell.cell_type == "code" and cell.source.strip() and "tags" not in cell.metadata
    ]
    replies: dict[int, Reply] = {}
    while True:
        kernel = Kernel(server, scratch, allowance)
        try:
            if _run_through(kernel, runnable, given, replies):
                break
        finally:
            kernel.close()
        scratch.fill()
    for count, (index, cell) in enumerate(runnable, start=1):
        cell.execution_count, cell.outputs = count, nbformat.from_dict(replies[index].outputs)
        for output in cell.outputs:
            if output.output_type == "execute_result":
                output.execution_count = count
        if replies[index].mishap:
            notes.append(f"{cell_name(notebook, index)} {replies[index].mishap}.")
    return [Need(index, *need) for index, reply in replies.items() for need in reply.needs]


def _run_through(
    kernel: Kernel,
    cells: list[tuple[int, NotebookNode]],
    given: Container[str],
    replies: dict[int, Reply],
) -> bool:
    for index, cell in cells:
        if index in replies and replies[index].lost:
            continue
        if sum(bool(reply.mishap) for reply in replies.values()) >= MAX_MISHAPS:
            raise Held(f"{MAX_MISHAPS} of its cells hang or end Python. Look at it by hand.")
        locked = cell.metadata.get("nbgrader", {}).get("locked", False)
        reply = kernel.run(cell.source, students=not locked and cell.source not in given)
        replies.setdefault(index, reply).lost = reply.lost  # a cell's first run is what counts
        if reply.lost:
            return False
    return True


def cell_name(notebook: NotebookNode, index: int) -> str:
    return f"Cell {notebook.cells[index].metadata.get('nbgrader', {}).get('grade_id', index + 1)}"


def prove_confinement(server: ForkServer, scratch: Scratch, secrets: Iterable[Path]) -> None:
    """A runner like any student's tries to open each secret, and must be refused."""
    kernel = Kernel(server, scratch, Allowance(60, 256, {}))
    try:
        paths = [str(path) for path in secrets if path.exists()]
        reply = kernel.run(_PROBE.format(paths=paths), students=False)
    finally:
        kernel.close()
    said = "".join(output.get("text", output.get("evalue", "")) for output in reply.outputs)
    if said != "refused\n":
        raise NoSandbox(f"a notebook was not kept from {said.partition(chr(10))[0] or 'secrets'}")
