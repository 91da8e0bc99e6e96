"""A real Dask scheduler and separate workers, all on loopback."""

import contextlib
import json
import shutil
import socket
import sqlite3
import subprocess
import sys
import time

import pytest

from tests.support import GRADEBOX, ROOT, gradebox, reference, write

pytestmark = pytest.mark.xdist_group("cluster")
RIGHT = reference("returns")
CLASS = {
    f"s{n}/returns.py": f"{RIGHT.replace('**t', '**t' if n % 3 else '')}# {n}" for n in range(150)
}
CLASS["s0/adaboost.py"] = reference("adaboost")


@contextlib.contextmanager
def dask(*arguments, cwd):
    cwd.mkdir(exist_ok=True)
    command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1", "--no-dashboard"]
    command += ["--dashboard-address", "127.0.0.1:0"]
    with subprocess.Popen(command, cwd=cwd, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


def worker(address, cwd):
    return dask(
        "worker", address, "--nthreads", "1", "--no-nanny", "--local-directory", ".", cwd=cwd
    )


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with dask("scheduler", "--port", str(port), cwd=tmp_path_factory.mktemp("scheduler")):
        yield f"tcp://127.0.0.1:{port}"


def kept(gradebook):
    with (
        contextlib.suppress(sqlite3.Error),
        contextlib.closing(sqlite3.connect(f"file:{gradebook}?mode=ro", uri=True)) as opened,
    ):
        return opened.execute("SELECT count(*) FROM results").fetchone()[0]
    return 0


@pytest.mark.thorough
def test_results_equal_local_ones_though_a_worker_is_killed(tmp_path, address):
    write(tmp_path / "class", CLASS)
    command = [*GRADEBOX, "grade", "class", "--json", "--cluster", address, "-g", "far.sqlite"]
    with (
        worker(address, tmp_path / "one") as doomed,
        subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as grading,
    ):
        while kept(tmp_path / "far.sqlite") < 2:
            assert grading.poll() is None
            time.sleep(0.01)
        doomed.kill()
        assert kept(tmp_path / "far.sqlite") < len(CLASS)
        with worker(address, tmp_path / "two"):
            far = json.loads(grading.communicate(timeout=120)[0])
    near = gradebox("grade", "class", "--json", "--seed-from", "far.sqlite", cwd=tmp_path)
    assert far == json.loads(near.stdout)
    assert {each["confinement"] for each in far["results"] if each["parts"]} == {"landlock"}


def test_a_worker_with_another_engine_gets_no_work(tmp_path, address):
    engine = shutil.copytree(ROOT / "grader", tmp_path / "old" / "grader")
    with (engine / "judge" / "compare.py").open("a") as source:
        source.write("# another version\n")
    write(tmp_path / "class", {"ada/returns.py": RIGHT})
    with worker(address, engine.parent):
        refusal = gradebox("grade", "class", "--cluster", address, cwd=tmp_path, status=2)
    assert "Install the same versions" in refusal.stderr
    assert kept(tmp_path / "gradebook.sqlite") == 0


def test_secrets_are_not_sent_in_the_clear():
    from grader.core.errors import GradeboxError
    from grader.judge.cluster import require_privacy

    # The check alone, which opens no connection.
    for remote in ("tcp://scheduler.invalid:8786", "scheduler.invalid:8786"):
        with pytest.raises(GradeboxError, match="tls://"):
            require_privacy(remote)
    require_privacy("tls://scheduler.invalid:8786")
