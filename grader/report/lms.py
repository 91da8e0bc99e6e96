"""Fills one column of the LMS's grade sheet with marks."""

import html
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from grader.core.errors import GradeboxError
from grader.core.text import inert
from grader.intake.class_lists import students_in
from grader.intake.model import Student
from grader.intake.names import squash
from grader.intake.roster import Roster
from grader.intake.sheet_edits import edited
from grader.intake.sheets import Spreadsheet, read_sheet

_CANVAS_COLUMN = re.compile(r"(.*) \(\d+\)")
_BLACKBOARD_COLUMN = re.compile(r"(.*?) ?\[[^\]\d]*([\d.,]+)[^\]]*\] ?\|\d+")
_MOODLE = {
    "grade": ("grade", "成绩", "评分"),
    "maximum": ("maximumgrade", "最高成绩", "最高分"),
    "editable": ("gradecanbechanged",),
    "comment": ("feedbackcomments", "评语", "反馈意见"),
}


@dataclass(frozen=True)
class SheetMark:
    student: Student
    score: float | None  # None leaves the cell as it was
    excused: bool = False
    comment: str = ""


@dataclass
class FilledSheet:
    lms: str
    column: str
    written: int = 0
    notes: list[str] = field(default_factory=list)


def fill_sheet(
    sheet: Path,
    out: Path,
    marks: Iterable[SheetMark],
    *,
    title: str,
    max_score: float,
    column: str | None = None,
) -> FilledSheet:
    """Copy `sheet` to `out`, with `marks` in `column`, or else in the column called `title`."""
    table = read_sheet(sheet)
    lms = _lms(table)
    target = _target(table, lms, title, column)
    filled = FilledSheet(lms, table.titles[target])
    marks = list(marks)
    by_id = {mark.student.id: mark for mark in marks if mark.score is not None or mark.excused}
    remarks: dict[str, list[str]] = {}
    edits: dict[int, dict[int, str | float]] = defaultdict(dict)
    comments = _moodle_column(table, "comment")
    for row, student, by_name in _rows(table, [mark.student for mark in by_id.values()]):
        mark = by_id.pop(student.id, None)
        if mark is None:
            raise GradeboxError(
                f"{sheet}, row {row + 1}: a second row for {student.id}. Remove one."
            )
        if obstacle := _reason_to_skip(table, lms, row, target, mark):
            remarks.setdefault(obstacle, []).append(student.id)
            continue
        if by_name:
            remarks.setdefault("Matched by name alone", []).append(student.id)
        if mark.excused or mark.score is None:
            edits[row][target] = "EX"
        else:
            maximum = _number(table, _maximum(table, lms, row, target)) or max_score
            score = round(mark.score * maximum / max_score if max_score else mark.score, 2)
            edits[row][target] = score
            scaled = f"Scores are scaled from {max_score:g} points to the sheet's {maximum:g}."
            if maximum != max_score and scaled not in filled.notes:
                filled.notes.append(scaled)
            if lms == "Moodle" and not 0 <= score <= maximum:
                remarks.setdefault("Out of range, so Moodle will skip", []).append(student.id)
        if mark.comment and comments is not None and not table.cell(row, comments):
            edits[row][comments] = _as_html(mark.comment)
        filled.written += 1
    if by_id and not filled.written and not remarks:
        raise GradeboxError(
            f"No graded student has a row in {sheet}. Check that it is this class's, and grade "
            "with it as the --roster."
        )
    if by_id:
        remarks["No row in the sheet"] = list(by_id)
    known = {row for row, _, _ in _rows(table, [mark.student for mark in marks])}
    if strangers := [each.id for row, each in students_in(table) if row not in known]:
        remarks["Not in the gradebook, as the sheet was not its --roster"] = strangers
    filled.notes += [f"{remark}: {', '.join(ids)}." for remark, ids in remarks.items()]
    out.write_bytes(edited(table, edits, decimal=_decimal_mark(table, lms, target)))
    return filled


def _lms(table: Spreadsheet) -> str:
    if "canvas" in table.columns:
        return "Canvas"
    if "moodle" in table.columns:
        return "Moodle"
    return "Blackboard" if any(map(_BLACKBOARD_COLUMN.fullmatch, table.titles)) else "spreadsheet"


def _moodle_column(table: Spreadsheet, role: str) -> int | None:
    found = (at for at, title in enumerate(table.titles) if squash(title) in _MOODLE[role])
    return next(found, None) if "moodle" in table.columns else None


