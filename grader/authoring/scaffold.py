"""`new`: a course or an exercise that works at once, for its author to change."""

import json
import keyword
import re
import sys
from pathlib import Path
from string import Template

from grader.authoring.kit import TEMPLATES
from grader.core.course import Course
from grader.core.errors import GradeboxError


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


def new_exercise(course: Course, name: str, unit: str | None) -> list[Path]:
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
    public, secret = course.root / "exercises" / name, course.root / "reference" / name
    if public.exists() or secret.exists():
        raise GradeboxError(f"There is an exercise called {name} already. Choose another id.")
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
