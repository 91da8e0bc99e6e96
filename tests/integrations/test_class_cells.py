"""A class in a notebook: one cell, with a region for each method to write."""

import ast
import re

import pytest

from grader.core.inspection import functions_in, functions_of
from grader.integrations.nbgrader.answer_cells import BEGIN, END, answer_cells
from tests.support import BANK


def bodies(functions):
    return {name: ast.dump(function.body[-1]) for name, function in functions.items()}


@pytest.mark.parametrize("name", ["expected_sarsa", "nearest_neighbours"])
def test_the_cells_hold_the_reference_and_are_released_as_the_stub(name):
    exercise = BANK.exercise(name)
    source = "\n".join(text for _, text, _ in answer_cells(exercise))
    released = re.sub(f"{BEGIN}.*?{END}", "raise NotImplementedError", source, flags=re.DOTALL)
    assert ast.dump(ast.parse(released)) == ast.dump(ast.parse(exercise.stub.read_text("utf-8")))
    assert bodies(functions_of(ast.parse(source))) == bodies(functions_in(exercise.solution))
