"""What the student's commands print, apart from a result."""

import os
import shutil
import textwrap
from pathlib import Path

import click

from grader.course.model import Course, Exercise
from grader.judge.results import Result
from grader.practice.workspace import Workspace, replace_file

MAX_CALL_ON_SCREEN = 1500


def command(arguments: str) -> str:
    """As this student must type it: a kit's launcher says when it was used."""
    return f"{os.environ.get('GRADEBOX_COMMAND', 'gradebox')} {arguments}"


def near(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def wrapped(text: str, lead: str = "") -> str:
    width = min(shutil.get_terminal_size().columns, 100) - 1
    indent = " " * len(lead)
    return textwrap.fill(
        text,
        width,
        initial_indent=lead,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )


def overview(course: Course) -> str:
    workspace = Workspace(course) if course.is_workspace else None
    width = max(map(len, course.ids), default=0)
    room = max(20, shutil.get_terminal_size().columns - width - 13)
    lines = [click.style(course.title, bold=True)]
    for unit in course.units:
        exercises = [each for each in course.exercises if each.unit == unit]
        if not exercises:
            continue
        done = sum(workspace.status(each) == "done" for each in exercises) if workspace else 0
        tally = f"  {done} of {len(exercises)} done" if workspace else ""
        lines += ["", click.style(unit, bold=True) + tally]
        for each in exercises:
            mark = _progress(workspace, each) if workspace else f"{each.points:>3g} pt"
            title = textwrap.shorten(each.title, room, placeholder="...")
            lines.append(f"  {mark}  {each.id:<{width}}  {title}")
    after = next_step(workspace) if workspace else f"To practise: {command('start DIR')}"
    return "\n".join([*lines, "", after])


def _progress(workspace: Workspace, exercise: Exercise) -> str:
    match workspace.status(exercise):
        case "done":
            return click.style("done", fg="green")
        case "started":
            count = f"{len(workspace.passed(exercise))}/{len(exercise.parts)}"
            return click.style(
                f"{'edit' if workspace.changed_since_check(exercise) else count:<4}", fg="yellow"
            )
    return "-   "


def next_step(workspace: Workspace) -> str:
    exercise = workspace.next()
    if exercise is None:
        return f"Everything passes. To hand in: {command('submit')}"
    steps = [f"Next: {exercise.title}"]
    if workspace.status(exercise) == "new":
        steps.append(f"  read   {command(f'show {exercise.id}')}")
    steps += [f"  edit   {near(exercise.stub)}", f"  check  {command(f'check {exercise.id}')}"]
    return "\n".join(steps)


def after_check(course: Course, result: Result) -> str:
    if not course.is_workspace:
        return ""
    if all(part["verdict"] == "passed" for part in result["parts"]):
        workspace = Workspace(course)
        hand_in = f"To hand in what you have: {command('submit')}\n" * bool(workspace.next())
        return hand_in + next_step(workspace)
    return f"Stuck? {command('hint ' + result['exercise'])}"


def file_away_long_calls(course: Course, result: Result) -> None:
    """A call that would flood the screen goes, whole, into a file."""
    for part in result["parts"]:
        for failure in part["failures"]:
            if len(failure["call"]) > MAX_CALL_ON_SCREEN and course.is_workspace:
                name = f"{result['exercise']}-{result['parts'].index(part) + 1}.py"
                path = Workspace(course).state / "calls" / name
                replace_file(path, failure["call"].encode() + b"\n")
                failure["call"] = f"# It is long, so it is in {near(path)}"


def show_handout(exercise: Exercise) -> None:
    from rich.console import Console
    from rich.markdown import Markdown

    from grader.text import decode

    console = Console(width=min(shutil.get_terminal_size().columns, 100))
    console.print(Markdown(decode(exercise.handout.read_bytes()), code_theme="ansi_dark"))
