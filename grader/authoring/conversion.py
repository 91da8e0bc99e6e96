"""`new exercise --tests`: an exercise from an instructor's own test file and solution."""

import json
import math
import re
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from grader.authoring import existing_files, trials
from grader.authoring.stubs import derive_stub
from grader.authoring.trials import Trial
from grader.core.course import Course, Exercise, Limits
from grader.core.errors import GradeboxError
from grader.core.inspection import parse

HALF_POINTS = 20
HEADROOM = 30  # times the solution's own time
_TRIAL_LIMITS = Limits(call_seconds=30, part_seconds=120, memory_mb=2048)

Groups = dict[str, list[list[Trial]]]  # by part: the tests, each of one or more existing ones


class Sources(NamedTuple):
    tests: Path
    solution: Path
    stub: Path | None


def convert(root: Path, name: str, unit: str, sources: Sources) -> list[str]:
    """Writes the exercise, and says which tests it left out. Run it in a worker."""
    writer = _Writer(root, name, unit, sources)
    exercise = writer.write({"all": []}, _TRIAL_LIMITS)
    listed = trials.list_tests(exercise, sources.tests.name, writer.module, writer.exports)
    left_out = {each.name: "it is skipped" for each in listed if each.is_skipped}
    for each in listed:
        if target := existing_files.patched_by(each.name, writer.trees, writer.module):
            reason = f"it patches {target}, and a patch cannot reach code in the sandbox"
            left_out.setdefault(each.name, reason)
    tried = [Trial(each.name, each.title) for each in listed if each.name not in left_out]
    if tried:
        exercise = writer.write({"all": [[each] for each in tried]}, _TRIAL_LIMITS)
        trials.run(exercise, tried)
    if failed := [each for each in tried if each.fault]:
        trials.require_passing_at_home(exercise, sources.tests.name, writer.module, failed)
    left_out |= {each.name: f"it cannot cross the sandbox: {each.fault}" for each in failed}
    notes = [f"{test} is left out: {why.rstrip('.')}." for test, why in left_out.items()]
    if not (working := [each for each in tried if not each.fault]):
        raise GradeboxError("\n".join([f"{sources.tests} has no test that can be used.", *notes]))
    if all(each.stub_passes for each in working):
        raise GradeboxError(
            "\n".join([*notes, "The stub passes every test. Give one with no answers in it."])
        )
    groups = _groups(working, existing_files.top_level_names(parse(sources.solution)))
    trials.confirm(writer.write(groups, _limits(working), notes))
    return notes


def _limits(tests: list[Trial]) -> Limits:
    usual = Limits()
    longest = math.floor(HEADROOM * max(each.longest_call for each in tests))
    total = math.floor(HEADROOM * sum(each.seconds for each in tests))
    return Limits(
        min(600, max(usual.call_seconds, longest)), min(3600, max(usual.part_seconds, total))
    )


def _groups(tests: list[Trial], defined: list[str]) -> Groups:
    """A test grades the last function or class of the solution that it calls.

    One that the stub passes would earn points for nothing, so it joins one that the stub fails.
    """
    subjects = {t.name: next((n for n in reversed(defined) if n in t.called), "") for t in tests}
    earning = {subjects[each.name] for each in tests if not each.stub_passes}
    parts = [name for name in defined if name in earning] or ["tests"]
    groups: Groups = {name: [] for name in parts}
    for test in sorted(tests, key=lambda each: each.stub_passes):
        own = groups.get(subjects[test.name], groups[parts[0]])
        if test.stub_passes:
            min(own, key=len).append(test)
        else:
            own.append([test])
    return groups


def _points(groups: Groups) -> dict[str, float]:
    """Ten in all, in halves, by the number of tests."""
    halves = dict.fromkeys(groups, 1)
    for _ in range(HALF_POINTS - len(groups)):
        halves[max(groups, key=lambda name: len(groups[name]) / halves[name])] += 1
    return {name: count / 2 for name, count in halves.items()}


