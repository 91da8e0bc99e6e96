"""Finding the line of each slip in results that already have their marks."""

import json
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

from grader.core.course import Course
from grader.core.results import Result
from grader.gradebook import results
from grader.gradebook.marks import MarkSheet

if TYPE_CHECKING:
    from grader.judge.pool import GradingPool


def find_lines(
    sheet: MarkSheet,
    course: Course,
    pool: "GradingPool",
    progress: Callable[[int], AbstractContextManager[Callable[[], None]]],
) -> int:
    """Only under the suite that graded the result: another's tests might fail elsewhere."""
    from grader.judge.pool import Job

    book = sheet.book
    versions = {each.id: each.version for each in book.exercises().values()}
    waiting = results.unsearched(sheet)
    suites = {name: course.current(name) for name in {name for name, _ in waiting.values()}}
    numbers = [n for n, (name, _) in waiting.items() if suites[name].version == versions[name]]
    if not numbers:
        return 0

    def start(number: int) -> Future[Result]:
        name, work = waiting[number]
        job = Job(suites[name], book.submission(work), b"", secrets=(book.path,))
        return pool.locate(job, json.loads(book.result_json(number)))

    with progress(len(numbers)) as advance:
        for number, result in pool.map_unordered(start, zip(numbers, numbers, strict=True)):
            if not isinstance(result, Exception):
                results.save_findings(book, number, result)
            advance()
    return len(numbers)
