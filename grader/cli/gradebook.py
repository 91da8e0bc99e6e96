"""Deadlines, rulings, open cases and appeals."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader.cli.instructor import grade
from grader.cli.options import course_option, jobs_option, json_option
from grader.cli.staff_options import (
    EXISTING_FILE,
    assignment_option,
    cluster_option,
    exercise_option,
    gradebook_option,
    judging,
    named_course,
    reason_option,
    say,
    seed_option,
    turn_to_grade,
    unconfined_option,
    undo_option,
)

if TYPE_CHECKING:
    from grader.gradebook.store import Gradebook

attempt_option = click.option(
    "--attempt", type=click.IntRange(1), help="Its number. Default: the one that counts."
)


@click.command()
@click.argument("name", required=False)
@click.argument("shares", metavar="[EXERCISE[=POINTS]]...", nargs=-1)
@click.option("--due", metavar="TIME", help="The deadline, as '2027-03-01 23:59', or none.")
@click.option("--timezone", "zone", metavar="ZONE", help="The deadline's, as Asia/Shanghai.")
@click.option("--penalty", type=float, help="Per cent of the score that late work loses.")
@click.option("--per", type=click.Choice(["day", "hour", "once"]), help="Default: day.")
@click.option("--grace", "grace_minutes", type=click.IntRange(0, 10**6), help="Minutes forgiven.")
@click.option("--cutoff", metavar="TIME", help="Work after this earns nothing.")
@click.option("--counts", type=click.Choice(["latest", "best"]), help="Which attempt: latest.")
@click.option("--remove", is_flag=True, help="Forget the assignment. Its results stay.")
@gradebook_option
@seed_option
@course_option
def assign(
    name: str | None,
    shares: tuple[str, ...],
    remove: bool,
    gradebook: Path,
    seed_from: Path | None,
    **policy: Any,
) -> None:
    """Define or amend an assignment, or list them.

    \b
    gradebox assign hw1 returns adaboost=20 --due '2027-03-01 23:59' \\
        --timezone Asia/Shanghai --penalty 10
    """
    from grader.gradebook import assignments
    from grader.gradebook.grading import course_of
    from grader.gradebook.store import open_gradebook

    with open_gradebook(gradebook, create=bool(shares), seed_from=seed_from) as book:
        if name is None:
            found = [line for each in assignments.assignments(book) for line in each.describe()]
            say(found or ["No assignments yet. See `gradebox assign --help`."])
        elif remove:
            assignments.remove(book, name)
            say([f"Removed {name}."])
        else:
            course = course_of(book, named_course())
            say(assignments.define(book, course, name, shares, **policy).describe())


def _rule(gradebook: Path, student: str, act: Callable[["Gradebook", str], list[str]]) -> None:
    """Make a ruling, then show the marks that it bears on."""
    from grader.gradebook.marks import Sheet
    from grader.gradebook.store import open_gradebook
    from grader.report.terminal import marks_table

    with open_gradebook(gradebook) as book:
        who = book.student(student).id
        graded = [each for each in act(book, who) if each in book.exercises()]
        say(["Saved.", *(marks_table(Sheet(book, None, graded, students=[who])) if graded else ())])


def _unless_undone(value: object, name: str, undo: bool) -> None:
    if (value is None) != undo:
        raise click.UsageError(f"Give either {name} or --undo.")


@click.command()
@click.argument("student")
@click.argument("assignment")
@click.argument("time", required=False)
@reason_option
@undo_option
@gradebook_option
def extend(
    student: str, assignment: str, time: str | None, reason: str, undo: bool, gradebook: Path
) -> None:
    """Give a student a later deadline, in the assignment's time zone."""
    from grader.gradebook import rulings

    _unless_undone(time, "TIME", undo)
    _rule(gradebook, student, lambda book, who: rulings.extend(book, who, assignment, time, reason))


@click.command()
@click.argument("student")
@click.argument("assignment")
@click.argument("time", required=False)
@undo_option
@gradebook_option
def received(student: str, assignment: str, time: str | None, undo: bool, gradebook: Path) -> None:
    """Say when work came in, where the download does not."""
    from grader.gradebook.receipts import receive

    _unless_undone(time, "TIME", undo)
    _rule(gradebook, student, lambda book, who: receive(book, who, assignment, time))


@click.command()
@click.argument("student")
@click.argument("work", metavar="EXERCISE|ASSIGNMENT")
@reason_option
@undo_option
@gradebook_option
def excuse(student: str, work: str, reason: str, undo: bool, gradebook: Path) -> None:
    """Leave some work out of a student's total."""
    from grader.gradebook import rulings

    _rule(gradebook, student, lambda book, who: rulings.excuse(book, who, work, reason, undo=undo))


@click.command()
@click.argument("student")
@click.argument("exercise")
@click.argument("score", type=float, required=False)
@reason_option
@click.option("--comment", default="", help="What the student reads in their feedback.")
@undo_option
@gradebook_option
def override(
    student: str,
    exercise: str,
    score: float | None,
    reason: str,
    comment: str,
    undo: bool,
    gradebook: Path,
) -> None:
    """Set a final score, which no penalty or regrade changes."""
    from grader.gradebook import rulings

    _unless_undone(score, "SCORE", undo)
    _rule(
        gradebook,
        student,
        lambda book, who: rulings.override(book, who, exercise, score, reason, comment),
    )


