"""A student's workspace: their files, their progress, and the hints that they have seen."""

import hashlib
import json
import sys
import time
from pathlib import Path
from typing import Any, Literal

from grader.core.course import WORKSPACE_STATE, Course, Exercise, Part
from grader.core.errors import GradeboxError
from grader.core.files import replace_file
from grader.core.python_versions import Version
from grader.core.results import Result

FORMAT = 1
Status = Literal["new", "started", "done"]


def exercise_at(course: Course, name: str) -> Exercise:
    """Takes a path too, since that is what a shell completes."""
    path, folder = Path(name).resolve(), course.root / "exercises"
    if path.exists() and folder in path.parents:
        name = path.relative_to(folder).parts[0]
    return course.exercise(name)


class Workspace:
    """Opening one gives every exercise a working file. A kit has none, so it overwrites none."""

    def __init__(self, course: Course) -> None:
        if not course.is_workspace:
            raise GradeboxError(
                "This is not a workspace. Go to your kit's folder, "
                "or make one with `gradebox start DIR`."
            )
        self.course, self.state = course, course.root / WORKSPACE_STATE
        kit = self._read("kit.json")
        self.kit_version: str = kit.get("version", "")
        self.graders_python: Version = tuple(kit.get("python", sys.version_info[:2]))
        self.progress = self._read("progress.json")
        for name in course.ids:
            working = course.root / "exercises" / name / f"{name}.py"
            if not working.exists():
                working.write_bytes(self.pristine(name))

    def _read(self, name: str) -> dict[str, Any]:
        try:
            stored: dict[str, Any] = json.loads((self.state / name).read_bytes())
            written_as = stored["format"]
        except (FileNotFoundError, ValueError, TypeError, KeyError):
            return {"format": FORMAT}  # checking again rebuilds all that matters
        if written_as != FORMAT:
            raise GradeboxError("This workspace was made by a newer gradebox. Upgrade gradebox.")
        return stored

    def save(self) -> None:
        replace_file(self.state / "progress.json", json.dumps(self.progress, indent=1).encode())

    def _entry(self, exercise: Exercise) -> dict[str, Any]:
        entry: dict[str, Any] = self.progress.setdefault("exercises", {}).setdefault(
            exercise.id, {}
        )
        return entry

    def pristine(self, exercise_id: str) -> bytes:
        return (self.state / "stubs" / f"{exercise_id}.txt").read_bytes()

    def is_stub(self, exercise: Exercise, path: Path | None = None) -> bool:
        return (path or exercise.stub).read_bytes().split() == self.pristine(exercise.id).split()

    def remember(self, exercise: Exercise, source: bytes, result: Result) -> None:
        passed = [part["name"] for part in result["parts"] if part["verdict"] == "passed"]
        self._entry(exercise).update(passed=passed, checked=hashlib.sha256(source).hexdigest())
        self.save()

    def passed(self, exercise: Exercise) -> list[str]:
        """The parts that passed at the last check."""
        passed = self._entry(exercise).get("passed", ())
        return [part.name for part in exercise.parts if part.name in passed]

    def changed_since_check(self, exercise: Exercise) -> bool:
        digest = hashlib.sha256(exercise.stub.read_bytes()).hexdigest()
        return self._entry(exercise).get("checked") != digest

    def status(self, exercise: Exercise) -> Status:
        if self.is_stub(exercise):
            return "new"
        done = len(self.passed(exercise)) == len(exercise.parts)
        return "done" if done and not self.changed_since_check(exercise) else "started"

    def started(self) -> list[Exercise]:
        return [each for each in self.course.exercises if not self.is_stub(each)]

    def current(self) -> Exercise | None:
        """The one whose folder this is, else the unfinished one edited last, else the next new."""
        for folder in (Path.cwd(), *Path.cwd().parents):
            if folder.parent == self.course.root / "exercises" and folder.name in self.course.ids:
                return self.course.exercise(folder.name)
        return self.next()

    def find(self, name: str | None) -> Exercise:
        """By its id or the path of its folder or file. With no name, the current one."""
        if not name:
            if current := self.current():
                return current
            raise GradeboxError("Every exercise is done, so name the one that you mean.")
        return exercise_at(self.course, name)

    def next(self) -> Exercise | None:
        statuses = {each: self.status(each) for each in self.course.exercises}
        if started := [each for each, status in statuses.items() if status == "started"]:
            return max(started, key=lambda each: each.stub.stat().st_mtime)
        return next((each for each, status in statuses.items() if status == "new"), None)

    def subject_of_hint(self, name: str | None, part: str | None) -> tuple[Exercise, str | None]:
        """A lone word may be a part of the current exercise, by name or by number."""
        if name and not part and name not in self.course.ids:
            current = self.current()
            if current and (name.isdigit() or name in [each.name for each in current.parts]):
                return current, name
        return self.find(name), part

    def reveal_hint(self, exercise: Exercise, name: str | None) -> tuple[Part, tuple[str, ...]]:
        """One more hint for the named part, or else for the first that does not pass."""
        parts = {part.name: part for part in exercise.parts}
        name = {str(number): each for number, each in enumerate(parts, 1)}.get(name or "", name)
        if name and name not in parts:
            raise GradeboxError(f"{exercise.id} has no part {name}. Choose: {', '.join(parts)}.")
        unsolved = [each for each in parts if each not in self.passed(exercise)]
        part = parts[name or (unsolved or list(parts))[0]]
        seen = self._entry(exercise).setdefault("hints", {})
        seen[part.name] = min(seen.get(part.name, 0) + 1, len(part.hints))
        self.save()
        return part, part.hints[: seen[part.name]]

    def reset(self, exercise: Exercise) -> Path | None:
        """Restores the stub, and returns where the work was put, if there was any."""
        if self.is_stub(exercise):
            return None
        work = exercise.stub.read_bytes()
        stamp = f"{time.strftime('%Y%m%d-%H%M%S')}-{hashlib.sha256(work).hexdigest()[:6]}"
        backup = self.state / "backups" / f"{exercise.id}-{stamp}.py"
        replace_file(backup, work)
        replace_file(exercise.stub, self.pristine(exercise.id))
        self._entry(exercise).pop("passed", None)
        self.save()
        return backup
