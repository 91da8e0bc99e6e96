"""Replaces cells in a sheet, and keeps its encoding, quoting and line ends."""

import csv
import io
import re
from collections.abc import Collection, Mapping

from grader.core.errors import GradeboxError
from grader.core.text import decode, encode_like
from grader.intake.sheets import Spreadsheet

Edits = Mapping[int, Mapping[int, str | float]]  # by row and then column, from 0


def edited(sheet: Spreadsheet, edits: Edits, *, decimal: str, dropped: Collection[int]) -> bytes:
    """The sheet's file with `edits` made, and without the columns in `dropped`."""
    if not sheet.delimiter:
        from grader.intake.workbook_edits import edited_workbook

        return edited_workbook(sheet, edits, dropped)
    data = sheet.path.read_bytes()
    text = decode(data).removeprefix("\ufeff")
    if "\0" in text:  # UTF-16 with no byte-order mark
        raise GradeboxError(
            f"{sheet.path} can't be written back in its encoding. Save it as UTF-8."
        )
    lines = list(io.StringIO(text, newline=""))
    reader = csv.reader(lines, delimiter=sheet.delimiter, skipinitialspace=True)
    records, start = [], 0
    for row, _ in enumerate(reader):
        record = "".join(lines[start : reader.line_num])
        cells = {
            column: value if isinstance(value, str) else f"{value:.2f}".replace(".", decimal)
            for column, value in edits.get(row, {}).items()
        }
        records.append(_record(record, sheet.delimiter, cells, dropped))
        start = reader.line_num
    return encode_like(data, "".join(records))


def _record(record: str, delimiter: str, cells: dict[int, str], dropped: Collection[int]) -> str:
    body = record.rstrip("\r\n")
    end = re.escape(delimiter)
    fields = re.findall(f'((?: *"(?:[^"]|"")*+")?[^{end}]*){end}', body + delimiter)
    fields += [""] * (max(cells, default=0) + 1 - len(fields))
    for column, value in cells.items():
        quote = fields[column].startswith('"') or re.search(f'["\r\n{end}]', value)
        fields[column] = '"{}"'.format(value.replace('"', '""')) if quote else value
    kept = (text for column, text in enumerate(fields) if column not in dropped)
    return delimiter.join(kept) + record[len(body) :]
