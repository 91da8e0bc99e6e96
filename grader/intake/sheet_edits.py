"""Replaces cells in a sheet, and keeps its encoding, quoting and line ends."""

import csv
import io
import re
from collections.abc import Mapping

from grader.core.errors import GradeboxError
from grader.core.text import decode
from grader.intake.sheets import Spreadsheet

Edits = Mapping[int, Mapping[int, str | float]]  # by row and then column, from 0


def edited(sheet: Spreadsheet, edits: Edits, *, decimal: str = ".") -> bytes:
    if not sheet.delimiter:
        from grader.intake.workbook_edits import edited_workbook

        return edited_workbook(sheet, edits)
    data = sheet.path.read_bytes()
    text = decode(data).removeprefix("\ufeff")
    lines = list(io.StringIO(text, newline=""))
    reader = csv.reader(lines, delimiter=sheet.delimiter, skipinitialspace=True)
    records, start = [], 0
    for row, _ in enumerate(reader):
        record = "".join(lines[start : reader.line_num])
        records.append(_record(record, sheet.delimiter, edits.get(row, {}), decimal))
        start = reader.line_num
    for encoding in ("utf-8", "utf-16-le", "utf-16-be", "gb18030", "cp1252"):
        for mark in ("", "\ufeff"):
            if (mark + text).encode(encoding, "replace") == data:
                return (mark + "".join(records)).encode(encoding, "xmlcharrefreplace")
    raise GradeboxError(f"{sheet.path} can't be written back in its encoding. Save it as UTF-8.")


def _record(record: str, delimiter: str, cells: Mapping[int, str | float], decimal: str) -> str:
    body = record.rstrip("\r\n")
    end = re.escape(delimiter)
    fields = re.findall(f'((?: *"(?:[^"]|"")*+")?[^{end}]*){end}', body + delimiter)
    fields += [""] * (max(cells, default=0) + 1 - len(fields))
    for column, cell in cells.items():
        value = cell if isinstance(cell, str) else f"{cell:.2f}".replace(".", decimal)
        quote = fields[column].startswith('"') or re.search(f'["\r\n{end}]', value)
        fields[column] = '"{}"'.format(value.replace('"', '""')) if quote else value
    return delimiter.join(fields) + record[len(body) :]
