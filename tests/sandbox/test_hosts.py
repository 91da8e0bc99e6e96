"""Linux hosts whose Landlock, Python or libseccomp differs from the usual ones."""

import importlib.util
import json

import pytest

from tests.support import grade, gradebox, reference, write

GRANT_WITHOUT_EFFECT = """
_allow = Ruleset.allow
Ruleset.allow = lambda self, *paths, **options: _allow(
    self, *(path for path in paths if not str(path).endswith({ending!r})), **options
)
"""
OLD_LIBSECCOMP = """
_resolve = resolve_syscall
def resolve_syscall(arch, name):
    return -1 if name in ("clone3", "close_range", "faccessat2") else _resolve(arch, name)
"""
# NumPy imports this module only when it is first used, which is inside the sandbox.
ANSWER = f"import numpy.fft\n{reference('returns')}"
THREAD = "import threading\nthread = threading.Thread(target=int)\nthread.start()\n"


def changed_library(folder, name, addition):
    """The environment in which a library has `addition` at its end."""
    spec = importlib.util.find_spec(name)
    with open(spec.origin) as original:
        text = f"__path__ = {spec.submodule_search_locations!r}\n{original.read()}{addition}"
    return {"PYTHONPATH": str(write(folder / "library", {f"{name}.py": text}))}


@pytest.mark.parametrize("denied", ["numpy", "json"])
def test_where_a_grant_has_no_effect_check_works_and_grade_names_the_cause(tmp_path, denied):
    env = changed_library(tmp_path, "landlock", GRANT_WITHOUT_EFFECT.format(ending=denied))
    write(tmp_path, {"class/ann/returns.py": ANSWER})
    checked = gradebox("check", "class/ann/returns.py", "--json", cwd=tmp_path, env=env)
    [result] = json.loads(checked.stdout)["results"]
    assert result["confinement"] == "none" and not result["notes"]
    refused = gradebox("grade", "class", "--jobs", "1", cwd=tmp_path, env=env, status=2)
    assert f"{denied}/__init__.py" in refused.stderr and "/mnt/c" in refused.stderr


def test_a_libseccomp_that_lacks_the_newer_names(tmp_path):
    env = changed_library(tmp_path, "pyseccomp", OLD_LIBSECCOMP)
    result = grade(tmp_path, {"ann/returns.py": THREAD + ANSWER}, "--jobs", "1", env=env)["ann"]
    assert (result["score"], result["confinement"], result["notes"]) == (10, "landlock", [])


def test_a_python_without_o_path(monkeypatch, tmp_path):
    from grader.sandbox.confinement import Confinement

    monkeypatch.delattr("os.O_PATH")
    confinement = Confinement([write(tmp_path, {"granted": ""})])
    confinement.require_readable([str(tmp_path / "granted")])
    assert confinement.tier == "landlock"
