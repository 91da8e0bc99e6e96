"""Plain text for staff at a terminal. Every line that leaves here is inert."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from statistics import fmean

from rich.cells import cell_len

from grader.core.text import inert
from grader.gradebook.attempts import RecordedAttempt
from grader.gradebook.cases import OpenCase, open_cases
from grader.gradebook.marks import MarkSheet
from grader.gradebook.record import Download, file_outcomes, files_left_out
from grader.gradebook.results import Move
from grader.gradebook.rulings import Ruling, history
from grader.gradebook.store import Gradebook
from grader.intake.model import Student
from grader.report.formatting import STATUS, count, number, score_cells, score_columns

SHOWN = 10  # of a list that another command gives in full
SMALL_CLASS = 40


def line(text: str) -> str:
    """Text that is safe to print and stays on one line."""
    return inert(text).replace("\n", "\\n").replace("\t", "\\t")


def columns(rows: Iterable[Sequence[str]], right: range = range(0)) -> Iterator[str]:
    """Aligned, with a Chinese character two cells wide."""
    table = [[line(text) for text in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    for row in table:
        padded = []
        for index, (text, width) in enumerate(zip(row, widths, strict=True)):
            gap = " " * (width - cell_len(text))
            padded.append(gap + text if index in right else text + gap)
        yield "  ".join(padded).rstrip()


def marks_table(sheet: MarkSheet) -> Iterator[str]:
    ids = score_columns(sheet)
    rows = [["student", "name", *ids, "total", "notes"]]
    for row in sheet:
        cells = [
            each if isinstance(each, str) else number(each) for each in score_cells(sheet, row)
        ]
        total = row.status if row.total is None else f"{number(row.total)}/{number(row.out_of)}"
        rows.append([row.student.id, row.student.name, *cells, total, "; ".join(row.notes)])
    for index in (-1, 1):  # the notes and the names, where nobody has one
        if not any(row[index] for row in rows[1:]):
            for cells in rows:
                del cells[index]
    first = 2 if rows[0][1:2] == ["name"] else 1
    return columns(rows, range(first, first + len(ids) + 1))


def summary(sheet: MarkSheet) -> Iterator[str]:
    statuses: Counter[tuple[str, str]] = Counter()
    scores: dict[str, list[float]] = {each.id: [] for each in sheet.exercises}
    waiting = []
    for row in sheet:
        for mark in (each for each in row.marks if each.shown):
            statuses[mark.exercise.id, mark.status] += 1
            if mark.score is not None:
                scores[mark.exercise.id].append(mark.score)
            elif mark.doubt and (mark.rubric or not mark.exercise.by_hand):
                waiting.append(f"{row.student.id}, {mark.exercise.id}: {mark.doubt}")
    rows = [["exercise", "mean", "full marks", *STATUS.values()]]
    for each in sheet.exercises:
        got = scores[each.id]
        mean = f"{fmean(got):.1f}/{number(each.points)}" if got else "-"
        full = sum(score >= each.points - 1e-9 for score in got)
        rows.append([each.id, mean, str(full), *(str(statuses[each.id, s]) for s in STATUS)])
    yield from columns(rows, range(1, 7))
    yield from _section("Held for staff", waiting, "gradebox report")
    for name in sorted(
        {sheet.policy(e).name for e in sheet.purposes.by_hand(sheet.worth) if statuses[e, "review"]}
    ):
        command = sheet.book.command("report", "-a", name, "--format", "marking")
        yield line(f"{name} is not all marked. `{command}` writes out the work to mark by hand.")


def run_report(sheet: MarkSheet, download: Download, ran: int) -> Iterator[str]:
    yield (
        f"Read {count(download.attempts, 'submission')} for "
        f"{count(len(download.students), 'student')} (layout: {download.layout}). "
        f"Ran {ran:,}" + ("." if ran >= download.attempts else "; the rest repeat a known result.")
    )
    names = [sheet.policy(each).name or each for each in download.purpose.exercises]
    if names and not download.purpose.named:
        yield line(
            f"This download is for {', '.join(dict.fromkeys(names))}. If not, give -a or -e."
        )
    if len(download.students) <= SMALL_CLASS:
        yield from ["", *marks_table(sheet)]
    yield from ["", *summary(sheet)]
    for name in download.outdated:
        command = sheet.book.command("regrade", "-e", name)
        yield f"\nGradebox or the suite of {name} has changed. Its marks stay as they were."
        yield f"New work for it is held until you run `{command}`."
    yield from _undated(sheet, download)
    matched = [f"{path}: {note}" for path, note in download.matched]
    yield from _section("Taken, with a remark", matched, "gradebox files")
    again = [f"{student}, {exercise}" for student, exercise in download.resubmitted]
    yield from _section("Handed in again", again, "gradebox files")
    others = [f"{each.path}: {each.reason}" for each in files_left_out(sheet.book, download.path)]
    yield from _section("Not graded", others, "gradebox files")
    if sheet.cases:
        yield from ["", f"{count(len(sheet.cases), 'open case')}:"]
        yield from case_list(sheet.book, sheet.cases[:SHOWN])
        if len(sheet.cases) > SHOWN:
            yield f"  `{sheet.book.command('cases')}` lists the rest."


def _undated(sheet: MarkSheet, download: Download) -> Iterator[str]:
    costly = {name for name, each in sheet.purposes.policies.items() if each.penalty or each.cutoff}
    costly &= {*download.purpose.exercises}
    if costly and download.layout != "Canvas":
        students = sum(
            any(
                mark.exercise.id in costly
                and mark.attempt
                and not mark.attempt.time
                and not mark.doubt
                for mark in row.marks
            )
            for row in sheet
        )
        if students:
            yield (
                f"\nThe work of {count(students, 'student')} has no time, so it counts as on time. "
                "`gradebox received` dates it, as does Moodle's worksheet given as --roster."
            )


def _section(title: str, items: list[str], command: str) -> Iterator[str]:
    if items:
        yield from ["", f"{title} ({len(items):,}):", *(f"  {line(x)}" for x in items[:SHOWN])]
    if len(items) > SHOWN:
        yield f"  `{command}` lists the rest."


def case_list(
    book: Gradebook, cases: Iterable[OpenCase], *, settled_by: str | None = None
) -> Iterator[str]:
    for opened in cases:
        case = opened.case
        about = ", ".join(filter(None, [*(opened.students or ["owner unknown"]), case.exercise]))
        yield line(f"  {case.id}  {about}: {opened.reason}")
        for index, file in enumerate(case.files, 1):
            yield line(f"      {index}. {file.path}")
        if case.candidates:
            yield line(f"      perhaps: {', '.join(case.candidates)}")
        if settled_by is not None:
            by = f"  # settled by {settled_by}" if settled_by else ""
            yield line(f"      {book.command('settle', case.id)} --undo{by}")
        elif not opened.settled:
            yield line(f"      {opened.command(book)}  # or --ignore")


def file_list(book: Gradebook, student: str | None) -> Iterator[str]:
    rows = file_outcomes(book)
    for opened in open_cases(book):
        fate = f"case {opened.case.id}: {opened.reason}"
        rows += [(opened.case.student, file.path, fate) for file in opened.case.files]
    chosen = sorted((who or "?", path, fate) for who, path, fate in rows if student in (None, who))
    return columns([("student", "file", "what became of it"), *chosen])


def move_list(moves: Sequence[Move], verb: str = "moved") -> Iterator[str]:
    yield f"{count(len(moves), 'raw score')} {verb}" + (":" if moves else ".")
    rows = []
    for move in moves:
        before, after = number(move.before) or "held", number(move.after) or "held"
        note = "the override stands" if move.overridden else ""
        rows.append([f"  {move.student}", move.exercise, before, "->", after, note])
    yield from columns(rows, range(2, 5))


def attempt_list(sheet: MarkSheet, student: Student) -> Iterator[str]:
    yield line(f"{student.id} {student.name}".strip() + f" (seed {sheet.book.seed_id})")
    by_exercise = sheet.attempts(student.id)
    for mark in (each for each in sheet.row(student).marks if each.shown):
        score = f"{number(mark.score)}/{number(mark.exercise.points)}"
        said = [STATUS[mark.status] if mark.score is None else score, *mark.notes]
        yield from ["", line(f"{mark.exercise.id}: {'; '.join(dict.fromkeys(said))}")]
        for index, attempt in enumerate(by_exercise.get(mark.exercise.id, []), 1):
            counts = "  <- counts" if attempt == mark.attempt else ""
            yield line(f"  {index}. {attempt.path}, {_when(sheet, attempt)}{counts}")
            for raw, version, confinement, graded in sheet.book.results(
                attempt.exercise, attempt.work
            ):
                got = "held" if raw is None else f"scored {number(raw)}"
                yield f"     {got}: suite {version}, confinement {confinement}, {_stamp(graded)}"
    if rulings := history(sheet.book, student.id):
        yield from ["", "Rulings:", *(line(f"  {_ruling(each)}") for each in rulings)]


def _ruling(ruling: Ruling) -> str:
    if ruling.value is None:
        what = " withdrawn"
    elif ruling.kind in ("extension", "time"):
        what = f" {_stamp(ruling.value)}"
    elif ruling.kind in ("override", "mark", "bonus"):
        what = f" {number(ruling.value)}" + (f"/{number(ruling.out_of)}" if ruling.out_of else "")
    else:
        what = ""
    what += f" for {ruling.team}" if ruling.team else ""
    what += f", by {ruling.made_by}" if ruling.made_by else ""
    why = "".join(f" ({text})" for text in (ruling.reason, ruling.comment) if text)
    return f"{_stamp(ruling.made)}  {ruling.target or 'the course'}: {ruling.kind}{what}{why}"


def _when(sheet: MarkSheet, attempt: RecordedAttempt) -> str:
    policy = sheet.policy(attempt.exercise)
    if attempt.when:
        said = f"handed in {policy.show(attempt.when) if policy.due else attempt.when}"
    else:
        said = f"first seen {_stamp(attempt.recorded)}" + (
            ", late in the LMS" if attempt.late else ""
        )
    role = sheet.purposes.role(attempt.download, attempt.exercise)
    said += {"own": "", "early": ", sent early", "old": ", sent with later work"}[role]
    said += f", due {attempt.due.replace('T', ' ')} in the LMS" if attempt.due else ""
    return said + (f", by {attempt.team}" if attempt.team else "")


def _stamp(text: str) -> str:
    return f"{datetime.fromisoformat(text):%Y-%m-%d %H:%M %Z}"
