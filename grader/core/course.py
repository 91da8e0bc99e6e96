"""A course and its exercises, found by looking in `exercises/` and `reference/`."""

from __future__ import annotations

import difflib
import hashlib
import math
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from grader import __version__
from grader.core.errors import GradeboxError
from grader.core.manifest import read_manifest

WORKSPACE_STATE = ".gradebox"
_COURSE_IMPORT = re.compile(
    rb"^\s*(?:from|import) ((?:exercises|reference)[\w.]*)(?: import (\([^)]*|.*))?", re.MULTILINE
)


@dataclass(frozen=True)
class Part:
    name: str
    points: float
    hints: tuple[str, ...] = ()


@dataclass(frozen=True)
class Limits:
    call_seconds: float = 1.0
    part_seconds: float = 15.0
    memory_mb: int = 512


@dataclass(frozen=True)
class Exercise:
    root: Path
    id: str
    title: str
    unit: str
    parts: tuple[Part, ...]
    order: int = 0
    teaches: str = ""
    minutes: int = 0
    packages: tuple[str, ...] = ()
    limits: Limits = Limits()

    @property
    def points(self) -> float:
        return sum(part.points for part in self.parts)

    @property
    def public(self) -> Path:
        return self.root / "exercises" / self.id

    @property
    def secret(self) -> Path:
        return self.root / "reference" / self.id

    @property
    def stub(self) -> Path:
        return self.public / f"{self.id}.py"

    @property
    def handout(self) -> Path:
        return self.public / "README.md"

    @property
    def solution(self) -> Path:
        return self.secret / "solution.py"

    @property
    def data(self) -> Path:
        return self.public / "data"

    @property
    def importable(self) -> list[str]:
        """What a solution may import besides the standard library."""
        return ["numpy", *(name.partition(".")[0] for name in self.packages)]

    def public_files(self) -> list[Path]:
        """All that a student gets: the exercise's own files and the shared code they import."""
        own = ["exercise.toml", "README.md", self.stub.name, "test_public.py", "picture.py"]
        pictures = [*self.public.glob("*.png"), *self.public.glob("*.svg")]
        files = [self.public / name for name in own] + pictures + list(self.data.rglob("*"))
        return self._with_imports(files)

    def grading_files(self) -> list[Path]:
        """Every file that a result depends on."""
        own = [self.public / "exercise.toml", self.public / "test_public.py"]
        secret = [path for path in self.secret.rglob("*") if "__pycache__" not in path.parts]
        return self._with_imports([*own, *self.data.rglob("*"), *secret])

    @cached_property
    def version(self) -> str:
        """Changes when a result could: not for a reworded handout, stub or hint."""
        scoring = [(part.name, part.points) for part in self.parts]
        digest = hashlib.sha256(repr((__version__, scoring, self.packages, self.limits)).encode())
        for path in self.grading_files():
            if path.name != "exercise.toml":
                digest.update(path.relative_to(self.root).as_posix().encode())
                digest.update(hashlib.sha256(path.read_bytes()).digest())
        return digest.hexdigest()[:16]

    def _with_imports(self, files: list[Path]) -> list[Path]:
        found: set[Path] = set()
        while files:
            path = files.pop()
            if path in found or not path.is_file():
                continue
            found.add(path)
            if path.suffix == ".py":
                for module, names in _COURSE_IMPORT.findall(path.read_bytes()):
                    base = self.root.joinpath(*module.decode().split("."))
                    files.append(base.with_suffix(".py"))
                    files += [base / f"{name.decode()}.py" for name in re.findall(rb"\w+", names)]
        return sorted(found)


class Course:
    """An instructor's course, or a student's workspace, which has no `reference/`."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.is_workspace = (self.root / WORKSPACE_STATE).is_dir()
        manifest = self.root / "exercises" / "course.toml"
        if not manifest.is_file():
            raise GradeboxError(
                f"{root} is not a course: it has no exercises/course.toml. "
                "Check --course, or make one with `gradebox new course DIR`."
            )
        # Packaging has validated a workspace's manifests, so a kit needs no jsonschema.
        fields = read_manifest(manifest, "course", validate=not self.is_workspace)
        self.title: str = fields["title"]
        self.units: list[str] = fields["units"]
        self._loaded: dict[str, Exercise] = {}

    @classmethod
    def find(cls, folder: Path | None = None) -> Course:
        """The course in `folder`, else the one around the working directory, else our own."""
        if folder:
            return cls(folder)
        for parent in (Path.cwd(), *Path.cwd().parents):
            if (parent / "exercises" / "course.toml").is_file():
                return cls(parent)
        return cls.bundled()

    @classmethod
    def bundled(cls) -> Course:
        package = Path(__file__).parents[1]
        return cls(package / "bundled" if (package / "bundled").is_dir() else package.parent)

    @cached_property
    def ids(self) -> list[str]:
        """The exercises' ids, in alphabetical order. Reads no manifest."""
        return sorted(path.parent.name for path in self.root.glob("exercises/*/exercise.toml"))

    @cached_property
    def exercises(self) -> list[Exercise]:
        """Every exercise, in teaching order."""
        found = map(self.exercise, self.ids)
        return sorted(found, key=lambda each: (self.units.index(each.unit), each.order))

    def select(self, ids: tuple[str, ...] | list[str]) -> list[Exercise]:
        """The named exercises, or all of them if none is named."""
        return list(dict.fromkeys(map(self.exercise, ids))) or self.exercises

    def exercise(self, name: str) -> Exercise:
        wanted = name.strip().lower().removesuffix(".py").replace("-", "_")
        if wanted not in self.ids:
            close = difflib.get_close_matches(wanted, self.ids, n=1)
            advice = f"Did you mean {close[0]}?" if close else "`gradebox list` shows them all."
            raise GradeboxError(f"There is no exercise called {name}. {advice}")
        if wanted not in self._loaded:
            self._loaded[wanted] = self._load(wanted)
        return self._loaded[wanted]

    def _load(self, exercise_id: str) -> Exercise:
        path = self.root / "exercises" / exercise_id / "exercise.toml"
        fields = read_manifest(path, "exercise", validate=not self.is_workspace)
        if fields["unit"] not in self.units:
            raise GradeboxError(
                f"{path}: unit: {fields['unit']!r} is not one of course.toml's units: "
                f"{', '.join(self.units)}."
            )
        parts = tuple(
            Part(part["name"], part["points"], tuple(part.get("hints", ())))
            for part in fields.pop("parts")
        )
        if len({part.name for part in parts}) < len(parts):
            raise GradeboxError(f"{path}: parts: two parts have the same name. Rename one.")
        if math.isnan(sum(p.points for p in parts) + sum(fields.get("limits", {}).values())):
            raise GradeboxError(f"{path}: points and limits must be numbers, not nan.")
        del fields["format"]
        fields["packages"] = tuple(fields.get("packages", ()))
        fields["limits"] = Limits(**fields.get("limits", {}))
        return Exercise(self.root, exercise_id, parts=parts, **fields)
