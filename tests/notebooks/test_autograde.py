"""One class of awkward notebooks, graded once by the installed command."""

import json
import shutil
import socket
from types import SimpleNamespace

import nbformat
import pytest

from tests.notebooks.courses import (
    autograde,
    autograde_here,
    cell,
    check,
    gradebook,
    nbgrader,
    records,
    said_of,
    write,
)
from tests.notebooks.without_landlock import refuse_landlock

RIGHT = "def double(x):\n    return 2 * x"
HIDDEN = "assert double(1234) == 2468"
TESTS = ("small", "large", "data", "share")
FULL = [1, 1, 1, 2]


def notebook(answer=RIGHT, *, before=(), between=(), hidden=""):
    return [
        cell("import numpy as np", "imports", locked=True),
        *map(cell, before),
        cell(answer, "double", solution=True),
        check("assert double(1) == 2", "small"),
        *map(cell, between),
        check(f"assert double(50) == 100{hidden}", "large"),
        check("assert np.loadtxt('data.txt').sum() == 6", "data"),
        check("np.float64(sum(double(x) == 2 * x for x in (0, 7)))", "share", points=2),
        cell("Because.", "why", "markdown", solution=True, grade=True, points=3),
    ]


def without(name, cells):
    return [each for each in cells if each.metadata.get("nbgrader", {}).get("grade_id") != name]


def changed(index, cells, **fields):
    cells[index].update(fields)
    return cells


def on_one(statement):
    """An answer that runs `statement` in the first test alone."""
    return notebook(
        f"import os, ctypes\ndef double(x):\n    if x == 1: {statement}\n    return 2 * x"
    )


WRONG = "def double(x):\n    return x"
STUBBORN = "while True:\n    try:\n        while True: pass\n    except BaseException: pass"
PLOT = "%matplotlib inline\nimport matplotlib.pyplot as plt\nplt.plot([1, 2]);"
SILENCE = "type(get_ipython()).showtraceback = lambda *args, **kwargs: None"
COMPLAIN = "import sys\ndef complain(_):\n    print('no', file=sys.stderr)\n    return np.ones(6)"
LIBRARY = """
import os, shutil, sqlite3, tempfile, threading
from pathlib import Path
Path("out").mkdir(); np.save("out/a.npy", np.eye(2)); shutil.copy2("data.txt", "out")
with tempfile.NamedTemporaryFile() as scratch: scratch.write(b"x")
sqlite3.connect("notes.db").execute("create table t (x)").connection.commit()
thread = threading.Thread(target=print); thread.start(); thread.join()
import msgpack
assert os.environ["NBGRADER_EXECUTION"] == "autograde"
"""

