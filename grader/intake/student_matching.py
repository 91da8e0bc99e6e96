"""Whose each parcel is. The LMS's or the folder's word counts; a hand-in's own is a claim."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cache

from grader.core.errors import GradeboxError
from grader.core.handin import MANIFEST, Handin, parse_manifest
from grader.intake.exercise_matching import Catalogue
from grader.intake.layouts import Parcel, Sender
from grader.intake.model import Student
from grader.intake.names import HAN, WORK, kind_of, phrases, squash, stem
from grader.intake.roster import Match, Roster

_FILLER = re.compile(
    r"(?<![a-z0-9])(hand-?in|gradebox|submission|solution|"
    r"(homework|hw|assignment|lab)[ _-]?\d{0,2})(?![a-z0-9])|(第.{1,2}次)?(作业|实验)",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"(?<![A-Za-z0-9])[A-Za-z]{0,3}\d{5,}(?![A-Za-z0-9])")


@dataclass(slots=True)
class Delivery:
    """A parcel as one student's: group work makes one for each member."""

    parcel: Parcel
    sender: Sender | None
    student: Student | None = None
    note: str = ""
    doubt: str = ""  # why a person must say whose it is. `student` is then only whom it holds up
    candidates: tuple[str, ...] = ()
    claimed: bool = False  # only its own handin.json says whose it is

    @property
    def label(self) -> str:
        """The same in a fresh download."""
        if self.sender:
            return f"{self.sender.kind} {self.sender.id} {self.parcel.time or ''}"
        return self.parcel.name

    def question(self, doubt: str, *candidates: str) -> None:
        self.doubt, self.candidates = doubt, candidates


def deliver(
    layout: str, parcels: list[Parcel], roster: Roster | None, catalogue: Catalogue
) -> list[Delivery]:
    deliveries = [
        Delivery(parcel, sender) for parcel in parcels for sender in parcel.senders or (None,)
    ]
    listed = cache(lambda sender: from_lms(sender, roster))  # a flat download repeats each sender
    for delivery in deliveries:
        shown = delivery.parcel.name
        if sender := delivery.sender:
            match = listed(sender)
            shown = f"{sender.name} ({layout} id {sender.id})".strip()
        elif layout == "folder":
            match = _from_label(delivery.parcel, roster, catalogue)
        else:
            match = Match(None, f"is not named as the rest of this {layout} download is")
        delivery.student = match.student
        if match.student:
            delivery.note = match.note
        else:
            delivery.question(f"{shown} {match.note}.", *match.candidates)
    _separate_namesakes(deliveries, roster)
    _weigh_claims(deliveries, layout, roster, catalogue)
    return deliveries


def from_lms(sender: Sender, roster: Roster | None) -> Match:
    lms_ids = [(sender.kind, sender.id)] if sender.kind != "id" else []
    if roster is None:
        lms_ids += [("email", sender.email)] if sender.email else []
        return Match(Student(sender.id, sender.name, tuple(lms_ids)))
    student = roster.with_id(sender.kind, sender.id)
    if sender.kind in ("id", "login"):
        student = student or roster.with_account(sender.id) or roster.with_account(sender.email)
    if student:
        return Match(student)
    # Moodle numbers its participants anew for each assignment; the other ids are for life.
    if sender.kind in ("canvas", "login") and sender.kind in roster.kinds:
        return Match(None, "is not on the roster", roster.find(sender.name).candidates)
    if sender.kind == "id" and sender.id not in (sender.email, sender.name):
        return roster.find(f"{sender.id} {sender.name}")
    match = roster.with_name(sender.name)
    listed = roster.with_id("id", sender.id)
    if listed and (listed.id in match.candidates or (not listed.name and sender.kind != "moodle")):
        match = Match(listed)
    elif not match.student and not match.candidates and sender.kind == "moodle":
        match = roster.find(sender.name)  # some sites put the user name before the name
        if match.note and match.student:  # but a part of a name is not enough
            match = Match(None, "is not on the roster", (match.student.id,))
    if match.student:
        known = {**dict(match.student.lms_ids), **dict(lms_ids)}
        return Match(replace(match.student, lms_ids=tuple(known.items())), match.note)
    return match


def _personal(name: str, catalogue: Catalogue) -> str:
    """What is left of a file's name without the exercise and words such as `homework`."""
    label = stem(name) if kind_of(name) != "other" else name.rpartition(".")[0]
    return _FILLER.sub("", catalogue.without_ids(label)).strip(" _-+.")


