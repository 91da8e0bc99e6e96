"""Importing nbgrader, which is an extra."""

import importlib
import sys

from grader.core.errors import GradeboxError


def require_nbgrader() -> None:
    """Call this before importing a module that uses nbgrader or nbformat."""
    # jsonschema imports this for a string format that no notebook has. It builds a parser as it
    # loads, which takes as long as all the rest of nbgrader.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    try:
        importlib.import_module("nbgrader")
    except ModuleNotFoundError as error:
        raise GradeboxError(
            f"This command needs {error.name}. Install gradebox with its nbgrader extra: "
            "`pip install '.[nbgrader]'` in gradebox's folder."
        ) from None
