"""From a download to attempts, open cases and an account of every other file."""

import gc
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from grader.core.course import Course, Exercise
from grader.core.errors import GradeboxError
from grader.core.handin import MANIFEST, parse_manifest
from grader.intake.exercise_matching import Catalogue
from grader.intake.files import File, open_case
from grader.intake.layouts import split
from grader.intake.model import Decision, Intake, OtherFile, Student, moment
from grader.intake.names import WORK
from grader.intake.roster import Roster
from grader.intake.selection import Sorter
from grader.intake.student_matching import Delivery, deliver
from grader.intake.unpack import Entry, unpack, unpack_copy

_COPY = "a readable copy, as staff decided"


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Intake makes many small objects and no cycles, so looking for cycles only costs time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_collector_paused()
def collect(
    path: Path,
    course: Course,
    exercises: Sequence[Exercise] = (),
    roster: Roster | None = None,
    decisions: Iterable[Decision] = (),
    *,
    sender: str | None = None,
) -> Intake:
    """Sort out the folder or archive at `path`, for `exercises` or else the whole course.

    `decisions` come oldest first. With `sender`, all of it is that one student's.
    """
    decided: dict[str, Decision] = {}
    for decision in decisions:
        decided[decision.key] = decision.after(decided.get(decision.key))
    catalogue = Catalogue(course)
    root = os.fsencode(path.resolve().name).decode(errors="replace")
    people = roster.names if roster else ()
    layout, parcels, loose = split(unpack(path, people), root, roster, catalogue, sender)
    intake = Intake(layout)
    intake.others += [OtherFile(each.path, each.clutter or "no student's file") for each in loose]

    students = {each.id: each for each in roster.students} if roster else {}
    piles: dict[tuple[str, datetime | None], list[File]] = defaultdict(list)
    for delivery in deliver(layout, parcels, roster, catalogue):
        owner = delivery.student
        if owner and (roster or owner.name or owner.id not in students):
            students[owner.id] = owner
        for student, file in _route(delivery, decided, catalogue, intake):
            if student not in students:
                students[student] = Student(student)
            piles[student, delivery.parcel.time].append(file)
    while parcels:  # so that each student's files are freed once they are sorted
        parcels.pop().files.clear()

    wanted = {each.id for each in exercises}
    sorters = []
    for student, time in list(piles):
        sorter = Sorter(intake, catalogue, wanted or catalogue, decided, student)
        sorter.sort(piles.pop((student, time)))
        if not sorter.is_done:
            sorters.append(sorter)
    handed_in = {attempt.exercise for attempt in intake.attempts}
    handed_in.update(*(sorter.blanks for sorter in sorters))
    for sorter in sorters:
        sorter.finish(wanted or handed_in)
    intake.attempts.sort(key=lambda attempt: moment(attempt.time))
    intake.attempts.sort(key=lambda attempt: attempt.student)
    intake.students = list(students.values())
    if not roster:
        intake.students.sort(key=lambda student: student.id)
    return intake


def _route(
    delivery: Delivery, decided: dict[str, Decision], catalogue: Catalogue, intake: Intake
) -> list[tuple[str, File]]:
    """Each file with its student. Those that have none go into `intake`, with the reason."""
    owner = delivery.student.id if delivery.student else None
    routed, doubtful = [], []
    files = _checked([File(path, entry, delivery) for path, entry in delivery.parcel.files])
    for file, decision in _with_decisions(files, decided):
        if file.entry.clutter or (decision and (decision.ignore or decision.copy)):
            fate = "replaced by a copy" if decision and decision.copy else "left out"
            reason = file.entry.clutter or f"{fate}, as staff decided"
            intake.others.append(OtherFile(file.entry.path, reason, owner))
            continue
        if decision and decision.exercise in catalogue:
            file.exercise = decision.exercise
        if decision and decision.student:
            file.note = "; ".join(filter(None, (file.note, "staff decided whose it is")))
            routed.append((decision.student, file))
        elif owner and not delivery.doubt:
            routed.append((owner, file))
        else:
            doubtful.append(file)
    is_work = any(file.entry.kind in WORK or file.entry.problem for file in doubtful)
    is_personal = delivery.sender or delivery.candidates or delivery.parcel.is_folder
    if doubtful and (is_work or is_personal):
        problems = [f"{f.path[-1]} {f.entry.problem}." for f in doubtful if f.entry.problem]
        reason = " ".join([delivery.doubt, *problems[:3]])
        intake.cases.append(
            open_case("student", reason, doubtful, owner, None, delivery.candidates)
        )
    else:
        intake.others += [OtherFile(file.entry.path, "no student's file") for file in doubtful]
    return routed


def _with_decisions(
    files: list[File], decided: dict[str, Decision], replaced: Decision | None = None
) -> Iterator[tuple[File, Decision | None]]:
    """Each file, then what staff gave in its place, which has the same sender and time."""
    for file in files:
        decision = decided.get(file.key()) if decided else None
        if replaced:
            decision = (decision or Decision(file.key())).after(replaced)
        if decision:
            file.decided += decision.key
        yield file, decision
        if decision and decision.copy:
            copies = []
            for entry in unpack_copy(decision.copy):
                path, entry.parts = file.path[:-1] + entry.parts, file.entry.parts + entry.parts
                copies.append(
                    File(path, entry, file.delivery, None, _COPY, decision.key, file.decided)
                )
            yield from _with_decisions(copies, decided, decision)


def _checked(files: list[File]) -> list[File]:
    """Compare a hand-in with its own list: note what has changed, and report what is missing."""
    manifests = [file for file in files if file.path[-1] == MANIFEST]
    by_path = {file.path: file for file in files} if manifests else {}
    for manifest in manifests:
        listed = {}
        with suppress(GradeboxError):  # which has opened a case already
            listed = (
                parse_manifest(manifest.entry.blob.read()).checksums if manifest.entry.blob else {}
            )
        missing = []
        for member, checksum in listed.items():
            parts = tuple(member[:200].split("/"))
            file = by_path.get(manifest.path[:-1] + parts)
            if not file:
                missing.append(parts)
            elif file.entry.blob and file.entry.blob.digest.hex() != checksum:
                file.note = "it was changed after `gradebox submit`"
        for parts in missing[:10]:
            entry = Entry(
                manifest.entry.parts[:-1] + parts, problem=f"is in {MANIFEST}, but missing"
            )
            files.append(File(manifest.path[:-1] + parts, entry, manifest.delivery))
    return files
