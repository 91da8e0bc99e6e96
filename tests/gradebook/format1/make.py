"""Make the files beside this script with the release that wrote format 1.

    python tests/gradebook/format1/make.py PATH/TO/THE/RELEASED/gradebox

gradebook.sql is a term's gradebook, and marks.json is what that release reported for it.
files.zip holds its course, a student's workspace, and the hand-in made from that workspace.
"""

import json
import sqlite3
import subprocess
import sys
import tempfile
import zipfile
from contextlib import chdir, closing
from pathlib import Path

HERE = Path(__file__).resolve().parent
RELEASED = Path(sys.argv[1]).absolute()
MEAN = "def mean(values):\n    return sum(values) / len(values)\n"  # 4 of the 10 points
MEDIAN = (
    "def median(v):\n    v = sorted(v)\n    return (v[(len(v) - 1) // 2] + v[len(v) // 2]) / 2\n"
)
RIGHT, UNSORTED = MEAN + MEDIAN, MEAN + MEDIAN.replace("sorted", "list")
NOTEBOOK = json.dumps({"cells": [{"cell_type": "code", "source": [RIGHT]}], "nbformat": 4})
NAMES = ["ann", "bob", "cy", "di", "eve", "fay", "gus", "hal", "ivy", "jo"]


def run(*words, cwd="."):
    command = [RELEASED, *map(str, words)]
    return subprocess.run(command, cwd=cwd, check=True, capture_output=True, text=True).stdout


def grade(folder, files, *options):
    for name, text in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_text(text)
    run("grade", folder, "--course", "course", "--jobs", 1, *options)


def report(*options):
    return json.loads(run("report", "--format", "json", *options))


def blackboard(student, when, name):
    return f"HW_{student}_attempt_2020-03-{when}-00-00_{name}"


def play_a_term():
    run("new", "course", "course")
    for name in ("second", "third"):
        run("new", "exercise", name, cwd="course")
    rows = [f"{name.title()},{41 + n},00{n},{name}\n" for n, name in enumerate(NAMES)]
    Path("roster.csv").write_text("Student,ID,SIS User ID,SIS Login ID\n" + "".join(rows))
    policy = ["--timezone", "Asia/Shanghai", "--course", "course", "--penalty"]
    run(
        "assign", "hw1", "averages=30", "--due", "2020-03-01", *policy, 10, "--cutoff", "2020-03-20"
    )
    run("assign", "hw2", "second", "--due", "2020-03-08", *policy, 20, "--per", "once")
    week1 = {
        blackboard("ann", "01-10", "averages.py"): RIGHT,
        blackboard("bob", "01-10", "averages.py"): UNSORTED,
        blackboard("cy", "03-10", "averages.ipynb"): NOTEBOOK,
        blackboard("di", "03-10", "averages.py"): RIGHT,
        blackboard("eve", "01-10", "averages.py"): RIGHT,
        blackboard("eve", "01-10", "averages_v2.py"): UNSORTED,
        blackboard("fay", "01-10", "averages.py"): RIGHT,
        blackboard("fay", "01-10", "averages_old.py"): MEAN,
        blackboard("gus", "01-10", "averages.py"): MEAN,
        blackboard("gus", "25-10", "averages.py"): RIGHT,
        blackboard("hal", "01-10", "averages.py"): UNSORTED,
        blackboard("ivy", "01-10", "averages.py"): RIGHT,
    }
    grade("week1", week1, "--roster", "roster.csv")
    [case] = [each for each in report()["cases"] if each["student"] == "004"]
    run("settle", case["id"], "--file", 2)
    sent_along = {
        blackboard("ann", "08-10", "averages.py"): MEAN,
        blackboard("ann", "08-10", "second.py"): RIGHT,
        blackboard("hal", "04-10", "averages.py"): RIGHT,
        blackboard("hal", "04-10", "second.py"): RIGHT,
    }
    grade("week2-blackboard", sent_along)
    canvas = {"bob_LATE_42_1_second.py": RIGHT, "cy_43_2_second.py": UNSORTED}
    grade("week2-canvas", canvas | {"ivy_LATE_49_3_averages.py": MEAN})
    grade("week3", {"000/third.py": RIGHT, "001/third.py": MEAN, "003/second.py": MEAN})
    grade("week3", {"003/second.py": RIGHT, "006/second.py": RIGHT})
    run("received", "006", "hw2", "2020-03-09 10:00")
    run("extend", "003", "hw1", "2020-03-02", "--reason", "ill")
    run("excuse", "002", "third")
    run("override", "001", "averages", 9, "--reason", "appeal", "--comment", "Fair enough.")
    run("override", "000", "third", 1, "--reason", "a slip")
    run("override", "000", "third", "--undo")


def practise():
    run("start", "../workspace", "averages", "second", cwd="course")
    Path("workspace/exercises/averages/averages.py").write_text(UNSORTED)
    subprocess.run([RELEASED, "check", "averages"], cwd="workspace", capture_output=True)
    run("hint", "averages", cwd="workspace")
    run("submit", "--id", "009", "--name", "Jo", "--out", "..", cwd="workspace")
    grade("handin-009.zip", {})


with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
    play_a_term()
    practise()
    document = report()
    fields = ("student", "exercise", "status", "score", "raw_score", "late", "penalty", "file")
    marks = {
        "results": [{key: each[key] for key in fields} for each in document["results"]],
        "students": document["students"],
        "cases": [each["id"] for each in document["cases"]],
    }
    (HERE / "marks.json").write_text(json.dumps(marks).replace("}, {", "},\n{") + "\n")
    with closing(sqlite3.connect("gradebook.sqlite")) as db:
        pragmas = [
            f"PRAGMA {name} = {db.execute(f'PRAGMA {name}').fetchone()[0]};"
            for name in ("journal_mode", "application_id", "user_version")
        ]
        dump = "\n".join([*pragmas, *db.iterdump()]).replace(scratch, "FOLDER")
    (HERE / "gradebook.sql").write_text(dump + "\n")
    with zipfile.ZipFile(HERE / "files.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(Path().rglob("*")):
            wanted = path.parts[0] in ("course", "workspace", "handin-009.zip")
            if wanted and path.is_file() and "__pycache__" not in path.parts:
                archive.write(path)
