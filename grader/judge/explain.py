"""A fault in words: the call, what came back, what was expected and where they differ."""

import ast
import contextlib
import re
from collections.abc import Mapping

import numpy as np

from grader.core.results import Failure
from grader.judge.assertions import NOTHING, Mismatch
from grader.judge.calls import Call
from grader.judge.compare import DEFAULT
from grader.judge.fixtures import FailedCase, SolutionRaised
from grader.judge.formatting import Paste, brief
from grader.sandbox import wire
from grader.sandbox.channel import RunnerLost
from grader.sandbox.loader import describe

_RELATIONS = {"==": "", "<": "less than ", "<=": "at most ", ">": "more than ", ">=": "at least "}
_SET_RELATIONS = _RELATIONS | {"<=": "nothing outside ", ">=": "all of "}


def explain(title: str, fault: FailedCase, sources: Mapping[str, str]) -> Failure:
    failure = Failure(
        test=title,
        message="",
        call="",
        returned="",
        expected="",
        difference="",
        traceback="",
        printed="",
    )
    error, call = fault.error, fault.call
    if call:
        failure["call"] = Paste().program(call.name, *call.request.unpack())
        failure["printed"] = call.printed
    if isinstance(error, RunnerLost):
        failure["message"] = error.message
    elif isinstance(error, SolutionRaised) and call and call.raised:
        failure["message"] = call.raised.message
        failure["traceback"] = _traceback(call, sources)
    else:
        _explain_wrong_answer(failure, error, call)
    return failure


def _explain_wrong_answer(failure: Failure, error: BaseException, call: Call | None) -> None:
    if call and call.data:
        try:
            failure["returned"] = brief(wire.decode(call.data))
        except (wire.WireError, RecursionError):
            failure["returned"] = "(unreadable)"
    if isinstance(error, Mismatch):
        _explain_mismatch(failure, error)
    elif isinstance(error, AssertionError) or not isinstance(error, Exception):
        failure["message"] = str(error)[:1000]
    else:
        failure["message"] = (
            f"The answer does not have the form that the docstring describes ({describe(error)})."
        )
    if call and failure["returned"] == "None":
        advice = f"{call.name} returned None. Unless you meant that, a `return` is missing."
        advice += " Printing is not returning." * bool(call.printed)
        # None is some functions' real answer, and then the test's own words say more.
        worded = isinstance(error, Mismatch) and error.source and error.message
        failure["message"] = f"{failure['message']}\n{advice}" if worded else advice
        failure["difference"] = ""


def _explain_mismatch(failure: Failure, error: Mismatch) -> None:
    failure["message"] = message = _sentence(error.message[:1000])
    if error.expected is NOTHING:
        failure["message"] = message or _unworded(error)
        return
    relations = _SET_RELATIONS if isinstance(error.expected, set | frozenset) else _RELATIONS
    found, expected = brief(error.actual), relations[error.relation] + brief(error.expected)
    if error.tolerance.abs > 1e-3 or error.tolerance.rel > 100 * DEFAULT.rel:
        expected += ", roughly"
    if found == failure["returned"]:
        failure["expected"], failure["difference"] = expected, _difference(error)
        return
    # The test measured the answer. Beside "Returned", that measure would pass for the right answer.
    rows = {"yours:": found, "expected:": expected, "differs:": _difference(error)}
    lines = [f"  {label:<10}{text}" for label, text in rows.items() if text]
    failure["message"] = "\n".join([message or _unworded(error), *lines])


def _difference(error: Mismatch) -> str:
    found = error.difference
    if not found or not (found.path or "should be" not in str(found)):
        return ""
    if isinstance(error.actual, np.ndarray):
        with contextlib.suppress(ValueError):  # ragged
            shape = np.shape(error.expected)
            if shape and shape != error.actual.shape:
                return f"the shape is {error.actual.shape}, not {shape}"
    return str(found)


def _sentence(text: str) -> str:
    """Authors write phrases as often as sentences. A first word that may be code keeps its case."""
    if not text or text.endswith((".", "?", "!")):
        return text
    opening = re.sub(r"^(?:the|an?|your|each|every|one|what|give)(?= )", _capital, text)
    return opening + "."


def _capital(word: re.Match[str]) -> str:
    return word[0].capitalize()


def _unworded(error: Mismatch) -> str:
    """For an assertion with no message."""
    if not error.source:
        if error.expected is NOTHING:
            return "The answer is not right."
        return "The test first puts both answers into the form that it compares."
    try:
        statement = ast.parse(error.source).body[0]
    except SyntaxError:  # a comment among its lines
        return f"The test requires this: {error.source}"
    match statement:
        case ast.Assert(test=ast.Compare(left=ast.Name())) if error.relation:
            return "The test compares this, taken from your answer."
        case ast.Assert(test=ast.Compare(left=measure)) if error.relation:
            return f"The test compares `{ast.unparse(measure).replace('solution.', '')}`."
        case ast.Assert(test=condition):
            return f"The test requires `{ast.unparse(condition).replace('solution.', '')}`."
    return f"The test requires this: {error.source}"


def _traceback(call: Call, sources: Mapping[str, str]) -> str:
    assert call.raised
    shown = []
    for module, number, function in dict.fromkeys(call.raised.frames):
        lines = re.split(r"\r\n?|\n", sources.get(module, ""))
        if 1 <= number <= len(lines):
            shown += [f"{module}.py, line {number}, in {function}"]
            shown += [f"    {lines[number - 1].strip()[:200]}"]
    return "\n".join(shown)
