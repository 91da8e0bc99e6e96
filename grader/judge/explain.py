"""A fault in words: the call, what came back, what was expected and where they differ."""

import re
from collections.abc import Mapping

from grader.judge.assertions import NOTHING, Mismatch
from grader.judge.calls import Call
from grader.judge.compare import DEFAULT
from grader.judge.display import Paste, brief
from grader.judge.results import Failure
from grader.judge.trial import Fault, SolutionRaised
from grader.sandbox import wire
from grader.sandbox.channel import RunnerLost
from grader.sandbox.script import describe

_RELATIONS = {"==": "", "<": "less than ", "<=": "at most ", ">": "more than ", ">=": "at least "}


def explain(title: str, fault: Fault, sources: Mapping[str, str]) -> Failure:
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
        failure["message"] = error.message[:1000]
        direct = call is not None and error.actual is call.value
        if error.expected is not NOTHING:
            expected = _RELATIONS[error.relation] + brief(error.expected)
            if error.tolerance.abs > 1e-3 or error.tolerance.rel > 100 * DEFAULT.rel:
                expected += ", roughly"
            if direct:
                failure["expected"] = expected
            else:
                failure["expected"] = f"{expected}, where your answer gives {brief(error.actual)}"
            if error.difference and (
                error.difference.path or "should be" not in str(error.difference)
            ):
                failure["difference"] = str(error.difference)
        if not (direct or error.message):
            failure["message"] = (
                f"This check fails: {error.source}" if error.source else "The answer is not right."
            )
    elif isinstance(error, AssertionError) or not isinstance(error, Exception):
        failure["message"] = str(error)[:1000]
    else:
        failure["message"] = (
            f"The answer does not have the form that the docstring describes ({describe(error)})."
        )
    if call and failure["returned"] == "None":
        advice = f"{call.name} returned None. Unless you meant that, a `return` is missing."
        failure["message"] = advice + " Printing is not returning." * bool(call.printed)
        failure["difference"] = ""


def _traceback(call: Call, sources: Mapping[str, str]) -> str:
    assert call.raised
    shown = []
    for module, number, function in dict.fromkeys(call.raised.frames):
        lines = re.split(r"\r\n?|\n", sources.get(module, ""))
        if 1 <= number <= len(lines):
            shown += [f"{module}.py, line {number}, in {function}"]
            shown += [f"    {lines[number - 1].strip()[:200]}"]
    return "\n".join(shown)
