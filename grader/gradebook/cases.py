"""Cases: files that need a decision from staff, and the decisions made."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import msgpack

from grader.core.errors import GradeboxError
from grader.gradebook.purposes import Purpose
from grader.gradebook.store import Gradebook, now
from grader.intake.limits import MB, NOTEBOOK_BYTES
from grader.intake.model import Case, CaseFile, Copy, Decision, Intake, moment
from grader.intake.names import WORK, kind_of

_MISTYPED = """DELETE FROM students WHERE id = ? AND NOT on_roster AND name = ''
               AND id NOT IN (SELECT student FROM handins UNION SELECT student FROM rulings)"""


@dataclass(frozen=True)
class OpenCase:
    case: Case
    download: str
    exercises: list[str]  # those that were being graded when it came up
    holds: list[str]  # those for which the student gets no mark meanwhile
    settled: bool = False  # but its download has not been read again yet
    purpose: list[str] = field(default_factory=list)  # what its download was for
    after: dict[str, str] = field(default_factory=dict)  # by exercise: its files came in later

    @property
    def students(self) -> list[str]:
        """Whose files they are, if that is known."""
        return [self.case.student, *self.case.teammates] if self.case.student else []

    @property
    def suspects(self) -> tuple[str, ...]:
        is_unknown = self.case.kind == "student" and not self.case.student
        return self.case.candidates if is_unknown or self.case.kind == "duplicate" else ()

    def holds_up(self, student: str, exercise: str, has_attempt: bool) -> bool:
        if has_attempt:
            return student in self.students and exercise in self.holds
        return exercise in self.holds or exercise == self.case.exercise or not self.exercises

    @property
    def reason(self) -> str:
        return f"settled: grade {self.download} again" if self.settled else self.case.reason

    def command(self, book: Gradebook) -> str:
        """What to type to settle it."""
        return f"{book.command('settle', self.case.id)} {self.option}"

    @property
    def option(self) -> str:
        needs = {"exercise": "--exercise ID", "choice": "--file N", "unreadable": "--with FILE"}
        return needs.get(self.case.kind, "--student ID")

    def choices(self, book: Gradebook) -> list[str]:
        """A whole command for each likely way to settle it."""
        case = self.case
        option = self.option.split()[0]
        values = (
            map(str, range(1, len(case.files) + 1)) if case.kind == "choice" else case.candidates
        )
        words = [[f"{option}={value}"] for value in list(values)[:5]]
        return [book.command("settle", case.id, *each) for each in [*words, ["--ignore"]]]


def open_cases(book: Gradebook) -> list[OpenCase]:
    found = [_load(json.loads(body)) for (body,) in book.db.execute("SELECT body FROM cases")]
    return sorted(found, key=lambda each: (each.case.student or "", each.case.id))


def find_case(book: Gradebook, case_id: str) -> OpenCase:
    for each in open_cases(book):
        if each.case.id.casefold() == case_id.strip().casefold():
            return each
    raise GradeboxError(f"There is no open case {case_id}. `{book.command('cases')}` lists them.")


def settled_cases(book: Gradebook) -> list[tuple[OpenCase, str]]:
    """Each with the name of whoever settled it."""
    query = "SELECT case_body, made_by, max(id) FROM decisions GROUP BY case_id ORDER BY 3"
    return [(_load(json.loads(body)), by) for body, by, _ in book.db.execute(query)]


def decisions(book: Gradebook, renamed: Mapping[str, str]) -> list[Decision]:
    """Oldest first, with students under the ids that they are about to get."""
    query = "SELECT key, student, exercise, ignored, copy, teammates FROM decisions ORDER BY id"
    return [
        Decision(
            *(key, renamed.get(who, who), what, bool(ignored)),
            copy=Copy(*msgpack.unpackb(copy)) if copy else None,
            teammates=tuple(renamed.get(each, each) for each in json.loads(teammates)),
        )
        for key, who, what, ignored, copy, teammates in book.db.execute(query)
    ]


def rename_in_cases(book: Gradebook, renamed: Mapping[str, str]) -> None:
    def new(students: Sequence[str]) -> tuple[str, ...]:
        return tuple(renamed.get(each, each) for each in students)

    def with_new_ids(opened: OpenCase) -> OpenCase:
        case = opened.case
        student = renamed.get(case.student or "", case.student)
        candidates = new(opened.suspects) or case.candidates
        case = replace(case, student=student, teammates=new(case.teammates), candidates=candidates)
        return replace(opened, case=case)

    for opened in map(with_new_ids, open_cases(book)):
        save_case(book, opened)
        if opened.case.kind == "duplicate" and opened.case.student in opened.suspects:
            close(book, opened.case.id)
    query = "SELECT id, case_body, teammates FROM decisions"
    for row, body, teammates in book.db.execute(query).fetchall():
        values = asdict(with_new_ids(_load(json.loads(body)))), new(json.loads(teammates))
        query = "UPDATE decisions SET case_body = ?, teammates = ? WHERE id = ?"
        book.db.execute(query, (*map(json.dumps, values), row))


def close(book: Gradebook, case_id: str) -> None:
    book.db.execute("DELETE FROM cases WHERE id = ?", (case_id,))


def read_copy(path: Path) -> Copy:
    if kind_of(path.name) not in WORK or path.stat().st_size > NOTEBOOK_BYTES:
        raise GradeboxError(
            f"{path} can't stand in for a student's work. Give a .py file, a notebook or a zip, "
            f"of up to {NOTEBOOK_BYTES // MB} MB."
        )
    return Copy(path.name.encode(errors="replace").decode(), path.read_bytes())


def owner(book: Gradebook, text: str) -> str:
    """The id of the student meant. Without a roster, any id may be a new student's."""
    try:
        return book.student(text).id
    except GradeboxError:
        if next(book.students(roster_only=True), None) or not text.strip():
            raise
        return text.strip()


