"""The installed command, interrupted, crowded and short of disk."""

import os
import resource
import shutil
import signal
import time

from grader.gradebook.store import open_gradebook, sole_grader
from tests.office import BACKWARDS, RIGHT, Office

CLASS = {f"s{n:02}": f"{RIGHT if n % 3 else BACKWARDS}# {n}\n" for n in range(45)}
MARKS = {f"s{n:02}": 10 if n % 3 else 7 for n in range(45)}


def results_kept(office):
    with open_gradebook(office.gradebook) as book:
        return book.db.execute("SELECT count(*) FROM results").fetchone()[0]


def stop_midway(office, submissions, how):
    before = results_kept(office)
    process = office.start("grade", submissions, "--jobs", 1, start_new_session=True)
    while results_kept(office) == before:
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.005)
    # Ctrl-C reaches the whole process group, and `kill -9` the command alone.
    (os.killpg if how == signal.SIGINT else os.kill)(process.pid, how)
    return process, process.communicate(timeout=60)[1]


def test_a_run_stopped_twice_ends_as_an_undisturbed_one_does(office):
    calm = Office(office.folder / "calm")
    calm.folder.mkdir()
    shutil.copy(office.gradebook, calm.gradebook)
    submissions = office.hand_in(CLASS)
    calm.run("grade", submissions, "--jobs", 2)

    process, said = stop_midway(office, submissions, signal.SIGINT)
    assert process.returncode == 130
    assert "Results so far are kept" in said
    assert "Traceback" not in said
    stop_midway(office, submissions, signal.SIGKILL)
    meanwhile = office.marks()
    assert "review" in meanwhile.values()
    assert all(mark in ("review", MARKS[student]) for student, mark in meanwhile.items())

    office.run("grade", submissions, "--jobs", 1)
    assert office.marks() == MARKS
    assert office.document() == calm.document()
    assert results_kept(office) == results_kept(calm)


def test_a_second_grader_says_that_it_waits_and_then_does_its_work(office):
    office.grade({"ann": RIGHT})
    with sole_grader(office.gradebook, on_wait=lambda: None):
        second = office.start("grade", office.hand_in({"bob": BACKWARDS}, into="other"))
        assert "Another gradebox is grading" in second.stderr.readline()
        office.run("override", "ann", "returns", 9, "--reason", "made during a run")
        assert office.marks() == {"ann": 9}
    second.communicate(timeout=60)
    assert second.returncode == 0
    assert office.marks() == {"ann": 9, "bob": 7}


def without_room(office, limit, *arguments):
    """To a writer, a limit on the size of files is a disk that fills."""

    def cap():
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    process = office.start(*arguments, preexec_fn=cap)
    said = process.communicate(timeout=60)[1]
    assert process.returncode == 2, said
    assert "Traceback" not in said
    return said


def test_a_full_disk_is_named_and_loses_nothing(office):
    office.grade({"ann": RIGHT})
    grade = ["grade", office.hand_in(CLASS, into="crowd"), "--jobs", 1]
    assert "disk may be full" in without_room(office, 40_000, *grade)  # while taking the files in
    assert office.marks() == {"ann": 10}
    assert "disk may be full" in without_room(office, 250_000, *grade)  # while keeping results
    assert set(office.marks().values()) == {7, 10, "review"}
    office.run(*grade)
    assert office.marks() == MARKS | {"ann": 10}

    out = office.folder / "grades.json"
    out.write_text("last week's")
    without_room(office, 40_000, "report", "--out", out)
    assert out.read_text() == "last week's"
    assert not list(office.folder.glob(".grades*"))
