"""`check --plot`: an exercise's picture of the student's own results."""

import contextlib
import sys
from pathlib import Path

from grader.errors import GradeboxError
from grader.judge.importer import course_module
from grader.judge.key import PUBLIC_SEED, Key
from grader.judge.remote import Remote
from grader.judge.trial import Trial
from grader.practice.checking import Target
from grader.practice.screens import near, quoted
from grader.sandbox import servers
from grader.sandbox.channel import RunnerLost


def plot(target: Target, folder: Path) -> str:
    """Draws into `folder`, and says what came of it."""
    exercise = target.exercise
    if not (exercise.public / "picture.py").is_file():
        return f"{exercise.id} has no picture."
    try:
        from matplotlib.figure import Figure
    except ImportError:
        install = f"{quoted(near(Path(sys.executable)))} -m pip install matplotlib"
        raise GradeboxError(f"--plot needs Matplotlib. Install it once:\n  {install}") from None
    picture = course_module(exercise.root, f"exercises.{exercise.id}.picture").picture
    figure = Figure(figsize=(8, 5), layout="constrained")
    server = servers.server_for(exercise, confined=servers.can_confine(exercise))
    path = folder / f"{exercise.id}-plot.png"
    with contextlib.closing(Remote(server, exercise, target.submission())) as remote:
        try:
            remote.begin_part()
            picture(Trial("picture", remote, Key(PUBLIC_SEED, None), hidden=False).solution, figure)
        except (Exception, RunnerLost) as error:
            return f"No picture yet, since it needs more of your functions to work:\n  {error}"
    figure.savefig(path, dpi=120)
    return f"Your picture is in {path}"
