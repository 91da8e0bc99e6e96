"""Reads Moodle's grading worksheet, in any language: times, extensions, drafts and locks."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from grader.intake.dates import read_time
from grader.intake.model import Student, WorksheetRow
from grader.intake.names import squash
from grader.intake.sheets import Spreadsheet

# Squashed titles. Those of other languages are found by their place and content.
_TITLES = {
    "status": "status 状态 狀態 statut estado stato ステータス 状態",
    "due": "duedate fälligkeitsdatum 到期日期",
    "grade": "grade 成绩 评分 bewertung",
    "maximum": "maximumgrade 最高成绩 最高分 bestwertung bestbewertung",
    "editable": "gradecanbechanged 允许更改成绩 bewertungkanngeändertwerden",
    "time": "lastmodifiedsubmission 上次修改作业 最后修改提交 zuletztgeändertabgabe",
    "graded": "lastmodifiedgrade 上次修改评分 zuletztgeändertbewertung",
    "comment": "feedbackcomments 评语 反馈意见 反馈评论 feedbackalskommentar",
}
_NO = re.compile(
    r"(?i)non?|nein|não|ne[eij]?|nie|nem|ei|нет|ні|hayır|tidak|否|不是?|いいえ|아니[오요]|لا"
)
_DATED = re.compile(r"\b(19|20)\d\d(?!\d)|\d\d\d\d年|\d:\d\d|\d[/.]\d+[/.]\d")
# Translations keep the form of `Draft (not submitted)`, and no other status has brackets.
_DRAFT = re.compile(r"(?i)(draft|entwurf|草稿).*|[^\d]*\(\D*\)")


def worksheet_columns(sheet: Spreadsheet) -> dict[str, int]:
    """The column of each role in `_TITLES` that the worksheet has."""
    titles = [squash(title) for title in sheet.titles]
    known = {
        role: at
        for role, spellings in _TITLES.items()
        for at, title in enumerate(titles)
        if title in spellings.split()
    }
    return _by_position(sheet, known) | known


def _by_position(sheet: Spreadsheet, known: dict[str, int]) -> dict[str, int]:
    """Moodle's order is: identity, status, dates, grade, maximum, editable, two times, comment."""
    rows = [row for row in range(sheet.header + 1, len(sheet.rows)) if sheet.cell(row, 1)][:50]
    values = [{sheet.cell(row, at) for row in rows} for at in range(len(sheet.titles))]
    person = [at for role, at in sheet.columns.items() if role != "group"]
    free = [at for at in range(max(person) + 1, len(values)) if at not in known.values()]
    constant = [
        at for at in free if len(values[at]) == 1 and re.fullmatch(r"\d[\d.,]*", min(values[at]))
    ]
    maximum = known.get("maximum", max(constant, default=None))
    if maximum is None:
        return {}
    found = {"grade": maximum - 1, "maximum": maximum}
    dated = [at for at in free if any(each == "-" or _DATED.search(each) for each in values[at])]
    times = sorted({at for at in dated if at > maximum} | {known.get("graded", -1)} - {-1})
    if len(times) > 1 and "time" not in known:
        found |= {"editable": times[0] - 1, "time": times[0]}
        found |= {"comment": times[1] + 1} if times[1] + 1 in free else {}
    if "grade" not in known and free and free[0] < maximum - 1:
        found["status"] = free[0]
    if "time" not in known:
        # Overrides add a column for the due date, alone or between the opening and the cut-off.
        status = known.get("status", found.get("status", maximum))
        dates = [at for at in dated if status < at < maximum - 1]
        if dates:
            found["due"] = status + 2 if dates != [status + 1] else status + 1
    return found


def is_locked(editable: str) -> bool:
    """Whether a cell under `Grade can be changed` says no."""
    return bool(_NO.fullmatch(editable))


def read_worksheet(
    sheet: Spreadsheet, students: Sequence[tuple[int, Student]]
) -> dict[str, WorksheetRow]:
    """What the worksheet says of each student's hand-in, by the student's id."""
    columns = worksheet_columns(sheet)
    # With overrides, every row has a due date. The one that most of the class has is no extension.
    dues = Counter(sheet.cell(row, columns.get("due")) for row, _ in students)
    usual = {"", "-", *(text for text, count in dues.items() if 2 * count > len(students))}
    found = {}
    for row, student in students:
        status, *remarks = re.split(" [-–] ", sheet.cell(row, columns.get("status")))
        extension = next((each for each in (status, *remarks) if _DATED.search(each)), "")
        override = sheet.cell(row, columns.get("due"))
        due_text = extension or ("" if override in usual else override)
        time_text = (sheet.cell(row, columns["time"]) or "-") if "time" in columns else ""
        time, due = _iso(time_text), _iso(due_text, end_of_minute=True)
        found[student.id] = WorksheetRow(
            participant=dict(student.lms_ids).get("moodle", ""),
            group=sheet.value(row, "group"),
            time=time,
            due=due,
            unread=("" if time else time_text) or ("" if due else due_text),
            draft=bool(_DRAFT.fullmatch(status)),
            name=student.name,
        )
    return found


def _iso(text: str, *, end_of_minute: bool = False) -> str:
    """The time that `text` ends with, or "". Words such as `Extended until:` may come first."""
    text = re.split(r"(?<!\d):", text)[-1]
    digit = re.search(r"\d", text)
    starts = [gap.end() for gap in re.finditer("^| ", text[: digit.start()])] if digit else []
    for start in starts[-3:]:
        with suppress(ValueError):
            return read_time(text[start:], end_of_minute=end_of_minute).isoformat()
    return ""
