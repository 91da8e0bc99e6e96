"""A sheet with some cells replaced: the same encoding, quoting and line ends everywhere else."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Mapping

from grader.core.errors import GradeboxError
from grader.core.text import decode
from grader.intake.sheets import Sheet

Edits = Mapping[tuple[int, int], str | float]  # by row and column, from 0


def edited(sheet: Sheet, edits: Edits, *, decimal: str = ".") -> bytes:
    if not sheet.delimiter:
        from grader.intake.workbook_edits import edited_workbook

        return edited_workbook(sheet, edits)
    data = sheet.path.read_bytes()
    text = decode(data).removeprefix("\ufeff")
    by_row: dict[int, dict[int, str]] = defaultdict(dict)
    for (row, column), value in edits.items():
        shown = value if isinstance(value, str) else f"{value:.2f}".replace(".", decimal)
        by_row[row][column] = shown
    lines = list(io.StringIO(text, newline=""))
    reader = csv.reader(lines, delimiter=sheet.delimiter, skipinitialspace=True)
    records, start = [], 0
    for row, _ in enumerate(reader):
        record = "".join(lines[start : reader.line_num])
        records.append(_record(record, sheet.delimiter, by_row[row]) if row in by_row else record)
        start = reader.line_num
    for encoding in ("utf-8", "utf-16-le", "utf-16-be", "gb18030", "cp1252"):
        for mark in ("", "\ufeff"):
            if (mark + text).encode(encoding, "replace") == data:
                return (mark + "".join(records)).encode(encoding, "xmlcharrefreplace")
    raise GradeboxError(f"{sheet.path} can't be written back in its encoding. Save it as UTF-8.")


def _record(record: str, delimiter: str, cells: dict[int, str]) -> str:
    body = record.rstrip("\r\n")
    end = re.escape(delimiter)
    fields = re.findall(f'((?: *"(?:[^"]|"")*+")?[^{end}]*){end}', body + delimiter)
    fields += [""] * (max(cells) + 1 - len(fields))
    for column, value in cells.items():
        quote = fields[column].startswith('"') or re.search(f'["\r\n{end}]', value)
        fields[column] = '"{}"'.format(value.replace('"', '""')) if quote else value
    return delimiter.join(fields) + record[len(body) :]
