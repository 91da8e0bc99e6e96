"""Makes `exercises.*` and `reference.*` importable from one course at a time."""

import ast
import builtins
import contextlib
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
from grader.core.manifest import read_manifest
from grader.core.text import decode_source
from grader.judge import assertions, console, watched_arguments
from grader.judge.effects import watch_arguments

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
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [f"{f.filename}, line {f.lineno}" for f in frames if f.filename.startswith(str(root))]
        where = own[-1] if own else name
        advice = "Mend the course."
        if isinstance(error, EOFError):
            advice = "If the solution is a script, put `script = true` into exercise.toml."
        raise GradeboxError(f"{where}: {type(error).__name__}: {error}. {advice}") from None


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
        _execute_reference(path, module)
        return
    vars(module).update(
        {assertions.HOOK: assertions.check, watched_arguments.HOOK: watch_arguments}
    )
    exec(_compiled(path, path.read_bytes()), vars(module))


def _execute_reference(path: Path, module: ModuleType) -> None:
    """As in a runner, it reads no input, and finds the exercise's files by their names."""
    public, source = Path(str(module.__file__)).parent, path.read_bytes()
    settings = _settings(public / "exercise.toml")
    vars(module).update(__source__=decode_source(source), __builtins__=vars(builtins))
    given = {name[:-3]: public / name for name in settings.get("files", ()) if name.endswith(".py")}
    if given:
        vars(module)["__builtins__"] = _importing(given)
    if not settings.get("script"):
        folder = contextlib.chdir(public) if settings.get("files") else contextlib.nullcontext()
        with console.redirected(), folder:
            exec(_compiled(path, source), vars(module))


def _settings(manifest: Path) -> dict[str, Any]:
    return read_manifest(manifest, "exercise", validate=False) if manifest.is_file() else {}


def _importing(given: dict[str, Path]) -> dict[str, Any]:
    """Built-ins in which `import` also finds these files."""
    loaded: dict[str, ModuleType] = {}

    def find(name: str, *rest: Any) -> ModuleType:
        if name not in given:
            return builtins.__import__(name, *rest)
        if name not in loaded:
            loaded[name] = ModuleType("reference")
            vars(loaded[name]).update(__file__=str(given[name]), __builtins__=built_ins)
            exec(decode_source(given[name].read_bytes()), vars(loaded[name]))
        return loaded[name]

    built_ins = vars(builtins) | {"__import__": find}
    return built_ins


@lru_cache(maxsize=16)
def _compiled(path: Path, source: bytes) -> CodeType:
    text = decode_source(source)
    tree = ast.parse(text, path)
    if path.name != "solution.py":
        watched_arguments.mark_functions(tree)
        assertions.rewrite_asserts(tree.body, text.split("\n"))
    return compile(tree, path, "exec", dont_inherit=True, optimize=0)
