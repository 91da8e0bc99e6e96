"""One pool lasts through threads, edits and failures."""

import os
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

from grader.core.course import Course
from grader.core.errors import SuiteChanged
from grader.core.results import Submission
from grader.judge import prepared_suite
from grader.judge.pool import Job, open_pool
from grader.judge.workers import WorkerFailed
from tests.office import RIGHT
from tests.support import BANK


def job(course, source=RIGHT):
    return Job(course.current("returns"), Submission(source.encode()), b"seed")


def test_one_worker_serves_short_lived_threads_and_outlives_a_failure():
    with open_pool(1) as pool:
        worker = pool.submit(os.getpid).result()
        for _ in range(2):
            with ThreadPoolExecutor(4) as threads:
                scores = threads.map(lambda _: pool.grade(job(BANK)).result()["score"], range(8))
                assert list(scores) == [10] * 8
        with pytest.raises(WorkerFailed, match="ZeroDivisionError"):
            pool.submit(divmod, 1, 0).result()
        assert pool.submit(os.getpid).result() == worker
    with pytest.raises(RuntimeError, match="shutdown"):
        pool.submit(os.getpid)


def test_an_edited_suite_is_noticed_and_never_gets_the_old_version(own_course):
    course, hidden = Course(own_course), own_course / "reference/returns/test_hidden.py"
    extra = '\n@part("returns_to_go")\ndef test_new(solution):\n    """New."""\n'
    with open_pool(1) as pool:
        before = pool.grade(old := job(course)).result()
        hidden.touch()
        assert pool.grade(old).result() == before
        hidden.write_text(hidden.read_text() + extra)
        with pytest.raises(SuiteChanged):
            pool.grade(old).result()
        after = pool.grade(job(course)).result()
    assert after["suite_version"] != before["suite_version"]
    assert "New." in [test["title"] for test in after["parts"][1]["tests"]]


def test_jobs_share_an_exercise_in_a_worker_and_keep_all_else_apart(tmp_path):
    first = job(BANK)
    second = Job(first.exercise, Submission(b"x", (("helper", b"y"),)), b"other", reveal=True)
    sent = [first, second, first._replace(secrets=(tmp_path,))]
    received = [pickle.loads(pickle.dumps(each)) for each in sent]
    assert received == sent
    assert received[0].exercise is received[1].exercise


def test_warm_suites_stay_within_their_memory(monkeypatch):
    def used(seed):
        suite = prepared_suite.prepared_suite(BANK.exercise("returns"), seed, hidden=True)
        assert not any(map(suite.reference_failure, suite.tests))
        return suite

    first = used(b"1")
    assert used(b"1") is first
    monkeypatch.setattr(prepared_suite, "MAX_WARM_BYTES", 1.5 * first.key.size)
    used(b"2")
    used(b"3")
    assert used(b"1") is not first
