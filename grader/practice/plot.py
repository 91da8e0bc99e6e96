"""`check --plot`: an exercise's picture of the student's own results."""

import contextlib
import io
import sys
from pathlib import Path

from grader.core.course import Exercise
from grader.core.errors import GradeboxError
from grader.core.results import Submission
from grader.judge.answer_key import PUBLIC_SEED, AnswerKey
from grader.judge.fixtures import Fixtures
from grader.judge.importer import course_module
from grader.judge.remote import RemoteSolution
from grader.practice.checking import Target
from grader.practice.terminal import near, quoted
from grader.sandbox.backends import Sandbox
from grader.sandbox.channel import RunnerLost


def plot(target: Target, folder: Path, sandbox: Sandbox) -> str:
    """Draws into `folder`, and says what came of it."""
    picture = draw(target.exercise, target.submission(), sandbox)
    if isinstance(picture, str):
        return picture
    path = folder / f"{target.exercise.id}-plot.png"
    path.write_bytes(picture)
    return f"Your picture is in {path}"


def draw(exercise: Exercise, submission: Submission, sandbox: Sandbox) -> bytes | str:
    """A PNG, or the reason why there is none."""
    if not (exercise.public / "picture.py").is_file():
        return f"{exercise.id} has no picture."
    try:
        from matplotlib.figure import Figure
    except ImportError:
        install = f"{quoted(near(Path(sys.executable)))} -m pip install matplotlib"
        raise GradeboxError(f"--plot needs Matplotlib. Install it once:\n  {install}") from None
    picture = course_module(exercise.root, f"exercises.{exercise.id}.picture").picture
    figure = Figure(figsize=(8, 5), layout="constrained")
    server = sandbox.server_for(exercise)
    with contextlib.closing(RemoteSolution(server, exercise, submission)) as remote:
        try:
            remote.begin_part()
            picture(
                Fixtures("picture", remote, AnswerKey(PUBLIC_SEED, None), hidden=False).solution,
                figure,
            )
        except (Exception, RunnerLost) as error:
            return f"No picture yet, since it needs more of your functions to work:\n  {error}"
    figure.savefig(png := io.BytesIO(), format="png", dpi=120)
    return png.getvalue()
