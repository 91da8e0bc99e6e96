import ast
import io
import json
import sys
import zipfile
import zlib

import pytest

from grader.sandbox import wire
from tests.sandbox import machines
from tests.support import BANK, HEADLINE, ROOT, gradebox, reference, write

pytestmark = pytest.mark.xdist_group("kit")
FILE = "exercises/returns/returns.py"


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kit")
    gradebox("package", *HEADLINE, "--out", "ai.zip", cwd=folder)
    return folder / "ai.zip"


@pytest.mark.thorough
def test_from_the_kit_to_a_grade(kit, tmp_path):
    zipfile.ZipFile(kit).extractall(tmp_path)
    home = tmp_path / "ai"
    pinned = {"PIP_CONSTRAINT": str(ROOT / "constraints.txt")}
    start = {"cwd": home, "command": [sys.executable, "-I", "-S", "start.py"], "env": pinned}
    assert "start.py check bayes_diagnosis" in gradebox(**start).stdout
    python = home / ".venv/bin/python"
    gradebox("-c", "import grader.gradebook", cwd=home, command=[python], status=1, traceback=True)

    start["env"] = {"PIP_NO_INDEX": "1"}
    portable = {"cwd": home, "command": machines.without_fork(python)}
    for student, options in {"0042": start, "0043": portable}.items():
        write(home, {FILE: reference("returns").replace("return returns[::-1]", "while 1: pass")})
        assert "2 of 3 parts pass" in gradebox("check", "returns", status=1, **options).stdout
        write(home, {FILE: reference("returns").replace("[::-1]", "")})
        assert "reverse order" in gradebox("check", "returns", status=1, **options).stdout
        write(home, {FILE: reference("returns")})
        gradebox("submit", "--id", student, "--out", tmp_path / f"class/{student}.zip", **options)
    gradebox("exercises/returns", cwd=home, command=[home / ".venv/bin/pytest"])

    gradebox("-c", "import exercises.returns.test_public", cwd=home / ".venv", command=[python])
    assert "start.py list`" in gradebox("show", "nothing", status=2, **start).stderr
    assert "start.py --help" in gradebox("chek", status=2, **start).stderr
    assert "bin/python -m pip" in gradebox("check", "adaboost", "--plot", status=2, **start).stderr

    zipfile.ZipFile(kit).extractall(tmp_path)
    assert (home / FILE).read_text() == reference("returns")
    results = json.loads(gradebox("grade", "class", "--json", cwd=tmp_path).stdout)["results"]
    assert [(each["student"], each["score"]) for each in results] == [("0042", 10), ("0043", 10)]


def test_a_folder_is_no_name_for_a_kit(tmp_path):
    assert "is a folder" in gradebox("package", "--out", ".", cwd=tmp_path, status=2).stderr


def unpacked(archive):
    for name in archive.namelist():
        content = archive.read(name)
        if name.endswith(".whl"):
            yield from unpacked(zipfile.ZipFile(io.BytesIO(content)))
        else:
            yield name, zlib.decompress(content) if "/recordings/" in name else content


def test_the_kit_holds_nothing_secret(kit):
    files = dict(unpacked(zipfile.ZipFile(kit)))
    everything = b"\n".join(files.values()).decode(errors="replace")
    assert not [name for name in files if "reference" in name or "hidden" in name]
    for name in HEADLINE:
        draws = wire.decode(files[f"ai/.gradebox/recordings/{name}"])["draws"]
        assert draws and all("/public/" in label for label in draws)
        for path in BANK.exercise(name).secret.glob("*.py"):
            for function in ast.parse(source := path.read_text()).body:
                if isinstance(function, ast.FunctionDef):
                    assert ast.get_source_segment(source, function) not in everything


def test_a_package_replaces_only_an_earlier_package(tmp_path):
    for _ in range(2):
        gradebox("package", "returns", "--out", "week1.zip", cwd=tmp_path)
    with zipfile.ZipFile(tmp_path / "submissions.zip", "w") as download:
        download.writestr("ada/returns.py", "")
    (tmp_path / "grades").write_bytes(b"SQLite format 3")
    for name, kind in [("submissions.zip", "gradescope"), ("grades", "kit")]:
        before = (tmp_path / name).read_bytes()
        refused = gradebox("package", "--out", name, "--format", kind, cwd=tmp_path, status=2)
        assert "overwrite" in refused.stderr and (tmp_path / name).read_bytes() == before
