"""Random terms, played through `Classroom` and through a short model of docs/grading.md."""

import math
import random
from datetime import datetime, timedelta
from typing import NamedTuple

import pytest

import grader
from benchmarks.lms_downloads import zipped
from tests.office import BACKWARDS, BAYES, BAYES_WRONG, RIGHT, STUB

EXERCISES = ["returns", "bayes_diagnosis"]
TEXTS = [[RIGHT, BACKWARDS], [BAYES, BAYES_WRONG]]
DUE = [datetime(2020, 3, 1, 23, 59, 59), datetime(2020, 3, 8, 23, 59, 59)]
TEAMS = {f"s{n}": f"team{'xyz'[n // 2]}" for n in range(6)}


class File(NamedTuple):
    student: str
    week: int  # of the exercise
    slot: int  # the week that it was handed in for
    time: datetime
    text: object
    by_group: bool


class Model:
    """Knows what really happened, and nothing of how the gradebook works it out."""

    def __init__(self, raw, has_times, counts, penalty):
        self.raw, self.has_times, self.counts, self.penalty = raw, has_times, counts, penalty
        self.files, self.collected, self.dropped = [], set(), set()
        self.before_first_week = set()  # the files graded before any download for that week
        self.rulings = {}  # (student, week, kind) -> value

    def loss(self, file):
        """The share of the score that is lost. None if that cannot be known."""
        extension = self.rulings.get((file.student, file.week, "extend"))
        if self.has_times:
            days = math.ceil((file.time - (extension or DUE[file.week])) / timedelta(days=1))
            return min(1, max(0, days) * self.penalty)
        if not self.penalty or file.slot < file.week:
            return 0
        if file.time > DUE[file.slot]:  # Canvas flags it
            return None if extension else self.penalty
        if file.slot > file.week and self.own(file.student, file.week):
            return None if extension else self.penalty
        return None if file.slot > file.week and self.came_separately(file) else 0

    def came_separately(self, file):
        """Whether the first week was handed in apart from the download with this file."""
        senders = {f.student for f in self.files if f.week == 0}
        most = 2 * sum(bool(self.own(each, 0)) for each in senders) >= len(senders)
        return file not in self.before_first_week or most

    def own(self, student, week):
        return [f for f in self.files if (f.student, f.week) == (student, week) and f.slot <= week]

    def score(self, student, week):
        for kind in ("override", "override team"):
            if (student, week, kind) in self.rulings:
                return self.rulings[student, week, kind]
        files = [f for f in self.files if (f.student, f.week) == (student, week)]
        files = [f for f in files if not (f.by_group and week == 0 and self.came_separately(f))]
        files.sort(key=lambda f: (f.slot > week, f.time if self.has_times else 0))
        loss = {f.text: self.loss(f) for f in reversed(files)}  # the same text keeps its first time
        files = [f for f in files if f.text != STUB and loss[f.text] != 1] or files
        own = [f.text for f in files if f.slot <= week]
        along = [f.text for f in files if f.slot > week and not (own and loss[f.text] is None)]
        texts = along + (own if self.counts == "best" else own[-1:])
        if any(loss[text] is None for text in texts):
            return "review"
        return max((self.raw[text] * (1 - loss[text]) for text in texts), default="missing")

    def total(self, student):
        senders = [
            {f.student for f in self.files if f.week == w and f.text != STUB} for w in (0, 1)
        ]
        weeks = [
            week
            for week in (0, 1)
            if week in self.collected
            or 2 * len(senders[week]) >= max(map(len, senders))
            or {(student, week, "override"), (student, week, "override team")} & {*self.rulings}
        ]
        scores = [
            self.score(student, w) for w in weeks if (student, w, "excuse") not in self.rulings
        ]
        numbers = [each for each in scores if not isinstance(each, str)]
        if "review" in scores or not numbers:
            return "review" if "review" in scores else "missing" if scores else "excused"
        return pytest.approx((sum(numbers), 10 * len(scores)))