def _target(table: Spreadsheet, lms: str, title: str, column: str | None) -> int:
    pattern = {"Canvas": _CANVAS_COLUMN, "Blackboard": _BLACKBOARD_COLUMN}.get(lms)
    free = {at: text for at, text in enumerate(table.titles) if at not in table.columns.values()}
    matches = {at: pattern.fullmatch(text) for at, text in free.items()} if pattern else {}
    names = {at: found[1] for at, found in matches.items() if found} or free
    if column is None and (grade := _moodle_column(table, "grade")) is not None:
        return grade
    wanted = column or title
    found = [at for at, text in free.items() if text == wanted.strip()]
    found = found or [at for at, name in names.items() if squash(name) == squash(wanted)]
    if not found and column is None and pattern and len(names) == 1:
        rows = [row for row, _ in students_in(table)]
        found = [
            at for at in names if not any(re.search(r"\d", table.cell(row, at)) for row in rows)
        ]
    if len(found) == 1:
        return found[0]
    choices = ", ".join(repr(free[at]) for at in found or names) or "none yet, so add one"
    raise GradeboxError(
        f"{table.path} has {'several columns' if found else 'no column'} called {wanted!r}. "
        f"Name one with --column: {choices}."
    )


def _rows(table: Spreadsheet, students: list[Student]) -> Iterator[tuple[int, Student, bool]]:
    """Each row that is a graded student's, and whether only the name says so."""
    graded = Roster(students)
    rows = list(students_in(table))
    namesakes = Counter(squash(listed.name) for _, listed in rows)
    unmatched, taken = [], set()
    for row, listed in rows:
        by_lms = (graded.with_id(kind, value) for kind, value in listed.lms_ids)
        accounts = [listed.id] if table.value(row, "id") else []
        accounts += [table.value(row, role) for role in ("login", "email")]
        by_account = (graded.with_account(each) for each in accounts if each)
        if student := next(filter(None, (*by_lms, *by_account)), None):
            taken.add(student.id)
            yield row, student, False
        elif not table.value(row, "id") and namesakes[squash(listed.name)] == 1:
            unmatched.append((row, listed))
    for row, listed in unmatched:
        student = graded.with_name(listed.name).student
        if student and student.id not in taken:
            # The same name with another address or account is another person.
            kinds = {kind for kind, _ in student.lms_ids} & {kind for kind, _ in listed.lms_ids}
            if kinds <= {"moodle"}:
                yield row, student, True


def _reason_to_skip(table: Spreadsheet, lms: str, row: int, target: int, mark: SheetMark) -> str:
    if lms == "Canvas" and table.cell(row, target) in ("EX", "N/A") and not mark.excused:
        return "Left alone, as Canvas has them excused or unassigned"
    if table.cell(row, _moodle_column(table, "editable")) == "No":
        return "Left alone, as Moodle has locked the grade"
    if mark.excused and lms not in ("Canvas", "spreadsheet"):
        return f"Left alone: excuse them in {lms} itself"
    return ""


def _maximum(table: Spreadsheet, lms: str, row: int, target: int) -> str:
    if lms == "Blackboard":
        found = _BLACKBOARD_COLUMN.fullmatch(table.titles[target])
        return found[2] if found else ""
    if lms == "Canvas":
        for below in range(table.header + 1, min(table.header + 8, len(table.rows))):
            label = squash(table.cell(below, 0))  # the posting row has none
            if label and not table.value(below, "canvas"):
                return table.cell(below, target)
    if lms == "Moodle":
        if "scale" in map(squash, table.titles):
            raise GradeboxError(f"{table.path} is graded on a scale. Set the assignment to points.")
        # In any language, the maximum follows the grade.
        return table.cell(row, _moodle_column(table, "maximum") or target + 1) or "empty"
    return ""


def _number(table: Spreadsheet, text: str) -> float | None:
    """LMSs write two decimals or none, so a mark before three digits groups thousands."""
    if not text:
        return None
    plain = re.sub(r"[.,](?=\d{3}(?!\d))|[ ']", "", text).replace(",", ".")
    if not re.fullmatch(r"\d+(\.\d*)?", plain):
        raise GradeboxError(
            f"{table.path}: the maximum grade is {text}, not a plain number. Download it again."
        )
    return float(plain)


def _decimal_mark(table: Spreadsheet, lms: str, target: int) -> str:
    rows = range(table.header + 1, len(table.rows))
    samples = [_maximum(table, lms, row, target) for row in rows[:8]]
    samples += [cell for row in rows[:50] for cell in table.rows[row]]
    marks = (re.fullmatch(r"\d+([.,])\d\d?", each.strip()) for each in samples)
    return next((found[1] for found in marks if found), ".")


def _as_html(comment: str) -> str:
    """Moodle shows comments as HTML. Starting with a tag also keeps Excel from running one."""
    return "<p>" + html.escape(inert(comment)).replace("\n", "<br>") + "</p>"
