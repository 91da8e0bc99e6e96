"""The gradebook and its reports at scale: `python -m benchmarks.reports`.

Every submission has bytes of its own. The judge is not what is timed here, so it runs each
distinct program once, and copies that differ by a comment are given that result.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.lms_downloads import Download, write_download
from grader.authoring.demo import Answers
from grader.core.course import Course, Exercise
from grader.core.results import Submission
from grader.gradebook.results import save_result, ungraded
from grader.gradebook.store import open_gradebook
from grader.judge.pool import Job, open_pool
from grader.service.downloads import take_in

SIGNED = b"# Handed in by "


def programs(exercise: Exercise) -> list[bytes]:
    """The reference and three mistakes."""
    answers = Answers(exercise)
    return [text.encode() for text in [answers.right, *answers.mistaken()][:4]]


def prepare(folder: Path, students: int, count: int) -> Download:
    exercises, rng = Course.bundled().exercises[:count], random.Random(0)
    sources = {each: programs(each) for each in exercises}
    work = {
        f"{number:08}": {
            each.stub.name: b"%s%s%d\n"
            % (rng.choice(texts) if rng.random() < 0.45 else texts[0], SIGNED, number)
            for each, texts in sources.items()
        }
        for number in range(students)
    }
    download = write_download("folder", folder, work)
    path, started = folder / "gradebook.sqlite", time.process_time()
    take_in(path, download.path, roster=download.roster)
    print(f"{'intake, into a new gradebook':32} {time.process_time() - started:6.2f} s of CPU")
    with open_gradebook(path) as book:
        jobs = (
            (text, Job(each, Submission(text), book.seed))
            for each, texts in sources.items()
            for text in texts
        )
        with open_pool() as pool:
            known = dict(pool.grade_all(jobs))
        with book.transaction():
            pending = [(each, one) for each in exercises for one in ungraded(book, each, False)]
        started, ran = time.perf_counter(), len(pending)
        for each, one in pending:
            save_result(book, each, one, known[book.submission(one).source.partition(SIGNED)[0]])
        each_ms = 1000 * (time.perf_counter() - started) / ran
    print(f"{'fetching a job, keeping a result':32} {each_ms:6.3f} ms each, of {ran:,}", flush=True)
    return download


def measure(label: str, folder: Path, *arguments: object) -> None:
    started = time.perf_counter()
    command = [sys.executable, "-m", "grader", *map(str, arguments)]
    with tempfile.TemporaryFile() as said:
        child = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=said)
        _, status, used = os.wait4(child.pid, 0)
        if status:
            said.seek(0)
            raise SystemExit(said.read().decode())
    wall, cpu = time.perf_counter() - started, used.ru_utime + used.ru_stime
    print(f"{label:32} {wall:6.2f} s ({cpu:.2f} s of CPU), {used.ru_maxrss / 1024:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the gradebook and its reports.")
    parser.add_argument("--students", type=int, default=3000)
    parser.add_argument("--exercises", type=int, default=10)
    parser.add_argument("--keep", type=Path, help="Work in this new folder, and leave it.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.keep or Path(scratch)).resolve()
        # A child's peak memory starts from its parent's, so the parent must stay small.
        with ProcessPoolExecutor(1) as apart:
            download = apart.submit(prepare, folder, options.students, options.exercises).result()
        again = ["grade", download.path, "--roster", download.roster]
        measure("grade, nothing changed", folder, *again)
        for form in ("table", "csv", "xlsx", "json", "html"):
            measure(f"report --format {form}", folder, "report", "--format", form, "--no-lines")


if __name__ == "__main__":
    main()
