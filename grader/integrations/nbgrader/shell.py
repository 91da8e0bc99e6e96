"""An IPython shell that collects a cell's outputs as a Jupyter kernel would send them."""

import base64
import errno
import io
import logging
import os
import re
import signal
import socket
import sys
import tempfile
import traceback
from pathlib import Path
from types import FrameType
from typing import Any

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config

from grader.integrations.nbgrader.protocol import HARMLESS_STDERR

MAX_PRINTED = 500_000  # characters from one cell
MAX_OUTPUTS = 2000
_EXHAUSTED = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EMFILE)


class Cell:
    """What the running cell has shown so far, and what it was denied."""

    def __init__(self) -> None:
        self.outputs: list[dict[str, Any]] = []
        self.denials: list[tuple[str, str]] = []
        self.displays: dict[str, dict[str, Any]] = {}
        self.characters_left = MAX_PRINTED
        self.clear_on_next = False

    def add(self, kind: str, **fields: Any) -> dict[str, Any]:
        if self.clear_on_next:
            self.clear()
        output = {"output_type": kind, **fields}
        if len(self.outputs) < MAX_OUTPUTS or kind in ("error", "execute_result"):
            self.outputs.append(output)
        return output

    def print(self, stream: str, text: str) -> None:
        if self.characters_left <= 0 and stream != "stderr":
            return
        text = text[: max(self.characters_left, 1)]
        self.characters_left -= len(text)
        if self.outputs and self.outputs[-1].get("name") == stream and not self.clear_on_next:
            self.outputs[-1]["text"] += [text] if self.characters_left >= 0 else []
        else:
            self.add("stream", name=stream, text=[text])

    def clear(self) -> None:
        self.outputs.clear()
        self.characters_left, self.clear_on_next = MAX_PRINTED, False


class Stream(io.TextIOBase):
    encoding = "utf-8"
    buffer = property(lambda _: io.BytesIO())

    def __init__(self, shell: "Shell", name: str) -> None:
        self._shell, self.name = shell, name

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        if text:
            harmless = self.name == "stderr" and self._is_harmless(sys._getframe())
            self._shell.cell.print(HARMLESS_STDERR if harmless else self.name, text)
        return len(text)

    def _is_harmless(self, frame: FrameType | None) -> bool:
        """Whether a warning or the student's code is writing. A test's own write fails it."""
        while frame:
            module = frame.f_globals.get("__name__")
            record = frame.f_locals.get("record") if module == "logging" else None
            if (
                module in ("warnings", "_py_warnings", "tqdm.std")
                or getattr(record, "levelno", logging.ERROR) <= logging.WARNING
                or frame.f_code.co_filename in self._shell.student_files
            ):
                return True
            frame = frame.f_back
        return False

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1  # leads nowhere

    def close(self) -> None:
        """Stays open, since the next cell needs it."""


def _bundle(data: dict[str, Any]) -> dict[str, Any]:
    return {
        kind: base64.b64encode(value).decode() if isinstance(value, bytes) else value
        for kind, value in data.items()
    }


class ResultHook(DisplayHook):
    shell: "Shell"

    def write_output_prompt(self) -> None:
        """A notebook shows its own prompt."""

    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        fields = {"data": _bundle(format_dict), "metadata": md_dict or {}}
        self.shell.cell.add("execute_result", execution_count=None, **fields)

    def finish_displayhook(self) -> None:
        self._is_active = False


class Publisher(DisplayPublisher):
    shell: "Shell"

    def publish(self, data: Any, metadata: Any = None, *_: Any, **options: Any) -> None:
        cell, fields = self.shell.cell, {"data": _bundle(data), "metadata": metadata or {}}
        name = (options.get("transient") or {}).get("display_id", "")
        if options.get("update"):
            cell.displays.get(name, {}).update(fields)
        else:
            cell.displays[name] = cell.add("display_data", **fields)

    def clear_output(self, wait: bool = False) -> None:
        if wait:
            self.shell.cell.clear_on_next = True
        else:
            self.shell.cell.clear()


