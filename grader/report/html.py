"""The templates, and what every page carries inside it."""

import base64
import hashlib
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup

from grader.core.messages import message, wording
from grader.core.results import mend_advice
from grader.core.text import inert
from grader.report.formatting import STATUS, count, number

TEMPLATES = Path(__file__).with_name("templates")
SIGNATURE = '<meta name="generator" content="gradebox">'


@cache
def template(page: str) -> Template:
    """With its style and script. Its content policy lets that script run, and no other."""
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=lambda value: inert(value) if type(value) is str else value,
    )
    style, script = (
        "".join((TEMPLATES / f"{name}.{kind}").read_text("utf-8") for name in ("base", page))
        for kind in ("css", "js")
    )
    environment.filters.update(number=number, count=count)
    environment.globals.update(
        STATUS=STATUS,
        SCORING_RULE=wording(message("scoring_rule")),
        mend_advice=lambda part: wording(mend_advice(part)),
        SIGNATURE=Markup(SIGNATURE),
        style=Markup(style),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return environment.get_template(f"{page}.html")


def is_ours(path: Path) -> bool:
    with path.open("rb") as page:
        start = page.read(200)
    return not start or SIGNATURE.encode() in start  # a full disk leaves an empty one