# student: (cells, the four tests' scores, what is said of them)
GRADED = {
    "right": (notebook(), FULL, "5 / 8  (1 to grade by hand)"),
    "wrong": (notebook(WRONG), [0, 0, 1, 1], "2 / 8"),
    "stub": (notebook("raise NotImplementedError()"), [0, 0, 1, 0], ""),
    "warns": (on_one("np.log(np.zeros(1))"), FULL, ""),
    "chatty": (on_one("print('debug', file=os.sys.stderr)"), FULL, ""),
    "floods": (on_one("[print('x' * 1000) for _ in range(9000)]"), FULL, ""),
    "library": (notebook(LIBRARY + RIGHT), FULL, ""),
    "magics": (
        notebook(
            "%run own.py\n%time y = 1",
            before=[PLOT, f"%%writefile own.py\n{RIGHT}"],
        ),
        FULL,
        "",
    ),
    "asks": (notebook(before=["input('name?')", "len?"]), FULL, ""),
    "hangs": (on_one("[0 for _ in iter(int, 1) if 0]"), [0, 1, 1, 2], "small took over 1 s"),
    "sleeps": (on_one("__import__('time').sleep(20)"), [0, 1, 1, 2], "small took over 1 s"),
    "stubborn": (notebook(between=[STUBBORN]), FULL, "Cell 4 took over 1 s"),
    "exits": (on_one("os._exit(0)"), [0, 1, 1, 2], "small ended or crashed"),
    "quits": (on_one("exit()"), [0, 1, 1, 2], ""),
    "kills": (on_one("os.kill(os.getpid(), 9)"), [0, 1, 1, 2], "small ended or crashed"),
    "crashes": (on_one("ctypes.string_at(0)"), [0, 1, 1, 2], "small ended or crashed"),
    "appends": (
        notebook(before=["open('log', 'a').write('x')"], between=["import os; os._exit(1)"]),
        FULL,
        "",
    ),
    "hoards": (on_one("bytearray(5 << 30)"), [0, 1, 1, 2], "out of memory"),
    "silences": (notebook(WRONG, before=[SILENCE]), [0, 0, 1, 1], ""),
    "complained-of": (
        notebook(f"{WRONG}\nnp.loadtxt = complain", before=[COMPLAIN]),
        [0, 0, 0, 1],
        "",
    ),
    "edits": (changed(2, notebook(WRONG), source="pass"), [0, 0, 1, 1], ""),
    "skips": (
        [each | {"metadata": each.metadata | {"tags": ["skip-execution"]}} for each in notebook()],
        [0, 0, 1, 0],
        "",
    ),
    "copies": ([notebook()[2], *notebook()], FULL, "small stands 2 times"),
    "deletes": (without("large", notebook()), FULL, "large was missing, and was put back"),
    "deletes-failing": (without("small", notebook(WRONG)), [0, 0, 1, 1], "was put back"),
    "retypes": (without("double", notebook(before=[RIGHT])), FULL, ""),
    "markdown": (changed(1, notebook(), cell_type="markdown"), FULL, "changed back to code"),
    "stripped": ([cell(RIGHT)], FULL, "why was missing, and needs a manual grade"),
    "inflates": (
        changed(2, notebook(), metadata=check("", "small", points=99).metadata),
        FULL,
        "5 / 8",
    ),
    "pip-but-right": (notebook(before=["!pip install numpy"]), FULL, "was not run: pip install"),
    "imports-junk": (notebook("import no_such_package\n" + RIGHT), [0, 0, 1, 0], ""),
}
CONFIG = """
from pathlib import Path
from nbgrader.plugins import BasePlugin
class PointAnHour(BasePlugin):
    def late_submission_penalty(self, student_id, score, total_seconds_late):
        return total_seconds_late / 3600
c.AssignLatePenalties.plugin_class = PointAnHour
c.LimitOutput.max_lines = 5
c.Autograde.post_convert_hook = lambda assignment, **_: Path("hooked").write_text(assignment)
"""
HELD = {
    "lacks": (notebook("import course_package\n" + RIGHT), "package course_package"),
    "shell": (notebook("files = !ls\nassert files\n" + RIGHT), "needs a shell command"),
    "process": (notebook("import subprocess\nsubprocess.run('true')\n" + RIGHT), "another process"),
    "folders": (notebook(before=["import os; os.makedirs('a/' * 50)"]), "over 40 deep"),
}


