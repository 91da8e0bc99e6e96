"""Timing whole commands, and making the classes that they grade."""

import os
import sqlite3
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from grader.authoring.demo import Answers
from grader.core.course import Exercise

BIN = Path(sys.executable).parent
# As users have it: Python may cache its bytecode.
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}


class Run(NamedTuple):
    seconds: float
    output: str
    megabytes: float = 0  # peak of the command and all its descendants together


def show(label: str, value: str) -> None:
    print(f"{label:<58}{value}", flush=True)


def run(
    *command: object, cwd: Path, cores: int = 0, weigh: bool = False, ok: Sequence[int] = (0,)
) -> Run:
    """`cores` keeps it to that many, since one worker's runners would borrow an idle one."""
    allowed = sorted(os.sched_getaffinity(0))[: cores or None]
    path = f"{Path(str(command[0])).parent}{os.pathsep}{os.environ['PATH']}"
    began = time.perf_counter()
    with subprocess.Popen(
        ["taskset", "-c", ",".join(map(str, allowed)), *map(str, command)],
        cwd=cwd,
        env=ENVIRONMENT | {"PATH": path},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        weights = [0.0]

        def keep_weighing() -> None:
            while process.returncode is None:
                weights.append(_megabytes(process.pid))
                time.sleep(0.25)

        if weigh:
            threading.Thread(target=keep_weighing, daemon=True).start()
        output, errors = process.communicate()
    if process.returncode not in ok:
        raise SystemExit(f"{command} failed:\n{output}{errors}")
    return Run(time.perf_counter() - began, output, max(weights))


def _megabytes(pid: int) -> float:
    """Resident memory, with pages that processes share counted in each of them."""
    total = 0.0
    with suppress(OSError, IndexError):
        total += int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * 4096 / 2**20
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            total += sum(_megabytes(int(child)) for child in children.read_text().split())
    return total


def write_class(folder: Path, name: str, students: int, source: Callable[[int], str]) -> Path:
    """No two files are the same, so nothing can be reused from one to the next."""
    for number in range(students):
        path = folder / f"s{number:05}" / f"{name}.py"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{source(number)}\nSTUDENT = {number}\n", "utf-8")
    return folder


def a_third_wrong(exercise: Exercise) -> Callable[[int], str]:
    answers = Answers(exercise)
    wrong = list(answers.mistaken())
    return lambda number: answers.right if number % 3 else wrong[number // 3 % len(wrong)]


def grade(
    submissions: Path, jobs: int, *options: object, weigh: bool = False, pin: bool = True
) -> Run:
    """Into a new gradebook, `<submissions>.sqlite`."""
    for old in submissions.parent.glob(f"{submissions.name}.sqlite*"):
        old.unlink()
    command = [BIN / "gradebox", "grade", submissions, "-g", f"{submissions}.sqlite", "-j", jobs]
    return run(*command, *options, cwd=submissions.parent, cores=jobs * pin, weigh=weigh)


def full_marks(submissions: Path) -> int:
    query = "SELECT count(*) FROM results WHERE score = 10 AND confinement = 'landlock'"
    with closing(sqlite3.connect(f"{submissions}.sqlite")) as gradebook:
        count: int = gradebook.execute(query).fetchone()[0]
    return count


def expect(found: object, wanted: object, who: str) -> None:
    """A time means nothing unless the work was done rightly."""
    if found != wanted:
        raise SystemExit(f"{who} gave {found}, not {wanted}.")
