"""The `gradebox` command. A command's module is imported only when it is needed."""

import importlib
import io
import os
import sys
from pathlib import Path
from typing import Any

import click

from grader import __version__
from grader.cli.options import course_option
from grader.core.errors import GradeboxError
from grader.core.text import inert

# Module in this package -> (heading in --help, its commands). A student's kit has the first only.
SECTIONS = {
    "student": ("Students", ["list", "show", "check", "hint", "reset", "submit"]),
    "instructor": ("Instructors", ["demo", "grade", "report"]),
    "gradebook": (
        "The gradebook",
        [
            *("assign", "extend", "received", "excuse", "override"),
            *("cases", "settle", "files", "attempts", "regrade", "replay"),
        ],
    ),
    "notebooks": ("Other platforms", ["nbgrader"]),
    "author": ("Authors", ["start", "new", "verify", "package", "schema"]),
}


class Refusal(click.ClickException):
    exit_code = 2


class Commands(click.Group):
    def sections(self) -> dict[str, tuple[str, list[str]]]:
        here = Path(__file__).parent
        return {name: part for name, part in SECTIONS.items() if (here / f"{name}.py").exists()}

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for _, names in self.sections().values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for module, (_, names) in self.sections().items():
            if cmd_name in names:
                members = vars(importlib.import_module(f"{__name__}.{module}")).values()
                return next(
                    m for m in members if isinstance(m, click.Command) and m.name == cmd_name
                )
        return None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows: dict[str, list[tuple[str, str]]] = {}
        for heading, names in self.sections().values():
            for name in names:
                if command := self.get_command(ctx, name):
                    rows.setdefault(heading, []).append((name, command.get_short_help_str(64)))
        for heading, commands in rows.items():
            with formatter.section(heading):
                formatter.write_dl(commands)

    def invoke(self, ctx: click.Context) -> Any:
        if os.environ.get("NO_COLOR"):
            ctx.color = False
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")  # not every console has γ or 张
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except GradeboxError as error:
            raise Refusal(inert(str(error))) from None
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            raise Refusal(inert(f"{where}{error.strerror or error}.")) from None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="gradebox")
@course_option
def main() -> None:
    """Practise, hand in and grade programming exercises."""
