"""`new`: a course or an exercise that works at once, for its author to change."""

import json
import keyword
import re
import shutil
import sys
from pathlib import Path
from string import Template
from typing import Any

from grader.authoring.adapting import copy_bundled
from grader.authoring.kit import TEMPLATES
from grader.core.course import Course
from grader.core.errors import GradeboxError
from grader.judge.workers import WorkerFailed, run_all


def new_course(folder: Path) -> list[Path]:
    manifest = folder / "exercises" / "course.toml"
    if manifest.exists():
        raise GradeboxError(
            f"{folder} is a course already. Add to it with `gradebox new exercise`."
        )
    title = json.dumps(folder.resolve().name, ensure_ascii=False)
    manifest.parent.mkdir(parents=True, exist_ok=True)
    manifest.write_text(f'format = 1\ntitle = {title}\nunits = ["Basics"]\n', "utf-8")
    return [manifest, *new_exercise(Course(folder), "averages", None)]


def _require_room(course: Course, name: str, unit: str | None) -> None:
    if course.is_workspace or _unasked(course):
        raise GradeboxError("Go to your course's folder, or make one: `gradebox new course DIR`.")
    taken = (
        name in sys.stdlib_module_names or name in ("shared", "numpy") or keyword.iskeyword(name)
    )
    if taken or not re.fullmatch(r"[a-z][a-z0-9_]*", name):
        raise GradeboxError(
            f"{name!r} cannot be an exercise's id. It becomes a module's name, so use lower-case "
            "letters, digits and _, and no name that Python already has."
        )
    if unit and unit not in course.units:
        raise GradeboxError(f"Add {unit!r} to the units in exercises/course.toml first.")
    if any(folder.exists() for folder in _folders(course, name)):
        raise GradeboxError(f"There is an exercise called {name} already. Choose another id.")


def _folders(course: Course, name: str) -> tuple[Path, Path]:
    return course.root / "exercises" / name, course.root / "reference" / name


def from_bundled(course: Course, name: str, unit: str | None, original: str) -> list[Path]:
    _require_room(course, name, unit)
    return copy_bundled(course, name, unit, Course.bundled().exercise(original))


def from_tests(
    course: Course, name: str, unit: str | None, tests: Path, solution: Path, stub: Path | None
) -> tuple[list[Path], list[str]]:
    """Also says which tests were left out, and why. If it fails, nothing is left behind."""
    _require_room(course, name, unit)
    files = tests.resolve(), solution.resolve(), stub and stub.resolve()
    task = _convert, (course.root, name, unit or course.units[-1], files)
    try:
        [(_, notes)] = run_all([(name, task)], 1)
        if isinstance(notes, WorkerFailed):
            raise GradeboxError(f"{tests} could not be converted.\n{notes}")
    except BaseException:
        for folder in _folders(course, name):
            shutil.rmtree(folder, ignore_errors=True)
        raise
    made = (path for folder in _folders(course, name) for path in folder.rglob("*"))
    return sorted(filter(Path.is_file, made)), notes


def _convert(root: Path, name: str, unit: str, files: Any) -> list[str]:
    from grader.authoring.conversion import Sources, convert

    return convert(root, name, unit, Sources(*files))


def new_exercise(course: Course, name: str, unit: str | None) -> list[Path]:
    _require_room(course, name, unit)
    public, secret = _folders(course, name)
    paths = {file: public / file for file in ("exercise.toml", "README.md", "test_public.py")}
    paths["stub.py"] = public / f"{name}.py"
    paths |= {file: secret / file for file in ("solution.py", "test_hidden.py", "mistakes.py")}
    values = {
        "id": name,
        "title": name.replace("_", " ").capitalize(),
        "unit": json.dumps(unit or course.units[-1], ensure_ascii=False),
    }
    for file, path in paths.items():
        template = Template((TEMPLATES / "exercise" / f"{file}.txt").read_text("utf-8"))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(template.substitute(values), "utf-8")
    return list(paths.values())


def _unasked(course: Course) -> bool:
    """The bundled course is only a default: it is not written to from elsewhere."""
    return course.root == Course.bundled().root and not Path.cwd().is_relative_to(course.root)