def settle(book: Gradebook, opened: OpenCase, made: list[Decision], by: str) -> bool:
    """Keep the decisions. True if they leave a file to be graded."""
    to_grade = not all(each.ignore for each in made) or _code_waits(book, opened)
    with book.transaction():
        for each in made:
            book.db.execute(
                "INSERT INTO decisions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (
                    *(each.key, each.student, each.exercise, each.ignore),
                    each.copy and msgpack.packb(each.copy),
                    *(opened.case.id, json.dumps(asdict(replace(opened, settled=False))), now()),
                    *(by, json.dumps(each.teammates)),
                ),
            )
        if to_grade:
            save_case(book, replace(opened, settled=True))
        else:
            close(book, opened.case.id)
            book.db.executemany(
                "INSERT INTO other_files VALUES (?, ?, 'ignored by staff', ?)",
                [(opened.download, file.path, opened.case.student) for file in opened.case.files],
            )
    return to_grade


def reopen(book: Gradebook, case_id: str) -> OpenCase:
    """Withdraw a case's decisions, with the attempts that rest on them."""
    query = "SELECT key, student, case_body FROM decisions WHERE case_id = ? ORDER BY id"
    case_id = case_id.strip().lower()
    with book.transaction():
        made = book.db.execute(query, (case_id,)).fetchall()
        if not made:
            listing = book.command("cases", "--settled")
            raise GradeboxError(f"No case {case_id} was settled. See `{listing}`.")
        opened = _load(json.loads(made[-1][2]))
        book.db.execute("DELETE FROM decisions WHERE case_id = ?", (case_id,))
        paths = tuple(f"{file.path}/" for file in opened.case.files)
        for later in open_cases(book):  # such as which of its files is the answer
            about = [f"{file.path}/".startswith(paths) for file in later.case.files]
            if all(about) and later.download == opened.download:
                close(book, later.case.id)
            elif any(about) and later.download == opened.download:
                save_case(book, replace(later, settled=True))
        for file in opened.case.files:
            query = "DELETE FROM other_files WHERE download = ? AND path = ?"
            book.db.execute(query, (opened.download, file.path))
        for key, student, _ in made:
            book.db.execute("DELETE FROM attempts WHERE instr(decided, ?)", (key,))
            book.db.execute("DELETE FROM handins WHERE id NOT IN (SELECT handin FROM attempts)")
            book.db.execute(_MISTYPED, (student,))
        save_case(book, opened)
    return opened


def _code_waits(book: Gradebook, opened: OpenCase) -> bool:
    """A case can hold back other files: a solution whose helper is damaged, or a stub."""
    query = "SELECT path FROM other_files WHERE download = ? AND student = ?"
    others = book.db.execute(query, (opened.download, opened.case.student))
    has_code = any(kind_of(path) in ("python", "notebook") for (path,) in others)
    return has_code and bool(opened.holds) and not opened.settled


def update_cases(
    book: Gradebook,
    intake: Intake,
    download: Purpose,
    exercises: list[str],
    new: set[tuple[str, str]],
    after: dict[str, str],
) -> None:
    """Close what this download answers and open what it raises. `new`: its unseen attempts."""
    in_doubt = {each.student for each in intake.cases}
    attempted: dict[tuple[str | None, str], float] = {
        (each.student, each.exercise): moment(each.time)
        for each in intake.attempts
        if each.student in in_doubt
    }
    present = {None, *in_doubt, *(each.student for each in intake.attempts)}
    purpose = download.exercises
    present |= {each.student for each in intake.others}
    earlier = {each.case.id: each for each in open_cases(book)}
    book.db.execute("DELETE FROM cases")
    kept: dict[str, OpenCase] = {}
    for case_id, old in earlier.items():
        # One file name serves for every week and section, so the name alone closes nothing.
        is_same_work = not set(old.purpose or old.exercises).isdisjoint(purpose) or (
            not old.purpose and not old.exercises
        )
        reread = old.download == download.path and old.case.student in present and is_same_work
        answered = {each for each in exercises if reread or (old.case.student, each) in new}
        scope = [each for each in old.exercises if each not in answered]
        holds = [each for each in old.holds if each not in answered]
        if (holds if old.holds else scope) or not (old.exercises or reread):
            kept[case_id] = replace(old, exercises=scope, holds=holds)
    for case in intake.cases:
        scope = [case.exercise] if case.exercise else [e for e in exercises if e in purpose]
        # What can't be placed may replace an earlier attempt, but not one that came with it.
        since = moment(intake.case_times.get(case.id))
        answered = {e for e in scope if attempted.get((case.student, e), since - 1) >= since}
        holds = [e for e in scope if e in purpose and (case.exercise or e not in answered)]
        arrived = next(
            (e.after for e in earlier.values() if e.case.id == case.id or e.settled), after
        )
        if rest := kept.get(case.id):
            scope, holds = sorted({*scope, *rest.exercises}), sorted({*holds, *rest.holds})
        kept[case.id] = OpenCase(case, download.path, scope, holds, False, purpose, arrived)
    for each in kept.values():
        save_case(book, each)


def save_case(book: Gradebook, opened: OpenCase) -> None:
    book.db.execute(
        "REPLACE INTO cases VALUES (?, ?)", (opened.case.id, json.dumps(asdict(opened)))
    )


def _load(fields: dict[str, Any]) -> OpenCase:
    case = fields.pop("case")
    case["files"] = tuple(CaseFile(**file) for file in case["files"])
    case |= {key: tuple(case.get(key, ())) for key in ("candidates", "teammates")}
    return OpenCase(Case(**case), **fields)
