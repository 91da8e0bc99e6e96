"""Grading a class and reporting on it."""

import sys
from pathlib import Path

import click

from grader.cli.options import chosen_course, course_option, jobs_option, json_option
from grader.cli.staff_options import (
    EXISTING_FILE,
    assignment_option,
    cluster_option,
    exercise_option,
    gradebook_option,
    judging,
    named_course,
    say,
    seed_option,
    turn_to_grade,
    unconfined_option,
)
from grader.core.errors import NoSandbox


@click.command()
@click.argument("submissions", type=click.Path(exists=True, path_type=Path))
@exercise_option
@assignment_option
@gradebook_option
@click.option("--roster", type=EXISTING_FILE, help="The class list: CSV, XLSX or an LMS's sheet.")
@jobs_option
@cluster_option
@json_option
@seed_option
@unconfined_option
@course_option
def grade(
    submissions: Path,
    exercises: tuple[str, ...],
    assignment: str | None,
    gradebook: Path,
    roster: Path | None,
    jobs: int | None,
    cluster: str | None,
    as_json: bool,
    seed_from: Path | None,
    unconfined: bool,
) -> None:
    """Grade a folder of submissions or an LMS download.

    The plain form is SUBMISSIONS/<student>/<exercise id>.py. Without -e or -a, every exercise
    that somebody handed in is graded. Work that already has a result is not run again.
    """
    from grader.gradebook import grading
    from grader.gradebook.marks import Sheet
    from grader.gradebook.store import open_gradebook
    from grader.report import scope, sheets, terminal

    with turn_to_grade(gradebook):
        download = grading.take_in(
            gradebook,
            submissions,
            course=named_course(),
            exercises=exercises,
            assignment=assignment,
            roster=roster,
            seed_from=seed_from,
        )
        with open_gradebook(gradebook) as book:
            secrets = [submissions, *([roster] if roster else [])]
            ran = grading.grade_pending(
                book, download.exercises, judging(jobs, unconfined, cluster), secrets
            )
            moves = grading.finish(book, download.exercises)
            ids = [each.id for each in download.exercises]
            sheet = Sheet(book, assignment, ids, students=download.students)
            if as_json:
                sheets.write_json(sheet, sys.stdout)
            else:
                say(terminal.run_report(sheet, download, ran))
            if not exercises and not assignment:
                say(scope.stray_warning(sheet), err=True)
            if moves:
                say(["", "A suite has changed.", *terminal.move_list(moves)], err=as_json)


@click.command()
@gradebook_option
@click.option(
    "--format",
    "-f",
    "form",
    type=click.Choice(["table", "csv", "xlsx", "json", "html", "lms"], case_sensitive=False),
    help="Default: as --out's name suggests, else table.",
)
@click.option("--out", "-o", type=click.Path(path_type=Path), help="A file; for html, a folder.")
@assignment_option
@exercise_option
@click.option(
    "--sheet", type=EXISTING_FILE, help="Fill in a copy of this Canvas, Moodle or Blackboard sheet."
)
@click.option("--column", help="The header of the sheet's column to fill.")
@click.option("--missing-as-zero", is_flag=True, help="Total 0 for those who handed in nothing.")
@course_option
def report(
    gradebook: Path,
    form: str | None,
    out: Path | None,
    assignment: str | None,
    exercises: tuple[str, ...],
    sheet: Path | None,
    column: str | None,
    missing_as_zero: bool,
) -> None:
    """Write grades, feedback pages or your LMS's grade sheet."""
    from grader.gradebook.marks import Sheet
    from grader.gradebook.store import open_gradebook
    from grader.report.export import export

    with open_gradebook(gradebook) as book, book.transaction("DEFERRED"):
        marks = Sheet(book, assignment, exercises, missing_as_zero=missing_as_zero)
        said = export(marks, form, out, lms_sheet=sheet, column=column, course=named_course())
    say(said, err=True)


@click.command()
@click.argument(
    "folder",
    metavar="[DIR]",
    default="gradebox-demo",
    type=click.Path(file_okay=False, path_type=Path),
)
@exercise_option
@jobs_option
@course_option
@click.pass_context
def demo(ctx: click.Context, folder: Path, exercises: tuple[str, ...], jobs: int | None) -> None:
    """Make up a class, grade it and write its reports."""
    import shlex

    from grader.authoring.demo import make_class

    def run(command: click.Command, *arguments: object) -> None:
        words = [*map(str, arguments), "--gradebook", str(folder / "gradebook.sqlite")]
        words += ["--course", str(ctx.obj)] if ctx.obj else []
        click.secho(f"\n$ gradebox {command.name} {shlex.join(words)}", bold=True)
        with command.make_context(command.name, words, parent=ctx) as inner:
            command.invoke(inner)

    say([make_class(folder, chosen_course(), exercises)])
    grading: list[object] = [folder / "submissions", "--roster", folder / "roster.csv"]
    grading += ["--jobs", jobs] if jobs else []
    try:
        run(grade, *grading)
    except NoSandbox as refusal:
        say([f"No sandbox here: {refusal.args[0]}. The demo's code is ours, so it runs without."])
        run(grade, *grading, "--unconfined")
    run(report, "--out", folder / "grades.csv")
    run(report, "--format", "html", "--out", folder / "report")
    say(["", f"Open {(folder / 'report' / 'index.html').resolve().as_uri()}"])
