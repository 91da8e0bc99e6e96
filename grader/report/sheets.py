"""Marks as CSV, XLSX and JSON."""

import csv
import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any, TextIO

from grader.core.text import inert
from grader.gradebook.marks import Mark, MarkSheet, result_of
from grader.gradebook.totals import Subtotal
from grader.report.formatting import STATUS, number, score_cells, score_columns

RESULTS_FORMAT = 1
Cell = str | float | None


def _table(sheet: MarkSheet) -> Iterator[list[Cell]]:
    exercises = score_columns(sheet)
    yield ["student", "name", *exercises, "total", "max_score", "percent", "status", "notes"]
    for row in sheet:
        percent = None if row.percent is None else round(row.percent, 2)
        yield [
            *(inert(row.student.id), inert(row.student.name), *score_cells(sheet, row)),
            *(row.total, row.out_of, percent, STATUS[row.status], inert("; ".join(row.notes))),
        ]


def write_csv(sheet: MarkSheet, out: TextIO) -> None:
    csv.writer(out).writerows(map(csv_text, cells) for cells in _table(sheet))


def csv_text(value: Cell) -> str:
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
    widths = [16, 22, *(max(10, len(each) + 3) for each in score_columns(sheet)), 9, 12, 10, 19, 60]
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
        "assignment": sheet.assignments[0].name if len(sheet.assignments) == 1 else None,
        "seed_id": sheet.book.seed_id,
        "cases": [asdict(each.case) for each in sheet.cases],
        **extra,
    }
    out.write(f'{json.dumps(head)[:-1]}, "results": [')
    students, separator = [], "\n"
    for row in sheet:
        for mark in (each for each in row.marks if each.shown):
            out.write(separator + json.dumps(mark_fields(sheet, row.student.id, mark)))
            separator = ",\n"
        total: dict[str, object] = {
            "status": row.status,
            "score": row.total,
            "max_score": row.out_of,
        }
        if len(sheet.spanned) > 1:
            total["subtotals"] = list(map(_subtotal_fields, row.subtotals))
        if row.bonuses:
            total["bonus"] = sum(each.value for each in row.bonuses)
        students.append(json.dumps({"student": row.student.id, "name": row.student.name} | total))
    out.write('\n], "students": [\n' + ",\n".join(students) + "\n]}\n")


def _subtotal_fields(subtotal: Subtotal) -> dict[str, object]:
    return {
        "assignment": subtotal.assignment.name or None,
        "status": subtotal.status,
        "score": subtotal.score if subtotal.status == "graded" else None,
        "max_score": subtotal.out_of,
        "dropped": subtotal.dropped,
    }


def mark_fields(sheet: MarkSheet, student: str, mark: Mark) -> dict[str, Any]:
    """One item of `results`."""
    attempt = mark.attempt
    judged = result_of(sheet.book, mark)
    rubric = [
        {
            "name": each.target,
            "score": each.value,
            "max_score": each.out_of,
            "comment": each.comment,
        }
        for each in mark.rubric
    ]
    return {
        "student": student,
        "exercise": mark.exercise.id,
        "status": mark.status,
        **(judged or {"parts": []}),
        "score": mark.score,
        "max_score": mark.exercise.points,
        "raw_score": mark.raw_score,
        "file": attempt and attempt.path,
        "late": mark.lateness.label,
        "penalty": mark.lateness.penalty,
        "overridden": bool(mark.override),
        "staff_notes": mark.notes,
        "counted": mark.counted,
        "group": (attempt and attempt.team) or None,
        **({"rubric": rubric} if mark.exercise.by_hand else {}),
    }