class Shell(InteractiveShell):
    cell: Cell
    student_files: set[str]
    confined = False

    @classmethod
    def create(cls) -> "Shell":
        config = Config()
        config.HistoryManager.enabled = False  # its database needs a thread, which no fork keeps
        config.InteractiveShell.display_page = True
        with tempfile.TemporaryDirectory() as profile:  # so that the user's own is never read
            shell = cls.instance(
                config=config,
                ipython_dir=profile,
                displayhook_class=ResultHook,
                display_pub_class=Publisher,
            )
            _ = shell.db  # made on first use, in the profile
        shell.cell, shell.student_files = Cell(), set()
        formatter: Any = shell.display_formatter
        formatter.active_types = formatter.format_types
        vars(shell.InteractiveTB)["structured_traceback"] = _plain_traceback
        sys.stdout, sys.stderr = Stream(shell, "stdout"), Stream(shell, "stderr")
        return shell

    def set_folders(self, folder: str, home: str) -> None:
        """Tells `%cd`, `%bookmark` and `%store` about this runner's folders."""
        self.home_dir, self.db.root = home, Path(home)
        self.user_ns["_dh"][:] = [Path(folder)]

    def run(self, source: str, *, students: bool, history: bool = True) -> Cell:
        cell = self.cell = Cell()
        self._students_turn = students
        error: BaseException | None
        try:
            signal.signal(signal.SIGINT, signal.default_int_handler)
            try:
                result = self.run_cell(source, store_history=history)  # type: ignore[no-untyped-call]
            finally:
                signal.signal(signal.SIGINT, signal.SIG_IGN)
            error = result.error_before_exec or result.error_in_exec
        except BaseException as escaped:
            error = escaped
        if error is not None:
            cell.clear_on_next = False
            cell.denials += denials_behind(error)
            # A student can silence tracebacks, and IPython prints some errors as plain text.
            if all(output["output_type"] != "error" for output in cell.outputs):
                self._showtraceback(type(error), error, [type(error).__name__])
        return cell

    async def run_ast_nodes(self, nodelist: Any, cell_name: str, *args: Any, **kwargs: Any) -> Any:
        if self._students_turn:
            self.student_files.add(cell_name)
        return await super().run_ast_nodes(nodelist, cell_name, *args, **kwargs)

    def _showtraceback(self, etype: Any, evalue: Any, stb: list[str]) -> None:
        name = getattr(etype, "__name__", "Error")
        lines = [line[:5000] for line in stb[-200:]]
        self.cell.add("error", ename=name, evalue=str(evalue)[:5000], traceback=lines)

    def enable_gui(self, gui: Any = None) -> None:
        """There is no window to draw in."""

    def ask_exit(self) -> None:
        raise SystemExit

    def refuse_command(self, command: object) -> int:
        self.cell.denials.append(("command", str(command)))
        self.cell.print(HARMLESS_STDERR, "Shell commands are not run while grading.\n")
        return 127

    def system(self, cmd: str) -> None:
        if self.confined:
            self.user_ns["_exit_code"] = self.refuse_command(cmd)
        else:
            self.system_piped(cmd)  # type: ignore[no-untyped-call]

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> Any:
        if not self.confined:
            return super().getoutput(cmd, split, depth + 1)  # type: ignore[no-untyped-call]
        self.refuse_command(cmd)
        return SList()


def _plain_traceback(kind: Any, error: Any, trail: Any, *_: Any, **_options: Any) -> list[str]:
    """Python's plain traceback. IPython's takes longer to make than a notebook takes to run."""
    lines = traceback.format_exception(kind, error, trail and trail.tb_next)
    return re.sub(r'File "<ipython-input-(\d+)-\w+>"', r"Cell In[\1]", "".join(lines)).splitlines()


def denials_behind(error: BaseException) -> list[tuple[str, str]]:
    """The resources that were denied, according to this error and its causes."""
    denials = []
    cause: BaseException | None = error
    for _ in range(20):
        if isinstance(cause, OSError) and cause.errno in _EXHAUSTED:
            denials.append(("limit", str(cause.strerror)))
        elif isinstance(cause, OSError) and isinstance(cause.filename, str | bytes | os.PathLike):
            if isinstance(cause, PermissionError):
                denials.append(("file", os.path.abspath(os.fsdecode(cause.filename))))
        elif isinstance(cause, PermissionError | socket.gaierror) and cause.errno:
            denials.append(("system", ""))
        elif isinstance(cause, ModuleNotFoundError):
            denials.append(("module", cause.name or ""))
        elif isinstance(cause, ImportError) and "shared object" in str(cause):
            denials.append(("library", str(cause)))
        elif isinstance(cause, MemoryError):
            denials.append(("memory", ""))
        cause = cause and (cause.__cause__ or cause.__context__)
    return denials
