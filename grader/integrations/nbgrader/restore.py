"""Rebuilding a student's notebook around the master's tests, points and locked cells."""

from itertools import groupby
from typing import Any

import nbformat
from nbformat import NotebookNode

from grader.integrations.nbgrader import secret_cell
from grader.integrations.nbgrader.database import Master, MasterCell
from grader.integrations.nbgrader.submitted_notebooks import SubmittedCell

_MISSING = "This answer cell was missing. Look for the answer in the cells around it."


def restore(
    submitted: list[SubmittedCell], master: Master, notes: list[str]
) -> tuple[NotebookNode, list[int]]:
    """A notebook without outputs, with each graded or locked cell exactly once.

    Also returns the indices of the code cells whose place among the student's is a guess.
    """
    cells = _without_copies(submitted, master, notes)
    _identify_by_text(cells, master, notes)
    # An empty cell may be a test that is all hidden, or just an empty cell.
    certain = {cell.grade_id for cell in cells if cell.source.strip()}
    certain |= {cell.grade_id for cell in submitted}
    _add_missing(cells, master, notes)
    nodes = [
        _node(cell, master.cells.get(cell.grade_id), notes) | {"id": f"cell-{index}"}
        for index, cell in enumerate(cells)
    ]
    metadata = {"kernelspec": master.kernelspec} if master.kernelspec else {}
    document = {"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": nodes}
    notebook: NotebookNode = nbformat.from_dict(document)
    return notebook, _guessed_places(cells, master.cells.keys() & certain, master)


def _without_copies(
    submitted: list[SubmittedCell], master: Master, notes: list[str]
) -> list[SubmittedCell]:
    """Copies become ordinary cells. The last counts, but an answer beats an untouched stub."""
    places: dict[str, list[int]] = {}
    for index, cell in enumerate(submitted):
        if cell.grade_id in master.cells:
            places.setdefault(cell.grade_id, []).append(index)
    counted = set()
    for name, indices in places.items():
        original = master.cells[name]
        if len(indices) > 1:
            notes.append(f"Cell {name} stands {len(indices)} times. One copy was graded.")
        answered = [index for index in indices if submitted[index].source != original.source]
        counted.add((answered if answered and original.metadata["solution"] else indices)[-1])
    return [
        cell if index in counted else cell._replace(grade_id="")
        for index, cell in enumerate(submitted)
    ]


def _identify_by_text(cells: list[SubmittedCell], master: Master, notes: list[str]) -> None:
    """Some editors drop a cell's metadata. A locked cell is then known by its text."""
    present = {cell.grade_id for cell in cells}
    missing: dict[str, list[str]] = {}
    released = {}
    for name, original in master.cells.items():
        if original.metadata["locked"] and name not in present:
            text = released[_unspaced(original.source)] = _unspaced(original.released)
            missing.setdefault(text, []).append(name)
    places: dict[str, list[int]] = {}
    for index, cell in enumerate(cells):
        if not cell.grade_id:
            text = _unspaced(cell.source)
            places.setdefault(released.get(text, text), []).append(index)
    known = []
    for text, names in missing.items():
        if len(names) == len(places.get(text, ())):
            for name, index in zip(names, places[text], strict=True):
                cells[index] = cells[index]._replace(grade_id=name)
            known += names
    if known:
        notes.append(f"These cells had lost their metadata: {', '.join(known)}.")


def _unspaced(text: str) -> str:
    return "".join(text.split())


def _guessed_places(cells: list[SubmittedCell], certain: set[str], master: Master) -> list[int]:
    """Locked code that we placed next to unmarked code, which may belong before or after it."""
    guessed = []
    for _, group in groupby(enumerate(cells), key=lambda each: each[1].grade_id in certain):
        code = [(index, cell) for index, cell in group if cell.cell_type == "code"]
        if any(not cell.grade_id and cell.source.strip() for _, cell in code):
            guessed += [index for index, cell in code if _is_locked(cell, master)]
    return guessed


def _is_locked(cell: SubmittedCell, master: Master) -> bool:
    return bool(cell.grade_id and master.cells[cell.grade_id].metadata["locked"])


def _add_missing(cells: list[SubmittedCell], master: Master, notes: list[str]) -> None:
    order = list(master.cells)
    present = {cell.grade_id for cell in cells}
    for rank, (name, original) in enumerate(master.cells.items()):
        kind = original.metadata
        # A stub is never put back: it would replace an answer that was typed into a new cell.
        if name in present or (kind["solution"] and not kind["grade"]):
            continue
        places = {cell.grade_id: index for index, cell in enumerate(cells)}
        if kind["grade"]:  # as late as it can stand, after any cells that the student added
            place = next((places[each] for each in order[rank:] if each in places), len(cells))
        else:
            place = next((places[each] + 1 for each in order[rank::-1] if each in places), 0)
        comment = "# " if original.cell_type == "code" else ""
        cells.insert(place, SubmittedCell(original.cell_type, comment + _MISSING, name))
        remedy = "needs a manual grade" if kind["solution"] else "was put back"
        notes.append(f"Cell {name} was missing, and {remedy}.")


def _node(cell: SubmittedCell, original: MasterCell | None, notes: list[str]) -> dict[str, Any]:
    node: dict[str, Any] = {"cell_type": cell.cell_type, "source": cell.source, "metadata": {}}
    if original:
        if cell.cell_type != original.cell_type:
            notes.append(f"Cell {cell.grade_id} was changed back to {original.cell_type}.")
        node |= {"cell_type": original.cell_type, "metadata": {"nbgrader": original.metadata}}
        if cell.grade_id == secret_cell.GRADE_ID:
            node["metadata"] |= secret_cell.METADATA
    if original and original.metadata["locked"]:
        node["source"] = original.source
    elif "skip-execution" in cell.tags:
        node["metadata"]["tags"] = ["skip-execution"]
    if node["cell_type"] == "code":
        return node | {"outputs": [], "execution_count": None}
    if cell.attachments and is_valid(cell.attachments, "misc/attachments"):
        node["attachments"] = cell.attachments
    return node


def is_valid(value: object, definition: str) -> bool:
    """Whether `value` fits one of the definitions in nbformat's schema."""
    try:
        nbformat.validate(value, ref=definition, version=4, version_minor=5)
    except (nbformat.ValidationError, RecursionError):
        return False
    return True
