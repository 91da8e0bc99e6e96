"""Options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from grader.core.course import Course


def _remember_course(ctx: click.Context, _: click.Parameter, folder: Path | None) -> None:
    ctx.obj = folder or ctx.obj


course_option = click.option(
    "--course",
    type=click.Path(file_okay=False, exists=True, path_type=Path),
    callback=_remember_course,
    expose_value=False,
    help="The course folder. Default: the one you are in, else the bundled one.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
jobs_option = click.option(
    "--jobs", "-j", type=click.IntRange(1, 512), help="Worker processes. Default: one per core."
)


def chosen_course() -> "Course":
    """The course that `--course` names, before or after the command's name."""
    from grader.core.course import Course

    return Course.find(click.get_current_context().obj)
