"""What the instructors' commands share."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.core.text import inert
from grader.gradebook import DEFAULT_GRADEBOOK

if TYPE_CHECKING:
    from grader.gradebook.grading import Judging

EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

gradebook_option = click.option(
    "--gradebook",
    "-g",
    type=click.Path(dir_okay=False, path_type=Path),
    default=DEFAULT_GRADEBOOK,
    show_default=True,
    help="The gradebook file.",
)
exercise_option = click.option(
    "--exercise", "-e", "exercises", multiple=True, metavar="ID", help="Only this one. Repeatable."
)
assignment_option = click.option(
    "--assignment", "-a", metavar="NAME", help="Only this assignment's exercises."
)
seed_option = click.option(
    "--seed-from", type=EXISTING_FILE, help="Give a new gradebook the seed of this one."
)
unconfined_option = click.option(
    "--unconfined", is_flag=True, help="Run students' code with your own rights."
)
cluster_option = click.option(
    "--cluster", metavar="ADDRESS", help="Grade on the workers of this Dask scheduler."
)
undo_option = click.option("--undo", is_flag=True, help="Withdraw it.")
reason_option = click.option("--reason", default="", help="Why. Only staff see it.")


def named_course() -> Path | None:
    folder: Path | None = click.get_current_context().obj
    return folder


def say(lines: Iterable[str], *, err: bool = False) -> None:
    if text := "\n".join(lines):
        click.echo(inert(text), err=err)


def judging(jobs: int | None, unconfined: bool, cluster: str | None = None) -> "Judging":
    from grader.gradebook.grading import Judging

    return Judging(jobs, unconfined, _progress, cluster)


def turn_to_grade(gradebook: Path) -> AbstractContextManager[None]:
    from grader.gradebook.store import sole_grader

    waiting = f"Another gradebox is grading into {gradebook}. Waiting for it to finish."
    return sole_grader(gradebook, lambda: say([waiting], err=True))


@contextmanager
def _progress(total: int) -> Iterator[Callable[[], None]]:
    label = "Grading" if sys.stderr.isatty() else f"Grading {total:,} ..."
    steps = max(1, total // 1000)
    with click.progressbar(
        length=total, label=label, file=sys.stderr, show_pos=True, update_min_steps=steps
    ) as bar:
        try:
            yield lambda: bar.update(1)
        except KeyboardInterrupt:
            say(["\nStopped. Results so far are kept: run the command again to go on."], err=True)
            raise click.exceptions.Exit(130) from None
