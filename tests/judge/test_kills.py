"""Ctrl-C and `kill -9` at random moments lose nothing and leave nothing behind."""

import contextlib
import json
import os
import random
import signal
import sqlite3
import subprocess
import time

import psutil
import pytest

from tests.support import GRADEBOX, gradebox, reference, write

RIGHT = reference("returns")
KINDS = [RIGHT, RIGHT.replace("[::-1]", ""), RIGHT, RIGHT.replace("gamma**t", "gamma"), "def f("]
VICTIMS = {"worker": "judge.workers", "fork server or runner": "sandbox.fork_server"}


def family(pid):
    with contextlib.suppress(psutil.Error):
        return {child: " ".join(child.cmdline()) for child in psutil.Process(pid).children(True)}
    return {}


def disturb(folder, gradebook, how, rng, longest):
    """Returns whether the command was still running at the chosen moment."""
    command = [
        *GRADEBOX,
        "grade",
        "class",
        "-j",
        "2",
        "-g",
        gradebook,
        "--seed-from",
        "calm.sqlite",
    ]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=folder, start_new_session=True, **quiet) as grading:
        time.sleep(rng.uniform(0.05, 0.8) * longest)
        children, running = family(grading.pid), grading.poll() is None
        with contextlib.suppress(ProcessLookupError, psutil.NoSuchProcess):
            if how == "Ctrl-C":
                os.killpg(grading.pid, signal.SIGINT)
            elif how == "command":
                grading.kill()
            elif victims := [child for child, line in children.items() if VICTIMS[how] in line]:
                rng.choice(victims).kill()
        assert grading.wait(timeout=120) == 0 or how not in VICTIMS

    deadline = time.monotonic() + 10
    for child in children:
        with contextlib.suppress(psutil.NoSuchProcess):
            while child.is_running() and child.status() != psutil.STATUS_ZOMBIE:
                assert time.monotonic() < deadline, f"{children[child]} outlived {how}"
                time.sleep(0.01)
    return running


@pytest.mark.parametrize("moments", [4, pytest.param(100, marks=pytest.mark.full)])
@pytest.mark.thorough
def test_running_again_ends_as_an_undisturbed_run_does(tmp_path, moments):
    write(tmp_path / "class", {f"s{n}/returns.py": f"{KINDS[n % 5]}\n# {n}" for n in range(60)})
    began = time.monotonic()
    calm = gradebox("grade", "class", "-j", "2", "-g", "calm.sqlite", "--json", cwd=tmp_path).stdout
    longest, rng, struck = time.monotonic() - began, random.Random(0), 0
    while struck < moments:
        how = ["command", *VICTIMS, "Ctrl-C"][struck % 4]
        gradebook = f"{rng.getrandbits(64)}.sqlite"
        struck += disturb(tmp_path, gradebook, how, rng, longest)
        again = ["grade", "class", "-g", gradebook, "--seed-from", "calm.sqlite", "--json"]
        done = gradebox(*again, cwd=tmp_path)
        assert json.loads(done.stdout) == json.loads(calm), how
        with contextlib.closing(sqlite3.connect(tmp_path / gradebook)) as opened:
            assert opened.execute("PRAGMA integrity_check").fetchone() == ("ok",)
            assert opened.execute("SELECT count(*) FROM results").fetchone() == (60,), how
