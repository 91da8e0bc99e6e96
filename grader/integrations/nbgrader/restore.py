"""Rebuilding a student's notebook around the master's tests, points and locked cells."""

from typing import Any

import nbformat
from nbformat import NotebookNode

from grader.integrations.nbgrader import secret_cell
from grader.integrations.nbgrader.database import Master, MasterCell
from grader.integrations.nbgrader.submitted_notebooks import SubmittedCell

_MISSING = "This answer cell was missing. Look for the answer in the cells around it."


def restore(submitted: list[SubmittedCell], master: Master, notes: list[str]) -> NotebookNode:
    """A notebook without outputs, with each graded or locked cell exactly once."""
    cells = _without_copies(submitted, master, notes)
    _add_missing(cells, master, notes)
    nodes = [
        _node(cell, master.cells.get(cell.grade_id), notes) | {"id": f"cell-{index}"}
        for index, cell in enumerate(cells)
    ]
    metadata = {"kernelspec": master.kernelspec} if master.kernelspec else {}
    document = {"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": nodes}
    notebook: NotebookNode = nbformat.from_dict(document)
    return notebook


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
