"""One result as a student reads it in a terminal."""

import re
import shutil
import textwrap
from collections.abc import Mapping

import click

from grader.core.messages import Text, message_id, wording
from grader.core.results import Failure, NamedMistake, PartResult, Result, mend_advice
from grader.core.text import inert

_WORDS = {
    "passed": "passed",
    "wrong": "wrong",
    "error": "error",
    "missing": "not written",
    "timeout": "too slow",
    "memory": "out of memory",
    "grader_error": "held for staff: the fault is ours",
}
_MAX_PRINTED_LINES = 8
_INDENT = " " * 6


def render_result(result: Result, *, colour: bool = False, first_only: bool = False) -> str:
    """Calls are never wrapped, so that they can be pasted.

    `first_only` explains one failing part and only lists the others, to fit one screen.
    """
    graded = any(test["hidden"] for part in result["parts"] for test in part["tests"])
    passed = sum(part["verdict"] == "passed" for part in result["parts"])
    summary = _points(result) if graded else f"{passed} of {len(result['parts'])} parts pass"
    lines = [click.style(f"{result['exercise']}: {summary}", bold=True), ""]
    for note in result["notes"][:5]:
        lines += _labelled("Note", note, indent="")
    if len(result["notes"]) > 5:
        lines.append(f"... and {len(result['notes']) - 5} more notes.")
    lines += [""] * bool(result["notes"])
    explained = False
    for part in result["parts"]:
        heading, *details = _part(part, graded)
        lines += [heading] if explained and first_only else [heading, *details]
        explained |= bool(details)
    text = "\n".join(lines).rstrip()
    return text if colour else click.unstyle(text)


def _points(scored: Result | PartResult) -> str:
    score = "held" if scored["score"] is None else f"{scored['score']:g}"
    return f"{score} / {scored['max_score']:g}"


def _part(part: PartResult, graded: bool) -> list[str]:
    verdict = part["verdict"]
    untouched = (
        verdict == "missing"
        and not part.get("mend_first")
        and all(message_id(failure["message"]) == "not_written" for failure in part["failures"])
    )
    mark, hue = ("ok  ", "green") if verdict == "passed" else ("FAIL", "red")
    mark, hue = ("todo", "yellow") if untouched else (mark, hue)
    heading = f"{click.style(mark, fg=hue, bold=True)}  {inert(part['name'])}"
    heading += f" ({_WORDS[verdict]})" * (verdict not in ("passed", "wrong") and not untouched)
    lines = [heading + f"  {_points(part)}" * graded]
    lines += _labelled("Note", mend_advice(part)) if not untouched else []
    if verdict == "passed" or untouched:
        return lines
    for failure in part["failures"]:
        lines += _failure(failure)
    for test in part["tests"]:
        if test["hidden"] and test["verdict"] != "passed":
            kind = f"{test['kind']}, " if "kind" in test else ""
            lines += _labelled("Hidden", f"{test['title']} ({kind}{_WORDS[test['verdict']]})")
    return [*lines, *_mistake(part["mistake"]), ""]


def render_finding(part: PartResult, sources: Mapping[str, str]) -> str:
    """The line to look at, among its neighbours, and the clues. `sources` are by file name."""
    where, clues = part.get("where"), part.get("clues", [])
    if not clues:
        return ""
    place = f"{where['file']}, line {where['line']}" if where else ""
    lines = [
        f"{click.style('Look', fg='cyan', bold=True)}  {inert(part['name'])}  {place}".rstrip()
    ]
    code = re.split(r"\r\n?|\n", sources.get(where["file"], "")) if where else []
    for number, text in enumerate(code, 1):
        if where and abs(number - where["line"]) <= 2 and text.strip():
            row = f"{number:>4} | {inert(text[:200])}"
            is_it = number == where["line"]
            lines.append(f"    {click.style(f'> {row}', bold=True)}" if is_it else f"      {row}")
    return "\n".join([*lines, *(line for clue in clues for line in _labelled("Clue", clue)), ""])


def render_failure(failure: Failure, mistake: NamedMistake | None) -> str:
    return click.unstyle("\n".join(_failure(failure) + _mistake(mistake)))


def _mistake(mistake: NamedMistake | None) -> list[str]:
    lines = _labelled("Mistake", mistake["message"]) if mistake else []
    return [click.style(line, fg="yellow") for line in lines]


def _failure(failure: Failure) -> list[str]:
    printed = failure["printed"].splitlines()
    printed[_MAX_PRINTED_LINES:] = ["..."] * (len(printed) > _MAX_PRINTED_LINES)
    call = inert(wording(failure["call"])).splitlines()
    if len(call) == 1:
        shown = [f"{_INDENT}{'Call':<10}{call[0]}"]
    else:  # flush left, as Python wants it
        shown = [f"{_INDENT}Call", *(click.style(line, fg="cyan") for line in call)] * bool(call)
    return [
        *_labelled("Test", failure["test"]),
        *shown,
        *_labelled("Printed", "\n".join(printed)),
        *_labelled("Returned", failure["returned"]),
        *_labelled("Expected", failure["expected"]),
        *_labelled("Differs", failure["difference"]),
        *_labelled("Where", failure["traceback"]),
        *_labelled("Problem", failure["message"]),
    ]


def _labelled(label: str, text: Text, indent: str = _INDENT) -> list[str]:
    width = max(40, min(shutil.get_terminal_size().columns, 100) - len(indent) - 11)
    lines = []
    for line in inert(wording(text)).splitlines():
        hanging = re.match(r"(?: +(?:\w+: +)?)?", line)
        hang = " " * min(len(hanging[0]), width // 2) if hanging else ""
        lines += textwrap.wrap(line, width, subsequent_indent=hang, break_on_hyphens=False)
    return [f"{indent}{label * (index == 0):<10}{line}" for index, line in enumerate(lines)]
