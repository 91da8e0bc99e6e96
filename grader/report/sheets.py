"""Marks as CSV, XLSX and JSON."""

import csv
import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any, TextIO

from grader.core.text import inert
from grader.gradebook.marks import Mark, MarkSheet, result_of
from grader.report.formatting import STATUS, cell, number

RESULTS_FORMAT = 1
Cell = str | float | None


def _table(sheet: MarkSheet) -> Iterator[list[Cell]]:
    exercises = [each.id for each in sheet.exercises]
    yield ["student", "name", *exercises, "total", "max_score", "percent", "status", "notes"]
    for row in sheet:
        percent = None if row.percent is None else round(row.percent, 2)
        yield [
            *(inert(row.student.id), inert(row.student.name), *map(cell, row.marks)),
            *(row.total, row.out_of, percent, STATUS[row.status], inert("; ".join(row.notes))),
        ]


def write_csv(sheet: MarkSheet, out: TextIO) -> None:
    csv.writer(out).writerows(map(_csv_text, cells) for cells in _table(sheet))


def _csv_text(value: Cell) -> str:
    if not isinstance(value, str):
        return number(value, 4)
    # A spreadsheet would run it as a formula, even from inside quotes.
    return f"'{value}" if value.lstrip().startswith(tuple("=+-@＝＋－＠")) else value


def write_xlsx(sheet: MarkSheet, out: Path) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    workbook = Workbook(write_only=True)
    page = workbook.create_sheet("Grades")
    page.freeze_panes = "C2"
    widths = [16, 22, *(max(10, len(each.id) + 3) for each in sheet.exercises), 9, 12, 10, 19, 60]
    for column, width in enumerate(widths, 1):
        page.column_dimensions[get_column_letter(column)].width = width

    def text(value: str, bold: bool) -> Any:
        made = WriteOnlyCell(page, value.replace("\ufffe", "").replace("\uffff", ""))
        made.data_type = "s"  # never a formula or an error code
        made.number_format = "@"  # nor becomes one, or loses its zeros, when edited
        if bold:
            made.font = Font(bold=True)
        return made

    for index, cells in enumerate(_table(sheet)):
        page.append([text(v, not index) if isinstance(v, str) and v else v for v in cells])
    workbook.save(out)


def write_json(sheet: MarkSheet, out: TextIO, **extra: object) -> None:
    """One document, as in `schemas/results.json`, written a student at a time."""
    head = {
        "format": RESULTS_FORMAT,
        "assignment": sheet.assignment and sheet.assignment.name,
        "seed_id": sheet.book.seed_id,
        "cases": [asdict(each.case) for each in sheet.cases],
        **extra,
    }
    out.write(f'{json.dumps(head)[:-1]}, "results": [')
    students, separator = [], "\n"
    for row in sheet:
        for mark in row.marks:
            out.write(separator + json.dumps(mark_fields(sheet, row.student.id, mark)))
            separator = ",\n"
        total = {"status": row.status, "score": row.total, "max_score": row.out_of}
        students.append(json.dumps({"student": row.student.id, "name": row.student.name} | total))
    out.write('\n], "students": [\n' + ",\n".join(students) + "\n]}\n")


def mark_fields(sheet: MarkSheet, student: str, mark: Mark) -> dict[str, Any]:
    """One item of `results`."""
    attempt = mark.attempt
    judged = result_of(sheet.book, mark)
    return {
        "student": student,
        "exercise": mark.exercise.id,
        "status": mark.status,
        **(judged or {"parts": []}),
        "score": mark.score,
        "max_score": mark.exercise.points,
        "raw_score": attempt and attempt.score,
        "file": attempt and attempt.path,
        "late": mark.lateness.label,
        "penalty": mark.lateness.penalty,
        "overridden": bool(mark.override),
        "staff_notes": mark.notes,
    }