class _Writer:
    def __init__(self, root: Path, name: str, unit: str, sources: Sources) -> None:
        self._root, self._name, self._unit, self._sources = root, name, unit, sources
        self._public, self._secret = root / "exercises" / name, root / "reference" / name
        tests, solution, stub = sources
        hints = [path.stem for path in (stub, solution) if path]
        self.module = existing_files.student_module(tests, solution, [*hints, name])
        own = [self.module, *hints, tests.stem]
        given = existing_files.helpers_of([solution, *filter(None, [stub])], own, tests.parent)
        suite = [tests, *filter(Path.is_file, [tests.with_name("conftest.py")])]
        suite += existing_files.helpers_of(
            suite, [*own, *(path.stem for path in given)], tests.parent
        )
        self.trees = [parse(path) for path in suite]
        folders = [tests.parent, solution.parent]
        self._files = existing_files.data_files([*suite, solution, *given], folders)
        self._files |= {path.name: path for path in given}
        defined = existing_files.top_level_names(parse(solution))
        imported = [existing_files.imports_of(tree) for tree in self.trees]
        has_star = any("*" in names for each in imported for names in each.values())
        self.exports = [each for each in defined if has_star and not each.startswith("_")]
        self._packages = _packages([solution, *given], [self.module, *(p.stem for p in given)])
        if any("pandas" in each for each in imported) and "pandas" not in self._packages:
            self._packages.append("pandas")
        self._copy(suite)

    def _copy(self, suite: list[Path]) -> None:
        _, solution, stub = self._sources
        (self._public / "tests").mkdir(parents=True)
        self._secret.mkdir(parents=True)
        for path in suite:
            shutil.copyfile(path, self._public / "tests" / path.name)
        for name, path in self._files.items():
            (shutil.copytree if path.is_dir() else shutil.copyfile)(path, self._public / name)
        shutil.copyfile(solution, self._secret / "solution.py")
        text = derive_stub(parse(solution), existing_files.words_in(self.trees))
        (self._public / f"{self._name}.py").write_bytes(
            stub.read_bytes() if stub else text.encode()
        )
        (self._public / "README.md").write_text(
            f"# {self._title}\n\n"
            f"Complete `{self._name}.py`, then run `gradebox check {self._name}`.\n"
            f"The tests in `tests/{self._sources.tests.name}` show what it must do.\n",
            "utf-8",
        )

    @property
    def _title(self) -> str:
        return self._name.replace("_", " ").capitalize()

    def write(self, groups: Groups, limits: Limits, notes: Sequence[str] = ()) -> Exercise:
        settings = {"format": 1, "title": self._title, "unit": self._unit}
        settings |= {"packages": self._packages, "files": sorted(self._files)}
        lines = [f"{key} = {_literal(value)}" for key, value in settings.items() if value]
        if limits != Limits():
            lines += ["", "[limits]", *(f"{key} = {value}" for key, value in vars(limits).items())]
        for part, points in _points(groups).items():
            lines += ["", "[[parts]]", f"name = {_literal(part)}", f"points = {points:g}"]
        (self._public / "exercise.toml").write_text("\n".join([*lines, ""]), "utf-8")
        self._write_suites(groups, notes)
        return Course(self._root).exercise(self._name)

    def _write_suites(self, groups: Groups, notes: Sequence[str]) -> None:
        options = [self._sources.tests.name, self.module, *([self.exports] if self.exports else [])]
        public = [
            "from grader.testing import existing_tests, part\n\n"
            + "".join(f"# {' '.join(note.split())}\n" for note in notes)
            + f"existing = existing_tests(__file__, {', '.join(map(_literal, options))})"
        ]
        names: list[str] = []
        for part, tests in groups.items():
            for group in tests:
                name = re.sub(r"\W", "_", group[0].name.rpartition("::")[2])
                names.append(f"{name}_{len(names) + 1}" if name in names else name)
                title = " Also: ".join(each.title for each in group[:3])
                title += f" And {len(group) - 3} more." if group[3:] else ""
                arguments = ["solution", *(_literal(each.name) for each in group)]
                arguments += ["may_be_empty=True"] if any(t.may_be_empty for t in group) else []
                public.append(
                    f"@part({_literal(part)})\ndef {names[-1]}(solution):\n"
                    f'    ""{_literal(title)}""\n    existing.run({", ".join(arguments)})'
                )
        (self._public / "test_public.py").write_text("\n\n\n".join(public) + "\n", "utf-8")
        (self._secret / "test_hidden.py").write_text(
            '"""The public tests again. Add tests on drawn inputs, which nobody can copy."""\n\n'
            f"from exercises.{self._name}.test_public import *  # noqa: F403\n",
            "utf-8",
        )


def _literal(value: object) -> str:
    """Valid in both TOML and Python."""
    return json.dumps(value, ensure_ascii=False)


def _packages(files: list[Path], own: list[str]) -> list[str]:
    imported = {name for path in files for name in existing_files.imports_of(parse(path))}
    ordinary = {*sys.stdlib_module_names, "numpy", "", *own}
    packages = sorted(name for name in imported if name.partition(".")[0] not in ordinary)
    return [name for name in packages if existing_files.is_installed(name)]
