"""Plain `pytest` in a workspace. The student's code runs in process, so breakpoints work."""

from collections.abc import Generator
from pathlib import Path
from types import TracebackType

import pytest

from grader.course.model import Course
from grader.judge.calls import Local
from grader.judge.examiner import Examiner, examiner_for
from grader.judge.explain import explain
from grader.judge.key import PUBLIC_SEED
from grader.judge.plugin import TRIAL, SuiteModule, item_name
from grader.judge.suite import label_of
from grader.judge.trial import SolutionRaised, Trial
from grader.practice import local
from grader.practice.checking import Target
from grader.practice.workspace import Workspace
from grader.report.feedback import render_failure
from grader.sandbox import chance

pytest_plugins = ["grader.judge.plugin"]


def pytest_pycollect_makemodule(
    module_path: Path, parent: pytest.Collector
) -> pytest.Module | None:
    if module_path.name != "test_public.py":
        return None
    return SuiteModule.from_parent(parent, path=module_path)


def _examiner(item: pytest.Item) -> Examiner:
    course = Workspace(Course(item.path.parents[2])).course
    return examiner_for(course.exercise(item.path.parent.name), PUBLIC_SEED, hidden=False)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item: pytest.Item) -> None:
    if item.getparent(SuiteModule):
        examiner = _examiner(item)
        exercise = examiner.exercise
        chance.reseed()
        student = Local(local.load(Target(exercise, exercise.stub)))
        label = label_of(exercise.id, item_name(item), hidden=False)
        item.stash[TRIAL] = Trial(label, student, examiner.key, hidden=False)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    try:
        return (yield)
    except Exception as error:
        if TRIAL not in item.stash:
            raise
        faults = item.stash[TRIAL].faults(error)
    fault = min(faults, key=lambda each: each.size)
    if isinstance(fault.error, SolutionRaised) and fault.error.__cause__:
        # The student's own exception, for --pdb and for their editor.
        __tracebackhide__ = True
        raise _without_our_frames(fault.error.__cause__)
    examiner, label = _examiner(item), item.stash[TRIAL].label
    test = next(each for each in examiner.tests if each.label == label)
    report = render_failure(explain("", fault, {}), examiner.name_mistake([(test, faults)]))
    pytest.fail(f"{test.title}\n{report}", pytrace=False)


def _without_our_frames(error: BaseException) -> BaseException:
    frames, step = [], error.__traceback__
    while step:
        if not step.tb_frame.f_globals.get("__name__", "").startswith("grader."):
            frames.append(step)
        step = step.tb_next
    kept = None
    for step in reversed(frames):
        kept = TracebackType(kept, step.tb_frame, step.tb_lasti, step.tb_lineno)
    return error.with_traceback(kept) if kept else error
