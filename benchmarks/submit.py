"""Recording and grading one file at a time with `Classroom`: `python -m benchmarks.submit`."""

import argparse
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import grader
from benchmarks.timing import a_third_wrong, expect, show
from grader.core.course import Course


def main() -> None:
    parser = argparse.ArgumentParser(description="Time Classroom.submit.")
    parser.add_argument("--submissions", type=int, default=1000)
    count = parser.parse_args().submissions
    source = a_third_wrong(Course.bundled().exercise("returns"))
    with tempfile.TemporaryDirectory() as folder, grader.Classroom(Path(folder, "book")) as room:

        def submit(number: int) -> float:
            data = f"{source(number)}\nSTUDENT = {number}\n".encode()
            started = time.perf_counter()
            mark = room.submit(f"s{number}", "returns", data).result()
            expect((mark["status"], mark["score"] == 10), ("graded", number % 3 > 0), "submit")
            return 1000 * (time.perf_counter() - started)

        started = time.perf_counter()
        with ThreadPoolExecutor(8) as threads:
            list(threads.map(submit, range(count)))
        show(f"{count:,} from eight threads", f"{time.perf_counter() - started:.1f} s")
        expect([each["status"] for each in room.marks()["results"]], ["graded"] * count, "marks")
        times = [submit(number) for number in range(count, count + 100)]
        show("one warm submit, the median of 100", f"{statistics.median(times):.1f} ms")


if __name__ == "__main__":
    main()