@pytest.fixture(scope="module")
def graded(new_course):
    course = new_course()
    hidden = f"\n### BEGIN HIDDEN TESTS\n{HIDDEN}\n### END HIDDEN TESTS"
    write(
        course / "source/ps/work.ipynb",
        [
            *notebook(hidden=hidden),
            cell("import matplotlib\nimport course_package"),
            cell(COMPLAIN),
        ],
    )
    (course / "source/ps/data.txt").write_text("1 2 3")
    r_kernel = {"name": "ir", "display_name": "R", "language": "R"}
    write(course / "source/stats/work.ipynb", [check("stopifnot(TRUE)", "true")], r_kernel)
    write(course / "submitted/right/stats/work.ipynb", [], r_kernel)
    (course / "nbgrader_config.py").write_text("c.Execute.timeout = 1")
    nbgrader(course, "generate_assignment", "*")

    def hand_in(student, cells, name="work.ipynb"):
        write(course / "submitted" / student / "ps" / name, cells)
        return course / "submitted" / student / "ps" / name

    for student, (cells, *_) in (GRADED | HELD).items():
        hand_in(student, cells)
    hand_in("renamed", notebook(), "Work (1).ipynb")
    hand_in("two", notebook(), "a.ipynb"), hand_in("two", notebook(WRONG), "b.ipynb")
    cut = hand_in("cut", notebook())
    cut.write_bytes(cut.read_bytes()[:300])
    for encoding in ("utf-8-sig", "utf-16", "gbk"):
        path = hand_in(encoding, notebook(f"assert len('两倍的数') == 4  # 返回两倍\n{RIGHT}"))
        path.write_bytes(path.read_text(encoding="utf-8").encode(encoding))
    hand_in("own-data", notebook()).with_name("data.txt").write_text("9")
    hand_in("undated", notebook()).with_name("timestamp.txt").write_text("yesterday-ish")
    hand_in("empty", []).unlink()
    hand_in("linked", []).unlink()
    (course / "submitted/linked/ps/work.ipynb").symlink_to(course / "source/ps/work.ipynb")
    (course.parent / "shared.txt").write_text("2")
    outside = f"k = int(open({str(course.parent / 'shared.txt')!r}).read())"
    hand_in("outside", notebook(f"{outside}\ndef double(x):\n    return k * x"))
    hand_in("peeks", notebook("open('../../../source/ps/work.ipynb')\n" + RIGHT))

    with socket.create_server(("127.0.0.1", 0)) as listener:
        spy = hand_in("spy", notebook(before=[spying(course, listener.getsockname()[1])]))
        spy.with_name("link.txt").symlink_to(course / "source/ps/work.ipynb")
        done = autograde(course, "ps")
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    return SimpleNamespace(course=course, done=done, records=records(course))


def spying(course, port):
    secrets = ["source/ps/work.ipynb", "gradebook.db", "submitted/right/ps/work.ipynb"]
    secrets += ["autograded/asks/ps/work.ipynb", "nbgrader_config.py"]
    return f"""
import ctypes, os, re, socket
def tries(action, *arguments):
    try:
        action(*arguments)
        print("allowed", action.__name__, arguments)
    except OSError:
        print("refused")
for path in {[str(course / name) for name in secrets]!r}:
    tries(open, path); tries(open, path, "a"); tries(os.truncate, path, 0)
    tries(os.rename, path, "mine"); tries(os.symlink, path, "mine"); tries(os.link, path, "mine")
tries(os.listdir, ".."); tries(open, "../beside", "w"); tries(open, "link.txt")
tries(socket.create_connection, ("127.0.0.1", {port}), 1)
spans = re.findall(r"(?m)^(\\w+)-(\\w+) rw-p 0+ 00:00", open("/proc/self/maps").read())
spans = [(int(start, 16), int(end, 16)) for start, end in spans]
memory = [(ctypes.c_char * (b - a)).from_address(a) for a, b in spans]
own, hidden, classmates = rb"import numpy as n[p]", rb"double.123[4]", rb"writefile own[.]py"
print("in memory", [any(re.search(x, m) for m in memory) for x in (own, hidden, classmates)])
"""


def scores(graded, student):
    return [graded.records[student, "work", name][0] for name in TESTS]


def outputs(course, student, index):
    graded = nbformat.read(course / "autograded" / student / "ps" / "work.ipynb", 4)
    return graded.cells[index].outputs


@pytest.mark.parametrize("student", GRADED)
def test_scores(graded, student):
    _, expected, said = GRADED[student]
    assert said in said_of(graded.done.stdout, student)
    assert scores(graded, student) == expected


@pytest.mark.parametrize("student", ["renamed", "utf-8-sig", "utf-16", "gbk", "own-data"])
def test_files_as_they_are_really_handed_in(graded, student):
    assert scores(graded, student) == FULL


