"""A receipt means that the work is on disk, whatever happens to the server next."""

import http.client
import json
import random
import resource
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

from tests.office import RIGHT, UNNAMED
from tests.web.visitors import links_of, running, token, until

STUDENTS = [f"s{number}" for number in range(40)]
SCORES = {RIGHT: 10, UNNAMED: 7}


@pytest.fixture
def tokens(office):
    links = links_of(office, "--roster", office.roster("id\n" + "\n".join(STUDENTS)))
    office.run("assign", "hw1", "returns")
    return {student: token(link) for student, link in links.items()}


def hand_in(address, token, source):
    with closing(http.client.HTTPConnection(address.removeprefix("http://"), timeout=60)) as web:
        headers = {"Authorization": f"Bearer {token}"}
        web.request("POST", "/api/exercises/returns/submissions", source.encode(), headers)
        response = web.getresponse()
        return response.status, json.load(response)


def stored(gradebook):
    """Receipt -> its student, source and score."""
    query = """SELECT a.id, student, source, (SELECT score FROM results WHERE work = a.work)
               FROM attempts a JOIN handins h ON handin = h.id JOIN works w ON work = w.id"""
    with closing(sqlite3.connect(gradebook)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return {row[0]: (row[1], row[2].decode(), row[3]) for row in db.execute(query)}


def assert_all_marked(office, receipts):
    until(lambda: all(score is not None for *_, score in stored(office.gradebook).values()), 600)
    assert receipts.items() <= stored(office.gradebook).items()


@pytest.mark.parametrize("kills", [2, pytest.param(100, marks=pytest.mark.full)])
def test_every_receipt_outlives_kill_9_and_gets_its_mark(office, tokens, kills):
    receipts, rng = {}, random.Random(0)

    def load(address, seed, answered):
        own = random.Random(seed)
        for _ in range(20):
            student, base = own.choice(STUDENTS), own.choice([*SCORES])
            source = f"{base}\n# {own.random()}\n"
            with suppress(OSError, http.client.HTTPException, ValueError):
                status, receipt = hand_in(address, tokens[student], source)
                assert status == 201 and receipt["id"] not in receipts
                receipts[receipt["id"]] = student, source, SCORES[base]
                answered.set()

    for _ in range(kills):
        with running(office) as (server, address), ThreadPoolExecutor(3) as threads:
            answered = threading.Event()
            loads = [threads.submit(load, address, rng.random(), answered) for _ in range(3)]
            assert answered.wait(60)
            time.sleep(rng.uniform(0, 0.1))
            server.kill()
            for each in loads:
                each.result()
    assert any(score is None for *_, score in stored(office.gradebook).values())
    with running(office):
        office.run("backup", office.folder / "copy.sqlite")
        assert receipts.keys() <= stored(office.folder / "copy.sqlite").keys()
        assert_all_marked(office, receipts)


@pytest.mark.full
def test_a_full_disk_gives_no_false_receipt_and_the_server_recovers(office, tokens):
    """A limit on the size of files makes writes fail as they do on a full disk."""
    receipts, no_limit = {}, resource.RLIM_INFINITY
    with running(office) as (server, address):
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (400_000, no_limit))
        answers = []
        for student in STUDENTS:
            source = f"{RIGHT}\n# {student * 3000}\n"
            answers.append(answer := hand_in(address, tokens[student], source))
            if answer[0] == 201:
                receipts[answer[1]["id"]] = student, source, 10
        assert {status for status, _ in answers} == {201, 503}
        assert "nothing was saved" in answers[-1][1]["error"]
        assert stored(office.gradebook).keys() == receipts.keys()
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (no_limit, no_limit))
        assert hand_in(address, tokens["s0"], RIGHT)[0] == 201
        assert_all_marked(office, receipts)


@pytest.mark.full
def test_hand_ins_are_graded_on_a_cluster(office, tokens):
    from distributed import LocalCluster

    options = {"n_workers": 1, "threads_per_worker": 1, "dashboard_address": None}
    with (
        LocalCluster(host="127.0.0.1", **options) as cluster,
        running(office, "--cluster", cluster.scheduler_address) as (_, address),
    ):
        source = f"{UNNAMED}\n# new\n"
        _, receipt = hand_in(address, tokens["s1"], source)
        assert_all_marked(office, {receipt["id"]: ("s1", source, 7)})
        assert cluster.scheduler.n_tasks > 0
