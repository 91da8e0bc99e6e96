"""Commands for an existing nbgrader course."""

from collections import Counter
from pathlib import Path

import click

from grader.cli.options import jobs_option
from grader.core.text import inert


@click.group()
def nbgrader() -> None:
    """Grade an existing nbgrader course in the sandbox."""


@nbgrader.command()
@click.argument("assignment")
@click.option("--student", "student_id", help="Only this student. Wildcards work.")
@click.option("--notebook", "notebook_id", help="Only this notebook, without .ipynb.")
@click.option("--force", "-f", is_flag=True, help="Grade again those who are already graded.")
@click.option(
    "--course-dir",
    "root",
    type=click.Path(exists=True, file_okay=False, resolve_path=True),
    help="The nbgrader course. Default: the folder you are in.",
)
@click.option("--db", "db_url", metavar="URL", help="The gradebook. Default: gradebook.db.")
@jobs_option
@click.option(
    "--allow-read",
    multiple=True,
    type=click.Path(exists=True, resolve_path=True, path_type=Path),
    help="Data outside the assignment's folder that notebooks may read. Can be repeated.",
)
@click.option(
    "--memory-mb",
    type=click.IntRange(64, 1 << 24),
    default=4096,
    show_default=True,
    help="Memory for each notebook.",
)
@click.option("--unconfined", is_flag=True, help="Run the notebooks with your own rights.")
def autograde(
    assignment: str,
    force: bool,
    jobs: int | None,
    allow_read: tuple[Path, ...],
    memory_mb: int,
    unconfined: bool,
    **settings: str | None,
) -> None:
    """Grade an assignment as `nbgrader autograde` does, but faster and in the sandbox.

    Writes autograded/ and the gradebook. Exits with 1 if anyone's work is held.
    """
    from grader.integrations.nbgrader.dependency import require_nbgrader

    require_nbgrader()
    from grader.integrations.nbgrader import autograde as batch
    from grader.integrations.nbgrader.course import NotebookCourse

    given = {name: value for name, value in settings.items() if value}
    course = NotebookCourse(assignment, given, force=force)
    options = batch.Options(jobs, memory_mb, allow_read, confined=not unconfined)
    counts: Counter[str] = Counter()
    for outcome in batch.autograde(course, options):
        counts[outcome.status] += 1
        if outcome.status != "skipped":
            for line in outcome.lines():
                click.echo(inert(line).replace("\n", "\\n"))
    click.echo(
        f"{counts['graded']} graded, {counts['held']} held"
        + (f", {counts['skipped']} already graded (see --force)." if counts["skipped"] else ".")
    )
    if counts["held"]:
        click.echo("Grade the held work before you export: nbgrader exports a missing grade as 0.")
        raise click.exceptions.Exit(1)