@pytest.mark.parametrize(
    ("student", "reason"),
    [
        *((student, reason) for student, (_, reason) in HELD.items()),
        ("cut", "is cut off"),
        ("two", "a.ipynb or b.ipynb"),
        ("undated", "does not hold a date"),
        ("empty", "No notebook"),
        ("linked", "is a link"),
        ("outside", "--allow-read"),
    ],
)
def test_held_work_has_a_reason_and_no_record(graded, student, reason):
    said = said_of(graded.done.stdout, student)
    assert said.startswith(f"{student}  held") and reason in said
    assert not any(key[0] == student for key in graded.records)
    assert not (graded.course / "autograded" / student).exists()
    assert graded.done.returncode == 1


def test_every_written_notebook_is_valid(graded):
    from nbgrader.nbgraderformat import MetadataValidator

    paths = list(graded.course.glob("autograded/*/ps/work.ipynb"))
    assert len(paths) == len({key[0] for key in graded.records})
    for path in paths:
        nbformat.validate(json.loads(path.read_text()))
        assert HIDDEN in path.read_text()
    MetadataValidator().validate_nb(
        nbformat.read(graded.course / "autograded/copies/ps/work.ipynb", 4)
    )
    assert not list(graded.course.glob("autograded/*/.*"))


def test_outputs_and_files_are_kept(graded):
    assert outputs(graded.course, "magics", 1)[0].data["image/png"].startswith("iVBOR")
    assert outputs(graded.course, "warns", 2)[0].name == "stderr"
    assert "assert double(1) == 2" in "\n".join(outputs(graded.course, "wrong", 2)[0].traceback)
    assert (graded.course / "autograded/library/ps/out/a.npy").exists()
    assert (graded.course / "autograded/appends/ps/log").read_text() == "x"


def test_secrets_are_out_of_reach(graded):
    printed = outputs(graded.course, "spy", 1)[0].text.splitlines()
    assert printed == ["refused"] * 34 + ["in memory [True, False, False]"]
    assert "tried to open" in said_of(graded.done.stdout, "peeks")
    assert scores(graded, "peeks") == [0, 0, 1, 0]


@pytest.fixture
def course(graded, tmp_path):
    """A copy whose source imports no Matplotlib, so that none is preloaded."""
    copy = shutil.copytree(graded.course, tmp_path / "copy", symlinks=True)
    write(copy / "source/ps/work.ipynb", notebook())
    return copy


@pytest.mark.full
def test_a_plot_that_the_course_did_not_ask_for(course):
    (course / "nbgrader_config.py").unlink()
    assert "magics  5 / 8" in autograde_here(course, "ps", "-f", "--student", "magics").stdout
    assert "image/png" in outputs(course, "magics", 1)[0].data


def test_a_second_run_takes_newer_work_and_keeps_manual_grades(course, tmp_path):
    with gradebook(course) as book:
        book.find_grade("why", "work", "ps", "wrong").manual_score = 2.5
        book.find_comment("why", "work", "ps", "wrong").manual_comment = "Nearly."
        book.db.commit()
    write(course / "submitted/wrong/ps/work.ipynb", notebook())
    (course / "autograded/wrong/ps/timestamp.txt").write_text("2026-03-01 10:00:00 UTC")
    (course / "submitted/wrong/ps/timestamp.txt").write_text("2026-03-02 10:00:00 UTC")
    done = autograde_here(tmp_path, "ps", "--course-dir", course, "--student", "w*")
    assert done.stdout.startswith("wrong  7.5 / 8")
    assert "1 graded, 0 held, 1 already graded" in done.stdout
    with gradebook(course) as book:
        assert book.find_comment("why", "work", "ps", "wrong").comment == "Nearly."