@click.command()
@click.option("--settled", is_flag=True, help="List those already decided instead.")
@gradebook_option
def cases(settled: bool, gradebook: Path) -> None:
    """List the files that need a person's decision."""
    from grader.gradebook.cases import open_cases, settled_cases
    from grader.gradebook.store import open_gradebook
    from grader.report.terminal import case_list

    with open_gradebook(gradebook) as book:
        found = settled_cases(book) if settled else open_cases(book)
        none = f"No {'settled' if settled else 'open'} cases."
        say(list(case_list(book, found, settled=settled)) or [none])


@click.command()
@click.argument("case")
@click.option("--student", metavar="ID", help="Whose the files are.")
@click.option("--exercise", "-e", metavar="ID", help="Which exercise they answer.")
@click.option("--file", type=int, metavar="N", help="Which of the files to grade.")
@click.option("--with", "copy", type=EXISTING_FILE, help="A readable copy: .py, notebook or zip.")
@click.option("--ignore", is_flag=True, help="Grade none of them.")
@click.option("--undo", is_flag=True, help="Withdraw the decision, and open the case again.")
@gradebook_option
@unconfined_option
@course_option
def settle(case: str, undo: bool, gradebook: Path, unconfined: bool, **word: Any) -> None:
    """Decide an open case, and grade what that frees."""
    from grader.gradebook import cases, grading
    from grader.gradebook.store import open_gradebook

    if undo and any(word.values()):
        raise click.UsageError("Give --undo alone, then settle the case again.")
    with open_gradebook(gradebook) as book, turn_to_grade(gradebook):
        if word["student"]:
            word["student"] = cases.owner(book, word["student"])
        if word["exercise"]:
            word["exercise"] = grading.course_of(book, named_course()).exercise(word["exercise"]).id
        if word["copy"]:
            word["copy"] = cases.read_copy(word["copy"])
        if undo:
            opened = cases.reopen(book, case)
            to_grade = any(each.settled for each in cases.open_cases(book))
        else:
            opened = cases.find_case(book, case)
            to_grade = cases.settle(book, opened, opened.case.settle(**word))
        there = grading.still_there(book, opened.download)
        exercises = grading.scope_again(book, opened, word["exercise"])
    say([f"{'Reopened' if undo else 'Settled'} case {opened.case.id}."])
    if to_grade and there:
        options = {"gradebook": gradebook, "exercises": exercises, "unconfined": unconfined}
        click.get_current_context().invoke(grade, submissions=Path(opened.download), **options)
    elif to_grade:
        say([f"{opened.download} has moved or changed. Grade that download again to apply this."])


@click.command()
@click.argument("student", required=False)
@gradebook_option
def files(student: str | None, gradebook: Path) -> None:
    """Say what became of every file handed in."""
    from grader.gradebook.cases import open_cases
    from grader.gradebook.store import open_gradebook
    from grader.report.terminal import file_list

    with open_gradebook(gradebook) as book:
        say(file_list(book, book.student(student).id if student else None, open_cases(book)))


@click.command()
@click.argument("student")
@exercise_option
@click.option(
    "--save", type=click.Path(file_okay=False, path_type=Path), help="Copy the files here."
)
@gradebook_option
def attempts(student: str, exercises: tuple[str, ...], save: Path | None, gradebook: Path) -> None:
    """Show a student's attempts, results and rulings."""
    from grader.gradebook.marks import Sheet
    from grader.gradebook.store import open_gradebook
    from grader.report.files import save_attempts
    from grader.report.terminal import attempt_list

    with open_gradebook(gradebook) as book:
        sheet, who = Sheet(book, None, exercises), book.student(student)
        say(attempt_list(sheet, who))
        if save:
            say(["", *(f"Wrote {path}" for path in save_attempts(sheet, who, save))])


@click.command()
@exercise_option
@assignment_option
@gradebook_option
@jobs_option
@cluster_option
@json_option
@unconfined_option
@course_option
def regrade(
    exercises: tuple[str, ...],
    assignment: str | None,
    gradebook: Path,
    jobs: int | None,
    cluster: str | None,
    as_json: bool,
    unconfined: bool,
) -> None:
    """Run what a mended suite changes, and show whose score moved."""
    import sys

    from grader.gradebook import grading
    from grader.gradebook.marks import Sheet
    from grader.gradebook.store import open_gradebook
    from grader.report import sheets, terminal

    with open_gradebook(gradebook) as book, turn_to_grade(gradebook):
        ids = [each.id for each in Sheet(book, assignment, exercises).exercises]
        suites = grading.adopt_suites(book, grading.course_of(book, named_course()), ids)
        ran = grading.grade_pending(book, suites, judging(jobs, unconfined, cluster))
        moves = grading.finish(book, suites)
        sheet = Sheet(book, assignment, exercises)
        if as_json:
            sheets.write_json(sheet, sys.stdout, moved=[move._asdict() for move in moves])
        else:
            say([f"Ran {ran:,}.", *terminal.move_list(moves), "", *terminal.summary(sheet)])


@click.command()
@click.argument("student")
@click.argument("exercise")
@attempt_option
@gradebook_option
@json_option
@unconfined_option
@course_option
def replay(
    student: str,
    exercise: str,
    attempt: int | None,
    gradebook: Path,
    as_json: bool,
    unconfined: bool,
) -> None:
    """Run one attempt again, showing hidden failures. Staff only."""
    import json

    from grader.core.feedback import render_result
    from grader.core.results import worded
    from grader.gradebook import grading
    from grader.gradebook.store import open_gradebook

    with open_gradebook(gradebook) as book:
        suite = grading.course_of(book, named_course()).exercise(exercise)
        result, remarks = grading.replay(
            book, suite, book.student(student), attempt, judging(1, unconfined)
        )
    click.echo(json.dumps(worded(result)) if as_json else render_result(result))
    say(remarks, err=True)