class Term:
    def __init__(self, office, room, raw, rng):
        self.office, self.room, self.rng = office, room, rng
        policy = rng.random() < 0.5, rng.choice(["latest", "best"]), rng.choice([0, 0.2, 0.2])
        self.model = model = Model(raw, *policy)
        self.group_slot = rng.choice([1, None])
        self.listed, self.uploads, self.downloads = list(TEAMS)[:4], [[], []], []
        for week, exercise in enumerate(EXERCISES):
            rules = {"per": "day" if model.has_times else "once", "counts": model.counts}
            rules |= {"due": str(DUE[week]), "zone": "UTC", "penalty": 100 * model.penalty}
            room.assign(f"hw{week}", exercise, **rules)

    def hand_in(self):
        rng, slot = self.rng, self.rng.randrange(2)
        for student in rng.sample(self.listed, rng.randint(1, 3)):
            last = max([each[1] for each in self.uploads[slot]], default=DUE[slot] - timedelta(2))
            texts = {slot: rng.choice(TEXTS[slot])}
            if rng.random() < (0.7 if slot else 0.2):
                texts[1 - slot] = rng.choice([*TEXTS[0], STUB] if slot else TEXTS[1])
            self.uploads[slot].append((student, last + timedelta(hours=rng.randint(5, 25)), texts))
        uploads = self.uploads[slot]
        if not self.model.has_times:  # Canvas gives only the last upload of a student or group
            uploads = {
                TEAMS[each[0]] if slot == self.group_slot else each[0]: each for each in uploads
            }.values()
        self.downloads.append((slot, list(uploads)))

    def grade(self):
        """Any download made so far, whether it has been graded before or not."""
        slot, uploads = self.rng.choice(self.downloads)
        early = {student for student, _, texts in uploads if not slot and 1 in texts}
        named = 2 * len(early) >= len({each[0] for each in uploads}) or self.rng.random() < 0.2
        members, by_group = {}, slot == self.group_slot
        for student, time, texts in uploads:
            head = f"{student}{'_LATE' if time > DUE[slot] else ''}_4{student[1]}_{time:%m%d%H}"
            if self.model.has_times:
                head = f"HW_{student}_attempt_{time:%Y-%m-%d-%H-%M-%S}"
            owners = (
                [e for e in self.listed if TEAMS[e] == TEAMS[student]] if by_group else [student]
            )
            for week, text in texts.items():
                members[f"{head}_{EXERCISES[week]}.py"] = text
                files = [File(owner, week, slot, time, text, by_group) for owner in owners]
                if week == slot or not named:
                    self.model.files += [each for each in files if each not in self.model.files]
        self.model.collected.add(slot)
        if 0 not in self.model.collected:
            self.model.before_first_week.update(self.model.files)
        path = self.office.folder / self.rng.choice(["download.zip", f"week{slot}.zip"])
        path.write_bytes(zipped(members))
        rows = [f"{each},4{each[1]},{each},{TEAMS[each]}\n" for each in self.listed]
        roster = self.office.roster("Student,ID,SIS Login ID,Group\n" + "".join(rows))
        options = {
            "assignment": f"hw{slot}" if named else None,
            "groups": roster if by_group else None,
        }
        self.room.grade(path, roster=roster, **options)
        self.known = list(self.listed)

    def rule(self):
        rng, rulings = self.rng, self.model.rulings
        student, week = rng.choice(self.known), rng.choice(sorted(self.model.collected))
        kind = rng.choice(["extend", "extend", "excuse", "override", "override team", "drop"])
        undo, value = (student, week, kind) in rulings, rng.randint(0, 10)
        students = [student]
        if kind == "extend":
            value = DUE[week] + timedelta(days=1 + value // 3)
            self.room.extend(student, f"hw{week}", None if undo else str(value))
        elif kind == "excuse":
            self.room.excuse(student, f"hw{week}", undo=undo)
        elif kind == "drop":
            self.room.drop(student, undo=student in self.model.dropped)
            self.model.dropped ^= {student}
            return
        else:
            who = student if kind == "override" else TEAMS[student]
            students = [each for each in self.known if who in (each, TEAMS[each])]
            self.room.override(who, EXERCISES[week], None if undo else value, "why")
        for each in students:
            rulings[each, week, kind] = value
            if undo:
                del rulings[each, week, kind]

    def enrol(self):
        self.listed = list(TEAMS)

    def regrade(self):
        """As after an upgrade: the marks rest on another version's results until now."""
        self.office.sql(
            """INSERT INTO results SELECT NULL, exercise, work, 'old', confinement, 1, graded, body
               FROM results WHERE version != 'old';
               UPDATE exercises SET version = 'old', finished_version = 'old'"""
        )
        self.room.regrade()


@pytest.fixture(scope="module")
def raw(known_results, tmp_path_factory):
    """What each text scores alone."""
    copy = tmp_path_factory.mktemp("raw") / "book"
    copy.write_bytes(known_results.read_bytes())
    with grader.Classroom(copy) as room:
        return {
            text: room.submit("a", name, text if week else text.encode()).result()["score"]
            for week, name in enumerate(EXERCISES)
            for text in (TEXTS[1] if week else [*TEXTS[0], STUB])
        }


@pytest.mark.parametrize(
    "seed",
    [*range(12), *(pytest.param(n, marks=pytest.mark.full) for n in range(12, 120))],
)
def test_every_total_agrees_with_the_model_or_is_held_with_a_reason(office, raw, seed):
    rng = random.Random(seed)
    with grader.Classroom(office.gradebook, jobs=1) as room:
        term = Term(office, room, raw, rng)
        term.hand_in()
        term.grade()
        steps = [term.hand_in, term.grade, term.rule, term.enrol, term.regrade]
        for step in rng.choices(steps, [8, 10, 5, 1, 1], k=30):
            step()
            expected = {e: term.model.total(e) for e in term.known if e not in term.model.dropped}
            document = room.marks()
            assert document["cases"] == []
            assert all(e["staff_notes"] for e in document["results"] if e["status"] == "review")
            assert expected == {
                e["student"]: e["status"] if e["score"] is None else (e["score"], e["max_score"])
                for e in document["students"]
            }
