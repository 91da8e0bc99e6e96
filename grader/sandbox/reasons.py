"""An exception from a student's code, put into words."""

import re
import sys
from traceback import walk_tb
from types import ModuleType

from grader.core.errors import Explained
from grader.core.messages import Text, message, message_id
from grader.core.python_versions import NEW_NAMES, behind_a_star, dotted


class ImportRefused(Explained, ModuleNotFoundError):
    """The exercise does not allow this package."""


def describe(error: BaseException) -> str:
    try:
        text = str(error)[:400]
    except BaseException:
        text = ""
    return type(error).__name__[:80] + (f": {text}" if text else "")


def reason_for(error: BaseException) -> Text:
    """Python's own words, unless we know more about the cause."""
    name = ""
    if isinstance(error, AttributeError) and error.name:
        is_named = isinstance(error.obj, ModuleType | type)
        name = f"{(error.obj if is_named else type(error.obj)).__name__}.{error.name}"  # type: ignore[attr-defined]
    elif isinstance(error, ImportError):
        member = re.match(r"cannot import name '(\w+)'", describe(error).partition(": ")[2])
        name = f"{error.name}.{member[1]}" if member else str(error.name)
    elif isinstance(error, NameError):
        sources = [frame.f_globals.get("__source__") for frame, _ in walk_tb(error.__traceback__)]
        name = behind_a_star(str(error.name), str(sources[-1])) if sources else ""
    if NEW_NAMES.get(name, ()) > sys.version_info[:2]:
        return message("needs_newer_python", feature=name, version=dotted(NEW_NAMES[name]))
    return error.text if isinstance(error, ImportRefused) else describe(error).rstrip(".")


def needs_newer_python(reason: Text) -> bool:
    return message_id(reason) == "needs_newer_python"
