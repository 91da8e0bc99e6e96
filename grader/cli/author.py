"""Commands for those who write and hand out exercises."""

import os
import sys
from pathlib import Path

import click

from grader.cli.options import chosen_course, course_option, jobs_option
from grader.cli.student import Screen


@click.command(cls=Screen)
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.argument("exercises", nargs=-1)
@course_option
def start(folder: Path, exercises: tuple[str, ...]) -> None:
    """Make a workspace to practise in, or update one."""
    from grader.authoring.kit import write_workspace
    from grader.practice.terminal import quoted

    course = chosen_course()
    chosen = course.select(exercises)
    click.echo(f"Preparing {len(chosen)} exercise{'s' * (len(chosen) != 1)}...", err=True)
    write_workspace(course, chosen, folder)
    click.echo(f"Your workspace is ready. Next:\n  cd {quoted(folder)}\n  gradebox list")


@click.command(cls=Screen)
@click.argument("kind", type=click.Choice(["course", "exercise"]))
@click.argument("name")
@click.option("--unit", help="A new exercise's unit. Default: the course's last.")
@course_option
def new(kind: str, name: str, unit: str | None) -> None:
    """Scaffold a course in the folder NAME, or an exercise with the id NAME."""
    from grader.authoring import scaffold
    from grader.practice.terminal import near, quoted

    if kind == "course":
        made, after = scaffold.new_course(Path(name)), f"cd {quoted(name)} && gradebox verify"
    else:
        made, after = scaffold.new_exercise(chosen_course(), name, unit), f"gradebox verify {name}"
    click.echo("\n".join(f"Wrote {near(path)}" for path in made) + f"\nEdit them, then: {after}")


@click.command(cls=Screen)
@click.argument("exercises", nargs=-1)
@click.option("--mutants", is_flag=True, help="Also mutate each reference and list the survivors.")
@click.option("--strict", is_flag=True, help="Also fail on advice about fair marks.")
@click.option("--seeds", type=click.IntRange(1), default=10, show_default=True)
@jobs_option
@course_option
def verify(
    exercises: tuple[str, ...], mutants: bool, strict: bool, seeds: int, jobs: int | None
) -> None:
    """Check that exercises grade correctly and fairly. Exits with 1 if one does not."""
    from grader.authoring.audit import audit_all

    chosen = chosen_course().select(exercises)
    failed = 0
    for exercise, (problems, advice, summary) in audit_all(chosen, seeds, mutants, jobs):
        fails = bool(problems or (strict and advice))
        failed += fails
        mark = click.style("FAIL", fg="red") if fails else click.style("ok  ", fg="green")
        click.echo(f"{mark} {exercise.id}: {summary}".removesuffix(": "))
        for problem in [*problems, *(f"Advice: {each}" for each in advice)]:
            problem = problem.replace(f"{Path.cwd()}{os.sep}", "")
            click.echo("     - " + problem.replace("\n", "\n       "))
    click.echo(f"{len(chosen) - failed} of {len(chosen)} exercises verified.")
    sys.exit(bool(failed))


@click.command(cls=Screen)
@click.argument("exercises", nargs=-1)
@click.option("--out", required=True, type=click.Path(path_type=Path), help="What to write.")
@click.option(
    "--format",
    "kind",
    type=click.Choice(["kit", "nbgrader", "gradescope"]),
    default="kit",
    show_default=True,
)
@course_option
def package(exercises: tuple[str, ...], out: Path, kind: str) -> None:
    """Build the students' kit, an nbgrader course or a Gradescope zip."""
    from grader.authoring.kit import package_kit, refuse_to_overwrite

    course = chosen_course()
    chosen = course.select(exercises)
    refuse_to_overwrite(out)
    if kind == "nbgrader":
        from grader.integrations.nbgrader.export import package_nbgrader

        package_nbgrader(course, chosen, out)
    elif kind == "gradescope":
        from grader.integrations.gradescope import package_gradescope

        package_gradescope(course, chosen, out)
    else:
        package_kit(course, chosen, out)
    audience = "Give it to your students." if kind == "kit" else "It holds secrets: staff only."
    click.echo(f"Wrote {out} with {len(chosen)} exercise{'s' * (len(chosen) != 1)}. {audience}")


@click.command(cls=Screen)
@click.argument("name", type=click.Choice(["course", "exercise", "results"]))
def schema(name: str) -> None:
    """Print the JSON Schema of a manifest, or of --json results."""
    from grader.core.manifest import SCHEMAS

    click.echo((SCHEMAS / f"{name}.json").read_text("utf-8"), nl=False)
