"""`gradebox nbgrader autograde` against `nbgrader autograde`, on a small NumPy assignment.

`python -m benchmarks.nbgrader_course` times whole commands. nbgrader grades two samples of the
class, which give its start-up and its time for each notebook; `--whole` gives it everyone.
"""

import argparse
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import Any

import nbformat

STUDENTS = 200
SAMPLES = (4, 20)  # multiples of the four kinds of student

# name: (arguments, a right body, a wrong one, three tests)
QUESTIONS = {
    "normalise": (
        "x",
        "return x / x.sum()",
        "return x / x.max()",
        [
            "assert np.allclose(normalise(np.array([1.0, 3.0])), [0.25, 0.75])",
            "assert np.isclose(normalise(np.arange(1.0, 50)).sum(), 1)",
            "assert normalise(np.ones(7)).shape == (7,)",
        ],
    ),
    "softmax": (
        "x",
        "e = np.exp(x - x.max())\n    return e / e.sum()",
        "return np.exp(x)",
        [
            "assert np.allclose(softmax(np.zeros(4)), 0.25)",
            "assert np.isclose(softmax(np.linspace(-3, 3, 20)).sum(), 1)",
            "assert softmax(np.array([1.0, 5.0, 2.0])).argmax() == 1",
        ],
    ),
    "distances": (
        "X",
        "return np.linalg.norm(X[:, None] - X, axis=2)",
        "return ((X[:, None] - X) ** 2).sum(axis=2)",
        [
            "assert np.isclose(distances(np.array([[0.0, 0], [3, 4]]))[0, 1], 5)",
            "assert np.allclose(np.diag(distances(np.eye(30))), 0)",
            "assert np.isclose(distances(np.eye(30)).max(), 2**0.5)",
        ],
    ),
    "fit": (
        "X, y",
        "return np.linalg.solve(X.T @ X, X.T @ y)",
        "return X.T @ y",
        [
            "assert np.allclose(fit(2 * np.eye(2), np.array([2.0, 4])), [1, 2])",
            "X = np.vander(np.arange(9.0), 3)\nassert np.allclose(fit(X, X.sum(1)), 1)",
            "assert fit(np.eye(5), np.ones(5)).shape == (5,)",
        ],
    ),
}


def _cell(source: str, name: str, **marks: Any) -> Any:
    plain = {"schema_version": 3, "grade": False, "solution": False, "locked": False}
    return nbformat.v4.new_code_cell(
        source, metadata={"nbgrader": plain | {"grade_id": name} | marks}
    )


def _notebook(wrong: int) -> str:
    """The first `wrong` answers are wrong."""
    cells = [_cell("import numpy as np", "imports", locked=True)]
    for index, (name, (arguments, right, mistake, tests)) in enumerate(QUESTIONS.items()):
        body = mistake if index < wrong else right
        cells.append(nbformat.v4.new_markdown_cell(f"## Question {index + 1}\n\nWrite `{name}`."))
        cells.append(_cell(f"def {name}({arguments}):\n    {body}", name, solution=True))
        for number, test in enumerate(tests):
            cells.append(_cell(test, f"{name}-{number}", grade=True, locked=True, points=1))
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return str(
        nbformat.writes(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}))
    )


def _run(course: Path, *command: str) -> float:
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    start = time.perf_counter()
    subprocess.run(
        command, cwd=course, env=os.environ | {"PATH": path}, check=True, capture_output=True
    )
    return time.perf_counter() - start


def make_course(template: Path, course: Path, students: int) -> Path:
    """Half of the class is right throughout, and the rest have one or two wrong answers."""
    if not template.exists():
        (template / "source" / "ps1").mkdir(parents=True)
        (template / "source" / "ps1" / "ps1.ipynb").write_text(_notebook(0))
        _run(template, "nbgrader", "generate_assignment", "ps1")
    shutil.copytree(template, course)
    kinds = [_notebook(wrong) for wrong in (0, 1, 0, 2)]
    for student in range(students):
        folder = course / "submitted" / f"s{student:03}" / "ps1"
        folder.mkdir(parents=True)
        (folder / "ps1.ipynb").write_text(kinds[student % len(kinds)])
    return course


def _scores(course: Path) -> set[tuple[str, str, float]]:
    query = """
        SELECT student_id, base_cell.name, auto_score FROM grade
        JOIN base_cell ON base_cell.id = cell_id
        JOIN submitted_notebook ON submitted_notebook.id = grade.notebook_id
        JOIN submitted_assignment ON submitted_assignment.id = submitted_notebook.assignment_id
    """
    with closing(sqlite3.connect(course / "gradebook.db")) as gradebook:
        return set(gradebook.execute(query))


def time_commands(students: int = STUDENTS, *, whole: bool = False) -> dict[str, float]:
    """Seconds for the whole class. Fails unless both commands give every cell the same score."""
    with tempfile.TemporaryDirectory() as scratch:
        template, taken = Path(scratch, "template"), []
        for count in (students,) if whole or students <= SAMPLES[1] else SAMPLES:
            peer = make_course(template, Path(scratch, f"peer{count}"), count)
            taken.append(_run(peer, "nbgrader", "autograde", "ps1"))
        each = (taken[-1] - taken[0]) / (SAMPLES[1] - SAMPLES[0])
        seconds = {"nbgrader": taken[-1] + each * (students - count)}
        for jobs, name in [("1", "one_worker"), ("2", "two_workers")]:
            ours = make_course(template, Path(scratch, name), students)
            seconds[name] = _run(ours, "gradebox", "nbgrader", "autograde", "ps1", "--jobs", jobs)
            if not _scores(peer) <= _scores(ours) or len(_scores(ours)) != 12 * students:
                raise RuntimeError("gradebox and nbgrader gave different scores.")
    return seconds


def _ratios(seconds: dict[str, float]) -> dict[str, float]:
    names = ("one_worker", "two_workers")
    return {f"nbgrader_{name}": seconds["nbgrader"] / seconds[name] for name in names}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--whole", action="store_true", help="give nbgrader the whole class too")
    parser.add_argument("--students", type=int, default=STUDENTS, help="the size of the class")
    options = parser.parse_args()
    if options.students < 1:
        parser.error("--students must be at least 1")
    seconds = time_commands(options.students, whole=options.whole)
    for name, taken in seconds.items():
        print(f"{name:<22}{taken:7.1f} s for {options.students} notebooks")
    for name, ratio in _ratios(seconds).items():
        print(f"{name:<22}{ratio:7.1f} times faster")


if __name__ == "__main__":
    main()
