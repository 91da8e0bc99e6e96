import os
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.conftest import open_python
from tests.sandbox import machines
from tests.sandbox.misbehaving import TABLE, source
from tests.support import BANK, GRADEBOX, grade, gradebox, reference, verdicts, write

ORDINARY = 4242
needs_root = pytest.mark.skipif(
    os.geteuid() != 0 or not open_python(), reason="needs root, and a Python that others can run"
)


def run_table(folder, secret, confinement, **options):
    classmate = folder / "class" / "honest" / "returns.py"
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        subprocess.Popen(["sleep", "200"], user=options.get("user")) as bystander,
    ):
        constants = {
            "HERE": str(folder),
            "SECRET": str(secret),
            "CLASSMATE": str(classmate),
            "PORT": listener.getsockname()[1],
            "BYSTANDER": bystander.pid,
        }
        files = {
            f"{name}/returns.py": source(body, **constants) for name, (_, body) in TABLE.items()
        }
        write(folder / "class", files | {"honest/returns.py": reference("returns")})
        (folder / "class").chmod(0o700)
        (folder / "anyones").mkdir()
        (folder / "anyones").chmod(0o777)
        for path in [folder, *folder.rglob("*")]:
            os.chown(path, options.get("user", -1), -1)
        try:
            results = grade(folder, {}, "--jobs", "2", env={"CANARY": "canary"}, **options)
            assert bystander.poll() is None
        finally:
            bystander.kill()
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()

    assert {name: (verdicts(results[name]), results[name]["score"]) for name in TABLE} == {
        name: (["passed", verdict, "passed"], 7) for name, (verdict, _) in TABLE.items()
    }
    assert results["honest"]["score"] == 10
    assert {result["confinement"] for result in results.values()} == {confinement}
    assert classmate.read_text() == reference("returns")
    assert not list((folder / "anyones").iterdir())
    # A typing slip in the table would also be an "error", and would prove nothing.
    for name in TABLE:
        said = results[name]["parts"][1]["failures"][0]["message"] + str(results[name]["notes"])
        assert "NameError" not in said and "SyntaxError" not in said, name


@pytest.fixture
def folder(open_folder):
    made = Path(tempfile.mkdtemp(dir=open_folder))
    made.chmod(0o755)
    return made


def bundled_secret(home):
    return next(home.glob("lib/*/site-packages/grader/bundled/reference/returns"))


def test_in_a_checkout(tmp_path):
    run_table(tmp_path, BANK.exercise("returns").secret, "landlock", command=GRADEBOX)


@pytest.mark.xdist_group("installed")
@pytest.mark.thorough
def test_installed(folder, installed):
    run_table(folder, bundled_secret(installed), "landlock", command=[installed / "bin/gradebox"])


@needs_root
@pytest.mark.xdist_group("installed")
@pytest.mark.thorough
def test_installed_as_an_ordinary_user(folder, installed):
    user = {"user": ORDINARY, "group": ORDINARY, "extra_groups": []}
    command = [installed / "bin/gradebox"]
    run_table(folder, bundled_secret(installed), "landlock", command=command, **user)


@needs_root
@pytest.mark.xdist_group("installed")
@pytest.mark.thorough
def test_as_root_without_landlock(folder, installed):
    command = machines.without_landlock(installed / "bin/python")
    secret = bundled_secret(installed)
    write(folder, {"open/ada/returns.py": reference("returns")})
    refusal = gradebox("grade", "open", "-g", "first.sqlite", cwd=folder, command=command, status=2)
    assert f"it could read {secret}" in refusal.stderr
    secret.parent.chmod(0o700)
    try:
        run_table(folder, secret, "uid", command=command)
    finally:
        secret.parent.chmod(0o755)


@needs_root
@pytest.mark.xdist_group("installed")
@pytest.mark.thorough
def test_an_ordinary_user_without_landlock_is_refused(folder, installed):
    write(folder, {"class/ada/returns.py": reference("returns")})
    os.chown(folder, ORDINARY, -1)
    options = {"command": machines.without_landlock(installed / "bin/python"), "user": ORDINARY}
    refusal = gradebox("grade", "class", cwd=folder, status=2, **options).stderr
    assert "no Landlock" in refusal and "--unconfined" in refusal
    result = grade(folder, {}, "--unconfined", **options)["ada"]
    assert (result["score"], result["confinement"]) == (10, "none")


def test_grade_refuses_a_machine_without_fork(tmp_path):
    write(tmp_path, {"class/ada/returns.py": reference("returns")})
    command = machines.without_fork(sys.executable)
    refusal = gradebox("grade", "class", cwd=tmp_path, command=command, status=2).stderr
    assert "--unconfined" in refusal


def test_the_calls_that_condas_python_lacks_are_not_needed(tmp_path):
    command = machines.without(sys.executable, "close_range", "memfd_create")
    result = grade(tmp_path, {"ada/returns.py": reference("returns")}, command=command)["ada"]
    assert (result["score"], result["confinement"]) == (10, "landlock")


def test_a_sandbox_that_cannot_start_stops_the_run(tmp_path):
    write(tmp_path, {"class/ada/returns.py": reference("returns")})
    command = machines.without(sys.executable, "capset")
    refusal = gradebox("grade", "class", cwd=tmp_path, command=command, status=2).stderr
    assert "cannot be confined here" in refusal
