"""What the student's commands print, apart from a result."""

import copy
import os
import re
import shutil
import sys
import textwrap
from pathlib import Path

import click

from grader.core.course import Course, Exercise
from grader.core.files import replace_file
from grader.core.messages import message, wording
from grader.core.results import Result
from grader.practice.workspace import Workspace

MAX_CALL_ON_SCREEN = 1500


def command(arguments: str) -> str:
    """As this student must type it: a kit's launcher says when it was used."""
    return f"{os.environ.get('GRADEBOX_COMMAND', 'gradebox')} {arguments}"


def as_typed(text: str) -> str:
    """Handouts and messages say `gradebox`, which a kit's student does not have."""
    return re.sub(
        r"(?<=`)gradebox (?=list|show|check|hint|reset|submit)", lambda _: command(""), text
    )


def quoted(path: object) -> str:
    """For a command line. Double quotes work in every shell."""
    return f'"{path}"' if re.search(r"[\s&();']", str(path)) else str(path)


def near(path: Path) -> Path:
    """The shorter of the path and the way to it from here."""
    try:
        return min(Path(os.path.relpath(path)), path, key=lambda each: len(str(each)))
    except ValueError:  # on another drive
        return path


def clear() -> None:
    """`click.clear` does nothing once colour is off."""
    if sys.stdout.isatty():
        click.echo("\033[2J\033[H", nl=False, color=True)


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
    return _steps(workspace, exercise)


def _steps(workspace: Workspace, exercise: Exercise) -> str:
    steps = [f"Next: {exercise.title}"]
    if workspace.status(exercise) == "new":
        steps.append(f"  read   {command(f'show {exercise.id}')}")
    steps += [f"  edit   {near(exercise.stub)}", f"  check  {command(f'check {exercise.id}')}"]
    return "\n".join(steps)


def after_check(course: Course, result: Result) -> str:
    if not course.is_workspace:
        return ""
    workspace, exercise = Workspace(course), course.exercise(result["exercise"])
    failing = [part["name"] for part in result["parts"] if part["verdict"] != "passed"]
    if not failing:
        hand_in = f"To hand in what you have: {command('submit')}\n" * bool(workspace.next())
        return hand_in + next_step(workspace)
    if workspace.is_stub(exercise):
        return _steps(workspace, exercise)
    return f"Stuck on {failing[0]}? {command('hint ' + exercise.id)}"


def with_long_calls_filed(course: Course, result: Result) -> Result:
    """A call that would flood the screen goes, whole, into a file."""
    result = copy.deepcopy(result)
    for part in result["parts"]:
        for failure in part["failures"]:
            call = wording(failure["call"])
            if len(call) > MAX_CALL_ON_SCREEN and course.is_workspace:
                name = f"{result['exercise']}-{result['parts'].index(part) + 1}.py"
                path = Workspace(course).state / "calls" / name
                replace_file(path, call.encode() + b"\n")
                failure["call"] = f"# It is long, so it is in {near(path)}"
    return result


def show_handout(exercise: Exercise) -> None:
    from rich.console import Console
    from rich.markdown import Markdown

    from grader.core.text import decode

    console = Console(width=min(shutil.get_terminal_size().columns, 100))
    handout = as_typed(decode(exercise.handout.read_bytes()))
    console.print(Markdown(f"{handout}\n\n{how_it_is_marked(exercise)}", code_theme="ansi_dark"))


def how_it_is_marked(exercise: Exercise) -> str:
    """In Markdown."""
    rows = [f"| `{part.name}` | {part.points:g} |" for part in exercise.parts]
    lines = ["## Marks", "", "| Part | Points |", "|---|--:|", *rows, ""]
    lines.append(wording(message("scoring_rule")))
    if exercise.forbid:
        lines += [
            "",
            wording(message("forbidden_names", names=f"`{'`, `'.join(exercise.forbid)}`")),
        ]
    return "\n".join(lines)
