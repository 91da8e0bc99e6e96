"""Courses that rely on more than their cells. What the sandbox lacks is nobody's zero."""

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
    assert not (course / "autograded/ann").exists()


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
