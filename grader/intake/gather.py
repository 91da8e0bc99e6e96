"""From a download to attempts, open cases and an account of every other file."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from grader.course.model import Course, Exercise
from grader.intake.model import Attempt, Decision, Intake, OtherFile, Student
from grader.intake.roster import Roster
from grader.judge.results import Submission


def collect(
    path: Path,
    course: Course,
    exercises: Sequence[Exercise] = (),
    roster: Roster | None = None,
    decisions: Iterable[Decision] = (),
) -> Intake:
    """Sort out the folder or archive at `path`, for `exercises` or else the whole course."""
    wanted = [each.id for each in exercises] or course.ids
    intake = Intake("folder")
    for folder in sorted(each for each in path.iterdir() if each.is_dir()):
        intake.students.append(Student(folder.name))
        for file in sorted(folder.glob("*.py")):
            shown = f"{folder.name}/{file.name}"
            if file.stem in wanted:
                data = file.read_bytes()
                digest = hashlib.sha256(data).hexdigest()
                load = partial(Submission, data)
                intake.attempts.append(
                    Attempt(folder.name, file.stem, shown, digest, file.read_bytes, load)
                )
            else:
                intake.others.append(OtherFile(shown, "matches no exercise", folder.name))
    return intake