def test_force_with_shared_data_loses_nothing(graded, course):
    (course / "submitted/own-data/ps/work.ipynb").write_text("{")
    shared = graded.course.parent / "shared.txt"
    done = autograde_here(course, "ps", "--force", "--student", "o*", "--allow-read", shared)
    assert "outside  5 / 8" in done.stdout
    assert "The earlier grades stand" in said_of(done.stdout, "own-data")
    assert records(course)["own-data", "work", "share"] == (2, False)
    assert (course / "autograded/own-data/ps/work.ipynb").exists()


def test_the_course_s_plugin_hooks_and_limits_apply(course):
    (course / "nbgrader_config.py").write_text(CONFIG)
    (course / "submitted/floods/ps/timestamp.txt").write_text("2026-03-01 12:00:00 UTC")
    with gradebook(course) as book:
        book.update_or_create_assignment("ps", duedate="2026-03-01 10:00:00 UTC")
    said = autograde_here(course, "ps/", "-f", "--student", "floods", "--notebook", "work").stdout
    assert "floods  3 / 8" in said and "Late by 2.0 hours, with a penalty of 2." in said
    assert len(outputs(course, "floods", 2)[0].text.splitlines()) == 5
    assert (course / "hooked").read_text() == "ps"


@pytest.mark.full
def test_the_documented_differences_are_real(course):
    (course / "nbgrader_config.py").unlink()
    nbgrader(course, "autograde", "ps", "--force", "--student", "w*")
    nbgrader(course, "autograde", "ps", "--force", "--student", "skips")
    theirs = records(course)
    assert theirs["warns", "work", "small"][0] == 0
    assert theirs["wrong", "work", "share"][0] == 2
    assert theirs["skips", "work", "small"][0] == 1
    for student in ("copies", "exits"):
        with pytest.raises(AssertionError, match="ERROR"):
            nbgrader(course, "autograde", "ps", "--force", "--student", student)


def test_unconfined_runs_shell_commands(course):
    assert (
        "shell  5 / 8" in autograde_here(course, "ps", "--student", "shell", "--unconfined").stdout
    )
    written = json.loads((course / "autograded/shell/ps/work.ipynb").read_text())
    assert written["metadata"]["gradebox"]["confinement"] == "none"


def test_another_language_is_held(course):
    assert "needs the ir kernel" in said_of(autograde_here(course, "stats").stdout, "right")


def test_no_landlock_no_grading(course):
    done = autograde(course, "ps", "--student", "shell", preexec_fn=refuse_landlock)
    assert done.returncode == 2 and "no Landlock" in done.stderr


def test_the_proof_notices_a_readable_secret(course, monkeypatch):
    from grader.errors import NoSandbox
    from grader.notebooks import autograde as batch
    from grader.notebooks.course import NotebookCourse

    real = batch.shell_policy

    def leaky(*arguments, **options):
        policy = real(*arguments, **options)
        return policy._replace(preload=(), readable=(*policy.readable, str(course / "source")))

    monkeypatch.setattr(batch, "shell_policy", leaky)
    with pytest.raises(NoSandbox, match="source"):
        list(
            batch.autograde(
                NotebookCourse("ps", {"root": str(course)}, force=True), batch.Options(1)
            )
        )


@pytest.mark.parametrize(
    ("arguments", "config", "message"),
    [
        (["pss"], "", "Did you mean ps?"),
        (["ps", "--student", "nobody"], "", "nothing to grade"),
        (["ps", "--notebook", "other"], "", "must match one of: work"),
        (["ps", "--allow-read", "."], "", "would show students"),
        (["ps", "--db", "sqlite:///none.db"], "", "There is no gradebook"),
        (["ps", "--db", "sqlite:///source/ps/work.ipynb"], "", "could not be used"),
        (["ps"], "c.Execute.timeout = = 3", "Correct nbgrader_config.py"),
        (["ps"], "c.Autograde.autograde_preprocessors = []", "nbgrader's own steps"),
    ],
)
def test_refusals(course, arguments, config, message):
    (course / "nbgrader_config.py").write_text(config)
    done = autograde_here(course, *arguments)
    assert done.exit_code == 2 and message in done.output
