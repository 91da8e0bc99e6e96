"""However cells are copied, deleted, moved or edited, each test comes back once and unchanged."""

import random

import nbformat
import pytest

from grader.integrations.nbgrader.database import Master, MasterCell
from grader.integrations.nbgrader.restore import restore
from grader.integrations.nbgrader.submitted_notebooks import SubmittedCell


def master_of(rng):
    cells = {}
    for index in range(rng.randint(1, 8)):
        grade, solution = rng.choice([(True, False), (False, True), (True, True), (False, False)])
        marks = {"grade_id": f"c{index}", "grade": grade, "solution": solution}
        cells[f"c{index}"] = MasterCell(
            "code", f"master {index}", marks | {"locked": not solution}, f"released {index}"
        )
    return Master({}, cells)


def mangled(master, rng):
    cells = [
        SubmittedCell(rng.choice(["code", "markdown", "raw"]), f"own {name} {copy}", grade_id)
        for name in master.cells
        for copy in range(rng.choice([0, 1, 1, 2]))
        for grade_id in [rng.choice([name, name, name, "", "unknown"])]
    ]
    if rng.random() < 0.3:
        rng.shuffle(cells)
    return cells


@pytest.mark.parametrize("seed", range(3))
def test_any_mangling(seed):
    rng = random.Random(seed)
    for _ in range(100):
        master = master_of(rng)
        handed = mangled(master, rng)
        notebook, _ = restore(handed, master, [])
        nbformat.validate(notebook)
        for name, original in master.cells.items():
            marked = [c for c in notebook.cells if c.metadata.get("nbgrader") == original.metadata]
            if original.metadata["locked"]:
                assert [(c.cell_type, c.source) for c in marked] == [("code", original.source)]
            else:
                handed_in = any(cell.grade_id == name for cell in handed)
                assert len(marked) == (original.metadata["grade"] or handed_in)
                assert original.source not in [c.source for c in notebook.cells]
        locked = {name for name, cell in master.cells.items() if cell.metadata["locked"]}
        own = [cell.source for cell in handed if cell.grade_id not in locked]
        assert [c.source for c in notebook.cells if c.source in own] == own


@pytest.mark.parametrize("seed", range(3))
def test_losing_any_metadata_changes_no_code_that_runs(seed):
    rng = random.Random(seed)
    for _ in range(100):
        master = master_of(rng)
        whole = [
            SubmittedCell("code", cell.released if cell.metadata["locked"] else f"own {name}", name)
            for name, cell in master.cells.items()
        ]
        stripped = [cell._replace(grade_id=rng.choice([cell.grade_id, ""])) for cell in whole]
        (expected, _), (actual, guessed) = (restore(each, master, []) for each in (whole, stripped))
        code = [cell.source for cell in actual.cells if not cell.source.startswith("#")]
        assert code == [cell.source for cell in expected.cells] and not guessed
