"""Deadlines, rulings, open cases and appeals."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader.cli.instructor import show_run
from grader.cli.options import course_option, jobs_option, json_option
from grader.cli.staff_options import (
    EXISTING_FILE,
    assignment_option,
    by_option,
    cluster_option,
    exercise_option,
    in_classroom,
    reason_option,
    say,
    seed_option,
    unconfined_option,
    undo_option,
)

if TYPE_CHECKING:
    from grader.service.classroom import Classroom
    from grader.service.decisions import Ruled


@click.command()
@click.argument("name", required=False)
@click.argument("shares", metavar="[EXERCISE[=POINTS]]...", nargs=-1)
@click.option(
    "--due", metavar="TIME", help="The deadline, such as '2027-03-01 23:59'. 'none' removes it."
)
@click.option(
    "--timezone", "zone", metavar="ZONE", help="The deadline's time zone, such as Asia/Shanghai."
)
@click.option("--penalty", type=float, help="Per cent of the score that late work loses.")
@click.option(
    "--per",
    type=click.Choice(["day", "hour", "once"]),
    help="The penalty is for each day or hour begun, or once. Default: day.",
)
@click.option(
    "--grace",
    "grace_minutes",
    type=click.IntRange(0, 10**6),
    help="Work up to this many minutes late counts as on time.",
)
@click.option("--cutoff", metavar="TIME", help="Work after this earns nothing.")
@click.option(
    "--counts", type=click.Choice(["latest", "best"]), help="Which attempt counts. Default: latest."
)
@click.option(
    "--by-hand",
    multiple=True,
    metavar="NAME=POINTS",
    help="Add a part to mark by hand, such as report=20 or report.style=5.",
)
@click.option(
    "--extra-credit",
    multiple=True,
    metavar="ID[=POINTS]",
    help="Add an exercise that does not raise the maximum.",
)
@click.option("--without", multiple=True, metavar="NAME", help="Take this exercise or part out.")
@click.option(
    "--weight", type=float, help="Its points in the course's total. Default: the sum of its parts."
)
@click.option("--droppable/--never-drop", default=None, help="Whether --drop-lowest applies to it.")
@click.option(
    "--drop-lowest",
    type=click.IntRange(0),
    metavar="N",
    help="Leave each student's N lowest assignments out of the course's total.",
)
@click.option("--opens", metavar="TIME", help="On the server, it is hidden until then.")
@click.option(
    "--marks",
    type=click.Choice(["held", "released", "instant"]),
    help="Whether students see their marks on the server. Default: held.",
)
@click.option("--attempts", type=click.IntRange(0), help="The most on the server. 0: no limit.")
@click.option("--remove", is_flag=True, help="Delete the assignment. Its results stay.")
@seed_option
@course_option
@in_classroom
def assign(
    room: "Classroom",
    name: str | None,
    shares: tuple[str, ...],
    remove: bool,
    drop_lowest: int | None,
    **policy: Any,
) -> None:
    """Define or amend an assignment, or list them.

    \b
    gradebox assign hw1 returns adaboost=20 --due '2027-03-01 23:59' \\
        --timezone Asia/Shanghai --penalty 10
    """
    is_amended = shares or any(value not in (None, ()) for value in policy.values())
    if (is_amended or remove) and name is None:
        raise click.UsageError("Name the assignment, as in `gradebox assign hw1 ...`.")
    if is_amended and remove:
        raise click.UsageError("--remove removes the whole assignment. For a part, use --without.")
    if name is None:
        found = [line for each in room.assignments() for line in each.describe()]
        say(found or ["No assignments yet. See `gradebox assign --help`."])
    elif remove:
        room.unassign(name)
        say([f"Removed {name}."])
    else:
        say(room.assign(name, *shares, **policy).describe())
    if count := room.drop_lowest(drop_lowest):
        say([f"The course's total leaves out each student's lowest {count}."])


def _show_ruling(room: "Classroom", ruled: "Ruled") -> None:
    """Show the marks that a ruling bears on."""
    from grader.report.terminal import marks_table

    with room.mark_sheet(students=ruled.students) as sheet:
        graded = [each for each in ruled.exercises or sheet.worth if each in sheet.worth]
    with room.mark_sheet(exercises=graded, students=ruled.students) as sheet:
        say(["Saved.", *(marks_table(sheet) if graded and any(sheet) else ())])


def _unless_undone(value: object, name: str, undo: bool) -> None:
    if (value is None) != undo:
        raise click.UsageError(f"Give either {name} or --undo.")


@click.command()
@click.argument("student", metavar="STUDENT|GROUP")
@click.argument("assignment")
@click.argument("time", required=False)
@reason_option
@undo_option
@by_option
@in_classroom
def extend(
    room: "Classroom", student: str, assignment: str, time: str | None, reason: str, undo: bool
) -> None:
    """Give a student a later deadline, in the assignment's time zone."""
    _unless_undone(time, "TIME", undo)
    _show_ruling(room, room.extend(student, assignment, time, reason))


