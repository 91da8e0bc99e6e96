"""`verify` advises where marks would be unfair, and `--strict` fails on it."""

import pytest

from tests.judge import toy_course
from tests.support import gradebox

HIDDEN, MANIFEST = "reference/toy/test_hidden.py", "exercises/toy/exercise.toml"


def verify(root, *options, status, seeds=3):
    return gradebox("verify", "--seeds", seeds, *options, cwd=root, status=status).stdout


def edited(root, *edits):
    toy_course.make(root)
    for file, before, after in edits:
        text = (root / file).read_text()
        assert before in text
        (root / file).write_text(text.replace(before, after))
    return root


def test_a_fair_exercise_passes_strictly(tmp_path):
    assert "Advice" not in verify(edited(tmp_path), "--strict", status=0)


def test_an_exercise_with_several_functions_in_a_part_still_verifies(tmp_path):
    files = [HIDDEN, "exercises/toy/test_public.py"]
    merged = [(file, '@part("spread")', '@part("total")') for file in files]
    edited(tmp_path, (MANIFEST, '[[parts]]\nname = "spread"\npoints = 1\n', ""), *merged)
    assert "spread has no part of its own" in verify(tmp_path, status=0)
    assert "grades total, but calls spread" in verify(tmp_path, "--strict", status=1)


def test_each_kind_of_unfairness_is_named(tmp_path):
    by_chance = "solution.mean.agrees_on(draw(sample, 6) + [([],)] * int(rng.integers(2)))"
    said = verify(
        edited(
            tmp_path,
            (MANIFEST, "points = 4", "points = 40"),
            (MANIFEST, '"centre"', '"x"'),
            (MANIFEST, '"spread"', '"centre"'),
            (MANIFEST, '"x"', '"spread"'),
            (HIDDEN, "test_mean(solution, draw)", "test_mean(solution, draw, rng)"),
            (HIDDEN, "solution.mean.agrees_on(draw(sample, 6))", by_chance),
        ),
        seeds=8,
        status=0,
    )
    assert "The corners of mean can cost over a tenth" in said
    assert "A wrong centre also costs points in spread" in said
    assert "fails toy/hidden/test_mean on some seeds only" in said


@pytest.mark.parametrize("name, told", [("np.mean", "Python has no np.mean"), ("sum", "allow sum")])
def test_a_bad_forbid_list_is_an_error(tmp_path, name, told):
    toy_course.make(tmp_path, f'forbid = ["{name}"]')
    assert told in verify(tmp_path, status=1)
