"""What the instructors' commands share."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import Any

import click

from grader.core.text import inert
from grader.gradebook import DEFAULT_GRADEBOOK

_CLASSROOM_OPTIONS = ("jobs", "cluster", "unconfined", "seed_from", "by")
EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

gradebook_option = click.option(
    "--gradebook",
    "-g",
    type=click.Path(dir_okay=False, path_type=Path),
    default=DEFAULT_GRADEBOOK,
    help=f"The gradebook file. Default: {DEFAULT_GRADEBOOK}",
)
exercise_option = click.option(
    "--exercise",
    "-e",
    "exercises",
    multiple=True,
    metavar="ID",
    help="Only this exercise. Repeatable.",
)
assignment_option = click.option(
    "--assignment", "-a", multiple=True, metavar="NAME", help="Only this assignment. Repeatable."
)
seed_option = click.option(
    "--seed-from",
    type=EXISTING_FILE,
    help="Give a new gradebook the same hidden tests as the gradebook FILE.",
)
unconfined_option = click.option(
    "--unconfined", is_flag=True, help="Run students' code without a sandbox."
)
cluster_option = click.option(
    "--cluster", metavar="ADDRESS", help="Grade on the workers of this Dask scheduler."
)
undo_option = click.option("--undo", is_flag=True, help="Withdraw the ruling.")
by_option = click.option("--by", metavar="NAME", help="Who decided. Default: your user name.")
reason_option = click.option(
    "--reason", default="", help="The reason for the ruling. Only staff see it."
)


def named_course() -> Path | None:
    folder: Path | None = click.get_current_context().obj
    return folder


def say(lines: Iterable[str], *, err: bool = False) -> None:
    if text := "\n".join(lines):
        click.echo(inert(text), err=err)


def in_classroom(command: Callable[..., None]) -> Callable[..., None]:
    """Add --gradebook, and call the command with an open `Classroom` as its first argument."""

    @wraps(command)
    def run(gradebook: Path, **given: Any) -> None:
        from grader.service.classroom import Classroom

        waiting = f"Another gradebox is grading into {gradebook}. Waiting for it to finish."
        options = {name: given.pop(name) for name in _CLASSROOM_OPTIONS if name in given}
        options |= {"progress": _progress, "on_wait": lambda: say([waiting], err=True)}
        with Classroom(gradebook, course=named_course(), **options) as room:
            command(room, **given)

    return gradebook_option(run)


@contextmanager
def _progress(total: int) -> Iterator[Callable[[], None]]:
    label = "Running" if sys.stderr.isatty() else f"Running {total:,} ..."
    steps = max(1, total // 1000)
    with click.progressbar(
        length=total, label=label, file=sys.stderr, show_pos=True, update_min_steps=steps
    ) as bar:
        try:
            yield lambda: bar.update(1)
        except KeyboardInterrupt:
            say(["\nStopped. Results so far are kept: run the command again to go on."], err=True)
            raise click.exceptions.Exit(130) from None
