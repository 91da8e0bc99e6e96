"""A result in the form of Gradescope's results.json: a public and a hidden test for each part."""

from collections.abc import Sequence
from typing import Any

from grader.core.course import Exercise
from grader.core.feedback import render_result
from grader.core.results import PartResult, Result
from grader.core.text import inert
from grader.judge.scoring import PUBLIC_SHARE

_HELD = "This is not your grade: the fault is ours. Please tell the course staff."


def document(
    tests: list[dict[str, Any]], notes: Sequence[str], results: Sequence[Result]
) -> dict[str, Any]:
    held = any(result["score"] is None for result in results)
    # Gradescope's default format renders HTML, and much of this text is the student's own.
    return {
        "output": inert("\n".join([_HELD] * held + list(notes))),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "tests": tests,
        "extra_data": {
            "held": held,
            "confinement": {result["exercise"]: result["confinement"] for result in results},
            "suite_version": {result["exercise"]: result["suite_version"] for result in results},
        },
    }


def graded_tests(exercise: Exercise, result: Result) -> list[dict[str, Any]]:
    tests = []
    for part in result["parts"]:
        name, points = f"{exercise.id}: {part['name']}", part["max_score"]
        if part["score"] is None:
            tests += _pair(name, points, (0, _HELD), (0, _HELD))
            continue
        public = _public_view(part)
        earned = round(points * PUBLIC_SHARE, 4) if public["verdict"] == "passed" else 0
        hidden = part["score"] - earned, _render(result, part)
        tests += _pair(name, points, (earned, _render(result, public)), hidden)
    return tests


def absent_tests(exercise: Exercise) -> list[dict[str, Any]]:
    nothing = 0, "Not handed in."
    return [
        test
        for part in exercise.parts
        for test in _pair(f"{exercise.id}: {part.name}", part.points, nothing, nothing)
    ]


def _public_view(part: PartResult) -> PartResult:
    """What may be known before the grades are published."""
    view = part.copy()
    view["tests"] = [test for test in part["tests"] if not test["hidden"]]
    failed = [test["verdict"] for test in view["tests"] if test["verdict"] != "passed"]
    view["verdict"] = failed[0] if failed else "passed"
    return view


def _render(result: Result, part: PartResult) -> str:
    alone = result.copy()
    alone["parts"], alone["notes"] = [part], []
    return render_result(alone).partition("\n\n")[2]  # the heading is for a whole exercise


def _pair(
    name: str, points: float, public: tuple[float, str], hidden: tuple[float, str]
) -> list[dict[str, Any]]:
    share = round(points * PUBLIC_SHARE, 4)
    return [
        _test(f"{name} (public)", share, *public, "visible"),
        _test(f"{name} (hidden)", round(points - share, 4), *hidden, "after_published"),
    ]


def _test(name: str, points: float, score: float, output: str, visibility: str) -> dict[str, Any]:
    return {
        "name": name,
        "score": round(score, 4),
        "max_score": points,
        "status": "passed" if round(score, 4) >= points else "failed",
        "output": output,
        "output_format": "text",
        "visibility": visibility,
    }
