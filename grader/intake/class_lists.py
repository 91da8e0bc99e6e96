"""Reads the students in a sheet's rows, and passes over totals, notes and signature lines."""

import re
from collections.abc import Iterator

from grader.core.errors import GradeboxError
from grader.intake.headers import IDENTITY
from grader.intake.model import Student
from grader.intake.names import HAN, squash
from grader.intake.sheets import Spreadsheet

_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
_TOTAL = re.compile(r"(?i)(grand )?(total|sum|average|mean|count)s?:?|合计|总计|平均分?")
_PLAIN_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.@/+-]*(?<![_.])")
_FORM_FIELD = re.compile(
    r"(?i):|_{3}|\.{3}|\b(sign(ed|ature)|unterschrift|instructor|lecturer|teacher|examiner)\b"
    r"|签[名字章]|教师|制表"
)


def students_in(sheet: Spreadsheet) -> Iterator[tuple[int, Student]]:
    """Each student with the number of their row, from 0. Every one must have an id."""
    id_is_plain: set[bool] = set()  # for the students so far
    for row, student in rows_in(sheet):
        # A note under the list has no ordinary id, and stands alone in its row or after a gap.
        is_plain = bool(_PLAIN_ID.fullmatch(student.id))
        is_apart = len(_filled(sheet, row)) == 1 or not _filled(sheet, row - 1)
        if student.id and not is_plain and is_apart and id_is_plain == {True}:
            continue
        if student.id:
            id_is_plain.add(is_plain)
            yield row, student
        elif squash(student.name):
            raise GradeboxError(
                f"{sheet.where(row)}: {student.name} has no id. Fill it in, or remove the row."
            )


def rows_in(sheet: Spreadsheet) -> Iterator[tuple[int, Student]]:
    """Each row of data, with whatever it says of a student. The id and name may be empty."""
    identity = set(sheet.columns.values())
    for row in range(sheet.header + 1, len(sheet.rows)):
        filled = _filled(sheet, row)
        fields = _fields(sheet, row)
        if not filled or sheet.rows[row] == sheet.rows[sheet.header] or _is_canvas_row(fields):
            continue
        is_comment = filled[0].startswith("#") and not sheet.is_brightspace
        if _TOTAL.fullmatch(filled[0]) or is_comment:
            continue
        if any("\n" in cell.strip() for at, cell in enumerate(sheet.rows[row]) if at in identity):
            raise GradeboxError(
                f"{sheet.where(row)}: a name or id runs over several lines. Check its quotes."
            )
        key = next(filter(None, map(fields.get, IDENTITY)), "")
        if _ROUNDED.fullmatch(key):
            raise GradeboxError(
                f"{sheet.where(row)}: a spreadsheet has rounded the id to {key}. Export the list "
                "again, with the ids as text."
            )
        if _is_form_field(key, filled):
            continue
        name = fields.get("name") or _full_name(fields.get("first", ""), fields.get("last", ""))
        lms_ids = tuple((role, fields[role]) for role in IDENTITY[1:] if fields.get(role))
        yield row, Student(key if squash(key) else "", name, lms_ids)


def _filled(sheet: Spreadsheet, row: int) -> list[str]:
    return [cell.strip() for cell in sheet.rows[row] if cell.strip()]


def _fields(sheet: Spreadsheet, row: int) -> dict[str, str]:
    fields = {role: sheet.value(row, role) for role in sheet.columns}
    if "moodle" in fields and (number := re.fullmatch(r"[^\d:]*(\d+)", fields["moodle"])):
        fields["moodle"] = number[1]
    if sheet.is_brightspace:
        return {role: value.removeprefix("#") for role, value in fields.items()}
    return fields


def _is_form_field(key: str, filled: list[str]) -> bool:
    """A line such as `Signature: ____`. A row with an ordinary id is never one."""
    if _PLAIN_ID.fullmatch(key):
        return key.casefold() in ("signature", "signed", "unterschrift")
    return bool(_FORM_FIELD.search(f"{key} {filled[0]}".replace("：", ":")))


def _is_canvas_row(fields: dict[str, str]) -> bool:
    """Canvas's rows of posting policy and points, and its test student."""
    if "canvas" not in fields:
        return False
    name = squash(fields.get("name") or fields.get("last", "") + fields.get("first", ""))
    return not fields["canvas"] or (name in ("studenttest", "teststudent") and not fields.get("id"))


def _full_name(first: str, last: str) -> str:
    return last + first if re.fullmatch(f"[{HAN}]+", last + first) else f"{first} {last}".strip()
