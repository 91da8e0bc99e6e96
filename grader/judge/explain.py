"""A failed case for its student: the call, what came back, and what was expected."""

import ast
import contextlib
import re
from collections.abc import Mapping, Sequence

import numpy as np

from grader.core.messages import Text, message, message_id
from grader.core.results import Failure
from grader.judge import call_sequence
from grader.judge.assertions import NOTHING, Mismatch, sentence
from grader.judge.calls import Call
from grader.judge.compare import DEFAULT
from grader.judge.fixtures import FailedCase, SolutionRaised
from grader.judge.formatting import brief
from grader.sandbox import wire
from grader.sandbox.channel import RunnerLost
from grader.sandbox.reasons import describe

_RELATIONS = {"<": "less_than", "<=": "at_most", ">": "more_than", ">=": "at_least"}
_SET_RELATIONS = _RELATIONS | {"<=": "subset_of", ">=": "superset_of"}


def explain(title: str, case: FailedCase, sources: Mapping[str, str]) -> Failure:
    error, call = case.error, case.call
    failure = Failure(
        test=title,
        message="",
        call=call_sequence.program(call) if call else "",
        returned="",
        expected="",
        difference="",
        traceback=_traceback(case.frames, sources),
        printed=call.printed if call else "",
    )
    if isinstance(error, RunnerLost):
        failure["message"] = error.text
    elif isinstance(error, SolutionRaised) and call and call.raised:
        failure["message"] = call.raised.message
    else:
        _explain_wrong_answer(failure, error, call)
    return failure


def _explain_wrong_answer(failure: Failure, error: BaseException, call: Call | None) -> None:
    answer = NOTHING
    if call and call.data:
        try:
            failure["returned"] = brief(answer := wire.decode(call.data))
        except (wire.WireError, RecursionError):
            failure["returned"] = message("answer_unreadable")
    if isinstance(error, Mismatch):
        _explain_mismatch(failure, error)
    elif isinstance(error, AssertionError) or not isinstance(error, Exception):
        failure["message"] = str(error)[:1000]
    else:
        failure["message"] = message("answer_form", error=describe(error))
    # A method or a function that works in place returns None, and something else was compared.
    is_about_it = not (call and call.action) or getattr(error, "actual", NOTHING) is None
    if call and answer is None and is_about_it and call.action in ("", "call", "method"):
        # None is some functions' real answer, and then the test's own words say more.
        has_words = isinstance(error, Mismatch) and error.source and error.message
        failure["message"] = [
            failure["message"] if has_words else "",
            message("returned_none", function=call.name),
            message("printed_not_returned") if call.printed else "",
        ]
        failure["difference"] = ""


def _explain_mismatch(failure: Failure, error: Mismatch) -> None:
    words = sentence(error.message[:1000]) if isinstance(error.message, str) else error.message
    if error.expected is NOTHING:
        failure["message"] = words or _from_the_source(error)
        return
    relations = _SET_RELATIONS if isinstance(error.expected, set | frozenset) else _RELATIONS
    found = brief(error.actual)
    expected: Text = brief(error.expected)
    if error.relation in relations:
        expected = message(relations[error.relation], value=expected)
    if error.tolerance.abs > 1e-3 or error.tolerance.rel > 100 * DEFAULT.rel:
        expected = message("roughly", value=expected)
    if found == failure["returned"]:
        failure.update({"message": words, "expected": expected, "difference": _difference(error)})
        return
    # The test measured the answer. Beside "Returned", that measure would pass for the right answer.
    rows = {"yours": found, "expected": expected, "differs": _difference(error)}
    lines = [message(label, value=text) for label, text in rows.items() if text]
    failure["message"] = [words or _from_the_source(error), *lines]


def _difference(error: Mismatch) -> Text:
    found = error.difference.text if error.difference else ""
    if message_id(found) in ("", "value_differs"):  # the two values are on show already
        return ""
    if isinstance(error.actual, np.ndarray):
        with contextlib.suppress(ValueError):  # ragged
            shape = np.shape(error.expected)
            if shape and shape != error.actual.shape:
                return message("shape_differs", actual=str(error.actual.shape), expected=str(shape))
    return found


def _from_the_source(error: Mismatch) -> Text:
    """For an assertion with no message."""
    if not error.source:
        return message("answer_wrong" if error.expected is NOTHING else "compares_views")
    with contextlib.suppress(SyntaxError):  # a comment among its lines
        match ast.parse(error.source).body[0]:
            case ast.Assert(test=ast.Compare(left=ast.Name())) if error.relation:
                return message("compares_a_part")
            case ast.Assert(test=ast.Compare(left=measure)) if error.relation:
                return message("compares", code=ast.unparse(measure).replace("solution.", ""))
            case ast.Assert(test=condition):
                return message("requires", code=ast.unparse(condition).replace("solution.", ""))
    return message("requires", code=error.source)


def _traceback(frames: Sequence[tuple[str, int, str]], sources: Mapping[str, str]) -> Text:
    shown: list[Text] = []
    for module, number, function in dict.fromkeys(frames):
        lines = re.split(r"\r\n?|\n", sources.get(module, ""))
        if module in sources and 1 <= number <= len(lines):
            code, file = lines[number - 1].strip()[:200], f"{module}.py"
            shown.append(message("frame", file=file, line=number, function=function, code=code))
    return shown
