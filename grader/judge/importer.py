"""Makes `exercises.*` and `reference.*` importable from one course at a time."""

import ast
import importlib
import sys
import traceback
from functools import lru_cache
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from grader.core.course import Exercise
from grader.core.errors import GradeboxError
from grader.core.text import decode_source
from grader.judge import assertions

_ROOTS = ("exercises", "reference")


class _CourseImporter:
    def __init__(self) -> None:
        self.root: Path | None = None

    def find_spec(self, name: str, _path: Any = None, _target: Any = None) -> ModuleSpec | None:
        if self.root is None or name.partition(".")[0] not in _ROOTS:
            return None
        base = self.root.joinpath(*name.split("."))
        if base.with_suffix(".py").is_file():
            return ModuleSpec(name, self, origin=str(base.with_suffix(".py")))  # type: ignore[arg-type]
        if base.is_dir():
            return ModuleSpec(name, None, is_package=True)
        raise ModuleNotFoundError(f"The course has no module {name}", name=name)

    def create_module(self, _spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ and module.__spec__.origin
        _execute(Path(module.__spec__.origin), module)


_importer = _CourseImporter()


def forget_modules() -> None:
    """The next import reads the files again. Suites that are already loaded keep their code."""
    for loaded in [each for each in sys.modules if each.partition(".")[0] in _ROOTS]:
        del sys.modules[loaded]


def course_module(root: Path, name: str) -> ModuleType:
    if _importer.root != root:
        _importer.root = root
        forget_modules()
    if _importer not in sys.meta_path:
        sys.meta_path.insert(0, _importer)
    try:
        return importlib.import_module(name)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [f"{f.filename}, line {f.lineno}" for f in frames if f.filename.startswith(str(root))]
        where = own[-1] if own else name
        raise GradeboxError(f"{where}: {type(error).__name__}: {error}. Mend the course.") from None


def fresh_reference(exercise: Exercise) -> ModuleType:
    """A copy of the reference, in which a mistake may replace a function."""
    module = ModuleType(course_module(exercise.root, f"reference.{exercise.id}.solution").__name__)
    _execute(exercise.solution, module)
    return module


def _execute(path: Path, module: ModuleType) -> None:
    module.__file__ = str(path)
    if path.name == "solution.py":
        # The reference finds `data/` as a student's file does: beside the stub.
        name = path.parent.name
        module.__file__ = str(path.parents[2] / "exercises" / name / f"{name}.py")
    vars(module)[assertions.HOOK] = assertions.check
    exec(_compiled(path, path.read_bytes()), vars(module))


@lru_cache(maxsize=16)
def _compiled(path: Path, source: bytes) -> CodeType:
    text = decode_source(source)
    tree = ast.parse(text, path)
    if path.name != "solution.py":
        assertions.rewrite_asserts(tree.body, text.split("\n"))
    return compile(tree, path, "exec", dont_inherit=True, optimize=0)
