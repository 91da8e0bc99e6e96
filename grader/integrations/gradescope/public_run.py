"""Grading on the public tests alone, for what Gradescope shows before grades are published."""

from grader.core.results import Result, held
from grader.judge.pool import GradingPool, Job, worker_sandbox
from grader.judge.workers import WorkerFailed


def grade_public(pool: GradingPool, job: Job) -> Result:
    """Call this after `pool.grade(job)`, which proves the confinement."""
    try:
        result: Result = pool.submit(_in_worker, job).result()
    except WorkerFailed as failure:
        return held(job.exercise, str(failure))
    return result


def _in_worker(job: Job) -> Result:
    from grader.judge.grading import judge
    from grader.judge.prepared_suite import PreparedSuite

    suite = PreparedSuite(job.exercise, job.seed, hidden=False)
    suite.has_hidden_tests = True  # unlike `check`, give follow-through marks, and hold work
    return judge(suite, job.submission, worker_sandbox("required"))
