"""Courses that rely on more than their cells. What the sandbox lacks is nobody's zero."""

import nbformat
import pytest

from tests.integrations.awkward_class import RIGHT, WRONG
from tests.integrations.courses import autograde_here, cell, check, nbgrader, said_of, write

SETTING = "import os\nk = int(os.environ['COURSE_FACTOR'])"


def with_setting(answer):
    return [
        cell(SETTING, "setting", locked=True),
        cell(answer, "double", solution=True),
        check("assert double(1) == k", "scaled"),
        check("assert double(2) == 4", "plain"),
    ]


def with_command(command, answer=RIGHT):
    return [cell(command, "shell", locked=True), *with_setting(f"k = 2\n{answer}")[1:]]


def steps(second="x += 2", last="assert queue.pop() == 2"):
    """Each test passes only where it stands, and only once."""
    return [
        cell("x = 5", "a1", solution=True),
        check("### BEGIN HIDDEN TESTS\nassert x == 5\n### END HIDDEN TESTS", "t1"),
        cell(second, "a2", solution=True),
        check("assert x > 6\n### BEGIN HIDDEN TESTS\nassert x == 7\n### END HIDDEN TESTS", "t2"),
        cell("queue = [1, 2]", "a3", solution=True),
        check(last, "t3"),
    ]


READS_K = "def double(x):\n    return int(open('k').read()) * x"
WRITER = [
    cell("import os\nos.mkdir('empty')\nos.remove('stale.txt')\nopen('data.txt', 'a').write('2')"),
    check("open('model.txt', 'w').write('3');", "writes"),
]
READER = [
    check("assert open('data.txt').read() + open('model.txt').read() == '123'", "reads"),
    check("import os\nassert os.path.isdir('empty') and not os.path.exists('stale.txt')", "lists"),
]
FOREST = """
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import cross_val_score
forest = RandomForestClassifier(2, n_jobs=2)
assert cross_val_score(forest, [[0], [1]] * 20, [0, 1] * 20, cv=2, n_jobs=2).min() == 1
"""


@pytest.fixture(scope="module")
def course(new_course):
    course = new_course()
    write(course / "source/setting/work.ipynb", with_setting(RIGHT))
    write(course / "source/pair/a.ipynb", WRITER)
    write(course / "source/pair/b.ipynb", READER)
    for name in ("data.txt", "stale.txt"):
        (course / "source/pair" / name).write_text("1")
    write(course / "source/forest/work.ipynb", [check(FOREST, "fits")])
    write(course / "source/steps/work.ipynb", steps())
    write(course / "source/lists/work.ipynb", with_command("!ls"))
    write(course / "source/fetches/work.ipynb", with_command("!echo 2 > k", READS_K))
    nbgrader(course, "generate_assignment", "*")
    return course


def test_a_test_that_the_source_fails_only_here_holds_the_work(course, monkeypatch):
    monkeypatch.setenv("COURSE_FACTOR", "2")
    write(course / "submitted/ann/setting/work.ipynb", with_setting(RIGHT))
    write(course / "submitted/bob/setting/work.ipynb", with_setting(f"k = 1\n{WRONG}"))
    said = autograde_here(course, "setting").stdout
    assert said_of(said, "ann").startswith("ann  held")
    assert "Cell setting raises KeyError: 'COURSE_FACTOR'" in said_of(said, "ann")
    assert "bob  1 / 2" in said  # he lost only what the source earns here


def test_a_test_that_the_source_fails_anywhere_is_scored_as_nbgrader_would(course):
    write(course / "submitted/cy/setting/work.ipynb", with_setting(RIGHT))
    assert "cy  1 / 2" in autograde_here(course, "setting", "--student", "cy").stdout


def test_a_crash_does_not_lose_what_an_earlier_notebook_wrote(course):
    crash = cell("import os\nopen('data.txt', 'w').close()\nos._exit(1)")
    write(course / "submitted/dee/pair/a.ipynb", WRITER)
    write(course / "submitted/dee/pair/b.ipynb", [crash, *READER])
    assert "dee  3 / 3" in autograde_here(course, "pair").stdout


@pytest.mark.full
def test_scikit_learn_s_n_jobs_needs_no_process(course):
    write(course / "submitted/eli/forest/work.ipynb", [check(FOREST, "fits")])
    assert "eli  1 / 1" in autograde_here(course, "forest").stdout


def test_cells_that_lost_their_metadata_are_known_by_their_text_or_held(course):
    released = nbformat.read(course / "release/steps/work.ipynb", 4).cells

    def stripped(second="x += 2", last=released[5].source):
        texts = ["x = 5", released[1].source, second, released[3].source, "queue = [1, 2]", last]
        return [*map(cell, texts)]

    notebooks = {
        "all": stripped(),
        "one": [*steps()[:5], cell("assert queue.pop()==2\r\n")],
        "wrong": [*steps("x += 3")[:2], *stripped("x += 3")[2:]],
        "edited": stripped(last="assert queue.pop() == 2  # passes"),
        "padded": [*stripped(), cell("")],
    }
    for student, cells in notebooks.items():
        write(course / "submitted" / student / "steps/work.ipynb", cells)
    said = autograde_here(course, "steps").stdout
    results = [said_of(said, student).split("  ")[1][:5].strip() for student in notebooks]
    assert results == ["3 / 3", "3 / 3", "2 / 3", "held", "held"]


def test_the_course_s_own_command_holds_only_those_whom_it_may_have_cost(course):
    notebooks = {
        ("fay", "lists"): with_command("!ls", WRONG),
        ("gus", "lists"): with_command("!ls", f"!pip install helper\n{WRONG}"),
        ("hal", "lists"): with_command("!ls", READS_K),
        ("ivy", "fetches"): with_command("!echo 2 > k", READS_K),
    }
    for (student, assignment), cells in notebooks.items():
        write(course / "submitted" / student / assignment / "work.ipynb", cells)
    said = autograde_here(course, "lists").stdout + autograde_here(course, "fetches").stdout
    assert "fay  0 / 2" in said
    assert all(f"{student}  held" in said for student in ("gus", "hal", "ivy"))
