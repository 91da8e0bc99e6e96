"""What a solution may open through a test's patch of `open`."""

from unittest import mock

import pytest

from grader.judge import patched_open
from grader.judge.assertions import Mismatch


@pytest.fixture
def opener():
    source = b'patch("work.open", lambda *_: "notes.txt")'
    names = patched_open.readable_names([source], "work")
    return patched_open.PatchedOpen(names, lambda: lambda *_args, **_options: "a file").open


def test_a_name_in_the_test_file_is_read(opener):
    assert opener("notes.txt") == opener("notes.txt", "rb") == "a file"
    assert opener("notes.txt", mode="r", encoding="utf-8", newline=None) == "a file"


@pytest.mark.parametrize(
    ("args", "options"),
    [
        (["solution.py"], {}),
        ([3], {}),
        (["notes.txt", "w"], {}),
        (["notes.txt"], {"mode": "r+"}),
        (["notes.txt"], {"opener": print}),
    ],
)
def test_nothing_else_reaches_the_patch(opener, args, options):
    with pytest.raises(Mismatch):
        opener(*args, **options)


def test_an_open_that_is_not_patched_is_never_used():
    patched = patched_open.PatchedOpen(frozenset([__file__]), lambda: None)
    with patched.set_aside():
        assert patched.open(__file__) is None


def test_the_judge_keeps_the_real_open_during_a_call():
    real, patched = open, patched_open.PatchedOpen(frozenset(["notes.txt"]), lambda: None)
    with mock.patch("builtins.open", return_value="a file") as patch:
        with patched.set_aside():
            assert open is real and patched.open("notes.txt") == "a file"
        assert open is patch
