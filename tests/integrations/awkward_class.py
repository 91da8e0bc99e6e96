"""One class of awkward notebooks, graded once by the installed command."""

import socket
from types import SimpleNamespace

import nbformat
import pytest

from tests.integrations.courses import autograde, cell, check, nbgrader, records, write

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
    "moves": (
        notebook(f"import os\nos.mkdir('d')\n%cd d\n%cd -\n{RIGHT}"),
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
HELD = {
    "lacks": (notebook("import course_package\n" + RIGHT), "package course_package"),
    "shell": (notebook("files = !ls\nassert files\n" + RIGHT), "needs a shell command"),
    "process": (notebook("import subprocess\nsubprocess.run('true')\n" + RIGHT), "another process"),
    "folders": (notebook(before=["import os; os.makedirs('a/' * 50)"]), "over 40 deep"),
}


def grade_the_class(course):
    hidden = f"\n### BEGIN HIDDEN TESTS\n{HIDDEN}\n### END HIDDEN TESTS"
    write(
        course / "source/ps/work.ipynb",
        [
            *notebook(hidden=hidden),
            cell("import matplotlib\nimport os, course_package"),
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