def _from_label(parcel: Parcel, roster: Roster | None, catalogue: Catalogue) -> Match:
    is_folder = parcel.is_folder
    whole = parcel.name if is_folder else stem(parcel.name)
    if roster and (student := roster.with_account(whole)):
        return Match(student)
    label = whole if is_folder else _personal(parcel.name, catalogue)
    if not label:
        return Match(None, "does not say whose it is")
    if roster:
        return roster.find(_FILLER.sub(" ", label))
    numbers = _NUMBER.findall(label)
    chinese = re.findall(f"(?<![{HAN}])[{HAN}]{{2,4}}(?![{HAN}\\d]{{1,4}}(?!\\d))", label)
    if numbers and (chinese or (not is_folder and label.startswith(numbers[0]))):
        number = max(numbers, key=len)
        name = chinese[-1] if chinese else label.replace(number, "").strip(" _-+.")
        return Match(Student(number, name))
    if is_folder or kind_of(parcel.name) in WORK:
        return Match(Student(label))
    return Match(None, "does not say whose it is")


def _separate_namesakes(deliveries: list[Delivery], roster: Roster | None) -> None:
    """Two people must not become one: by sharing a name, or a date that looks like an id."""
    by_student: dict[str, list[Delivery]] = defaultdict(list)
    for delivery in deliveries:
        if delivery.student:
            by_student[delivery.student.id].append(delivery)
    for student, found in by_student.items():
        accounts = {each.sender.id for each in found if each.sender}
        names = {each.student.name for each in found if each.student and each.student.name}
        for delivery in found:
            if len(accounts) > 1 and delivery.note:
                delivery.question(
                    f"{len(accounts)} LMS accounts have the name of {student}.", student
                )
            elif len(names) > 1 and not roster and not delivery.sender:
                delivery.student = None
                delivery.question(
                    f"{student} comes with several names: {', '.join(sorted(names)[:5])}."
                )


def _weigh_claims(
    deliveries: list[Delivery], layout: str, roster: Roster | None, catalogue: Catalogue
) -> None:
    claims = [(each, handin) for each in deliveries for handin in _claims(each)]
    for delivery, handin in claims:
        is_settled = layout != "folder" or delivery.sender or (roster and delivery.student)
        if is_settled or not handin.student_id:
            continue
        name, claim = delivery.parcel.name, squash(handin.student_id)
        label = (
            _personal(name, catalogue) if not delivery.parcel.is_folder else _FILLER.sub("", name)
        )
        student = Student(handin.student_id, handin.name)
        listed = roster.with_account(student.id) if roster else student
        if not roster and squash(label) == claim:
            delivery.student, delivery.doubt = student, ""
        elif listed and (not squash(label) or _named_for(delivery, claim, roster)):
            delivery.student, delivery.doubt, delivery.claimed = listed, "", True
            delivery.note = f"only its {MANIFEST} says whose it is"
    present = Counter(each.student.id for each in deliveries if each.student)
    everyone = roster or Roster(map(Student, present))
    for delivery, handin in claims:
        other = everyone.with_account(handin.student_id)
        if not delivery.student:
            delivery.candidates += (other.id,) if other else ()
        elif delivery.claimed and present[delivery.student.id] > 1:
            delivery.question(
                f"{delivery.parcel.name} claims to be from {delivery.student.id}, who has "
                "handed in something else too.",
                delivery.student.id,
            )
            delivery.student = None
        elif other and other.id != delivery.student.id and len(delivery.parcel.senders) < 2:
            delivery.question(
                f"{delivery.student.id} handed in a zip that was made for {other.id}.",
                delivery.student.id,
                other.id,
            )
        elif not other and handin.student_id != delivery.student.id:
            delivery.note = f"its {MANIFEST} gives the id {handin.student_id[:40]}"


def _named_for(delivery: Delivery, claim: str, roster: Roster | None) -> bool:
    """With no roster, `ai-course-s001.zip` can be read only with the help of its claim."""
    if (
        roster
        or delivery.parcel.is_folder
        or (delivery.student and squash(delivery.student.id) == claim)
    ):
        return False
    return bool(phrases(stem(delivery.parcel.name), {claim}))


def _claims(delivery: Delivery) -> list[Handin]:
    found = []
    for _, entry in delivery.parcel.files:
        if entry.parts[-1] == MANIFEST and entry.blob:
            try:
                found.append(parse_manifest(entry.blob.read()))
            except GradeboxError as error:
                whose = (delivery.student.id,) if delivery.student else ()
                delivery.question(f"{delivery.parcel.name}: {error}", *whose)
    return found