@click.command()
@click.argument("student", metavar="STUDENT|GROUP")
@click.argument("assignment")
@click.argument("time", required=False)
@undo_option
@by_option
@in_classroom
def received(
    room: "Classroom", student: str, assignment: str, time: str | None, undo: bool
) -> None:
    """Record the time at which a student handed work in."""
    _unless_undone(time, "TIME", undo)
    _show_ruling(room, room.received(student, assignment, time))


@click.command()
@click.argument("student", metavar="STUDENT|GROUP")
@click.argument("work", metavar="[EXERCISE|ASSIGNMENT]", required=False)
@click.option(
    "--dropped", is_flag=True, help="The student left the course. Omit them from reports."
)
@reason_option
@undo_option
@by_option
@in_classroom
def excuse(
    room: "Classroom", student: str, work: str | None, dropped: bool, reason: str, undo: bool
) -> None:
    """Leave work out of a total, or a student out of the reports."""
    if bool(work) == dropped:
        raise click.UsageError("Give either the work to excuse or --dropped.")
    ruled = room.excuse(student, work, reason, undo) if work else room.drop(student, reason, undo)
    _show_ruling(room, ruled)


@click.command()
@click.argument("student", metavar="STUDENT|GROUP")
@click.argument("exercise")
@click.argument("score", type=float, required=False)
@click.option("--bonus", is_flag=True, help="Add SCORE points to an assignment instead.")
@reason_option
@click.option("--comment", default="", help="What the student reads in their feedback.")
@undo_option
@by_option
@in_classroom
def override(
    room: "Classroom",
    student: str,
    exercise: str,
    score: float | None,
    reason: str,
    comment: str,
    bonus: bool,
    undo: bool,
) -> None:
    """Give a final score, a mark by hand, or bonus points.

    No penalty or regrade changes an exercise's overridden score. A part that is marked by hand,
    such as `report`, gets its mark here, and a late penalty applies to that mark.
    """
    _unless_undone(score, "SCORE", undo)
    give = room.bonus if bonus else room.override
    _show_ruling(room, give(student, exercise, score, reason, comment))


@click.command("import")
@click.argument("table", metavar="FILE", type=EXISTING_FILE)
@click.option(
    "--assignment", "-a", metavar="NAME", help="The assignment, for rows that do not name one."
)
@reason_option
@by_option
@in_classroom
def import_table(room: "Classroom", table: Path, assignment: str | None, reason: str) -> None:
    """Read marks, times, extensions or groups from a CSV or XLSX file.

    A row names a `student` or a `group`. Its other columns can be `extension`, `received`,
    `bonus`, `comment`, `reason`, `assignment`, and the name of whatever is given a score.
    """
    from grader.report.formatting import count

    counts, unused = room.import_table(table, assignment, reason)
    say([f"Imported {', '.join(count(n, kind) for kind, n in counts.items()) or 'nothing'}."])
    say([f"These columns were not used: {', '.join(unused)}."] if unused else [], err=True)


@click.command()
@click.option("--settled", is_flag=True, help="List the decided cases instead.")
@in_classroom
def cases(room: "Classroom", settled: bool) -> None:
    """List the files that need a person's decision."""
    from grader.gradebook.cases import open_cases, settled_cases
    from grader.report.terminal import case_list

    with room.mark_sheet() as sheet:
        book = sheet.book
        if settled:
            found = [
                e
                for case, by in settled_cases(book)
                for e in case_list(book, [case], settled_by=by)
            ]
        else:
            found = list(case_list(book, open_cases(book)))
    say(found or [f"No {'settled' if settled else 'open'} cases."])


@click.command()
@click.argument("case", metavar="CASE|STUDENT")
@click.option(
    "--student",
    multiple=True,
    metavar="ID",
    help="The student who owns the files. Repeat it for a group.",
)
@click.option(
    "--same-as",
    metavar="ID",
    help="Merge STUDENT into the student with this id. It cannot be undone.",
)
@click.option("--exercise", "-e", metavar="ID", help="The exercise that the files are for.")
@click.option("--file", type=int, metavar="N", help="The number of the file to grade.")
@click.option("--with", "copy", type=EXISTING_FILE, help="Grade this .py, notebook or zip instead.")
@click.option("--ignore", is_flag=True, help="Close the case, and grade none of its files.")
@click.option("--undo", is_flag=True, help="Withdraw the decision, and open the case again.")
@by_option
@unconfined_option
@course_option
@in_classroom
def settle(room: "Classroom", case: str, same_as: str | None, **decision: Any) -> None:
    """Decide an open case, and grade the work that it held."""
    if same_as:
        if any(decision.values()):
            raise click.UsageError("Give --same-as alone.")
        _show_ruling(room, room.merge(case, same_as))
        return
    opened, run = room.settle(case, **decision)
    say([f"{'Reopened' if decision['undo'] else 'Settled'} case {opened.case.id}."])
    if run:
        show_run(room, run)
    elif opened.settled:
        say([f"{opened.download} has moved or changed. Grade it again to apply this."])


@click.command()
@click.argument("student", required=False)
@in_classroom
def files(room: "Classroom", student: str | None) -> None:
    """Say what became of every file handed in."""
    from grader.report.terminal import file_list

    with room.mark_sheet() as sheet:
        say(file_list(sheet.book, student and sheet.book.student(student).id))


@click.command()
@click.argument("student")
@exercise_option
@click.option(
    "--save", type=click.Path(file_okay=False, path_type=Path), help="Copy the files here."
)
@in_classroom
def attempts(
    room: "Classroom", student: str, exercises: tuple[str, ...], save: Path | None
) -> None:
    """Show a student's attempts, results and rulings."""
    from grader.report.files import save_attempts
    from grader.report.terminal import attempt_list

    with room.mark_sheet(exercises=exercises) as sheet:
        who = sheet.book.student(student)
        say(attempt_list(sheet, who))
        if save:
            say(["", *(f"Wrote {path}" for path in save_attempts(sheet, who, save))])


@click.command()
@exercise_option
@assignment_option
@click.option("--dry-run", is_flag=True, help="Show which scores would move, and change nothing.")
@jobs_option
@cluster_option
@json_option
@unconfined_option
@course_option
@in_classroom
def regrade(
    room: "Classroom",
    exercises: tuple[str, ...],
    assignment: tuple[str, ...],
    dry_run: bool,
    as_json: bool,
) -> None:
    """Grade again after a suite has changed, and show what moved."""
    from grader.report import sheets, terminal

    ran, moves, _ = room.regrade(exercises=exercises, assignment=assignment, dry_run=dry_run)
    with room.mark_sheet(exercises=exercises, assignment=assignment) as sheet:
        if as_json:
            sheets.write_json(sheet, sys.stdout, moved=[move._asdict() for move in moves])
        elif dry_run:
            say([f"Ran {ran:,} and changed nothing.", *terminal.move_list(moves, "would move")])
        else:
            say([f"Ran {ran:,}.", *terminal.move_list(moves), "", *terminal.summary(sheet)])


@click.command()
@click.argument("student")
@click.argument("exercise")
@click.option("--attempt", type=click.IntRange(1), help="Its number. Default: the one that counts.")
@json_option
@unconfined_option
@course_option
@in_classroom
def replay(
    room: "Classroom", student: str, exercise: str, attempt: int | None, as_json: bool
) -> None:
    """Run one attempt again, showing hidden failures. Staff only."""
    from grader.core.feedback import render_result

    result, remarks = room.replay(student, exercise, attempt)
    click.echo(json.dumps(result) if as_json else render_result(result))
    say(remarks, err=True)
