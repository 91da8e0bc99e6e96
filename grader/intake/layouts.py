"""Finds which LMS made a download, and reads the sender and time from each upload's name."""

import os
import re
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache, lru_cache

from grader.core.errors import GradeboxError
from grader.intake import sources
from grader.intake.dates import read_time
from grader.intake.exercise_matching import ExerciseMatcher
from grader.intake.headers import PARTICIPANT
from grader.intake.model import Layout
from grader.intake.names import GRADESCOPE_METADATA, WORK, kind_of, squash, stem
from grader.intake.roster import Roster
from grader.intake.unpack import Clutter, Entry

_CANVAS_ANONYMOUS = re.compile(
    r"(?P<late>LATE_)?(?P<name>)(?P<id>anon_[A-Za-z0-9]+)_(?:\d+_)?(?P<file>.+)"
)
_PATTERNS: dict[Layout, re.Pattern[str]] = {
    "Moodle": re.compile(
        r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext)(?:_(?P<file>.*))?"
    ),
    "Blackboard": re.compile(  # the word before the time is `attempt`, translated
        r"(?=.*-\d\d-)(?P<id>.+?_.+?)_[^_\d]+_(?P<time>\d{4}(?:-\d\d){5})"
        r"(?:_(?P<file>.+)|\.txt)"
    ),
    "Brightspace": re.compile(
        r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- (?P<time>[^-]*?\d{4}.*?)(?: - (?P<file>.+))?"
    ),
    "Gradescope": re.compile(r"submission_\d+"),
    "Canvas": re.compile(  # the name has no capitals or punctuation, but keeps combining marks
        r"(?P<name>[a-z0-9_\x80-\U0010ffff]*?)(?P<late>_LATE|_late)?_(?P<id>\d+)_"
        r"(?:\d+_|(?=(?:text|link)\.html$))(?P<file>.+)"
    ),
}
_WRAPPER = re.compile(r"submissions?|submitted|downloads?|export|class|students|handins")
_OWN_FOLDER = re.compile(
    r"(old|new|final|draft|backup|copy|src|code|lib|utils?|tests?|notebooks?|solutions?|v|version|"
    r"attempt|try|part|q|question|task|problem|ex|exercise|hw|lab|week|旧版?|新版?|最终版?|"
    r"备份|代码|作业|实验|第.?题?){1,3}\d{0,2}题?"
)


_cached_time = lru_cache(maxsize=64)(read_time)  # a flat download repeats it for each file


@dataclass(frozen=True)
class Sender:
    """Who the LMS says handed something in."""

    kind: str  # canvas, moodle, brightspace, login or id
    id: str
    name: str = ""
    email: str = ""


@dataclass(slots=True)
class Upload:
    """A file or folder at the top of a download. One student or group sent everything in it."""

    name: str
    files: list[tuple[tuple[str, ...], Entry]] = field(default_factory=list)  # by inner path
    senders: tuple[Sender, ...] = ()  # none: only `name` can tell
    time: datetime | None = None
    late: bool = False
    unread_time: str = ""

    def set_time(self, text: str) -> None:
        try:
            self.time = _cached_time(text)
        except ValueError:
            self.unread_time = text

    @property
    def is_folder(self) -> bool:
        return kind_of(self.name) != "archive" and any(
            entry.folder or entry.parts[-1] != self.name or entry.parts[-2:-1] == (self.name,)
            for _, entry in self.files
        )


def split(
    entries: list[Entry],
    root: str,
    roster: Roster | None,
    matcher: ExerciseMatcher,
    sender: str | None,
) -> tuple[Layout, list[Upload], list[Entry]]:
    """The layout's name, its uploads, and the entries that belong to none."""
    above = None if sender else _class_level(entries, roster, matcher)
    if above is None:
        senders = (Sender("id", sender),) if sender else ()
        return "folder", [Upload(root, [(entry.parts, entry) for entry in entries], senders)], []
    depth = len(above)
    groups: dict[tuple[str, ...], list[Entry]] = defaultdict(list)
    loose = []
    for entry in entries:
        parts = entry.parts
        if parts[:depth] != above or len(parts) == depth:
            loose.append(entry)
        elif len(parts) > depth + 1 and parts[depth] in matcher:  # <exercise>/<student>
            groups[parts[: depth + 2]].append(entry)
        elif len(parts) == depth + 1 and entry.clutter not in (None, Clutter.EMPTY_FOLDER):
            loose.append(entry)
        else:
            groups[parts[: depth + 1]].append(entry)
    layout = _layout({top[-1]: found for top, found in groups.items()}, depth)
    uploads = [
        Upload(top[-1], [(entry.parts[depth:], entry) for entry in groups.pop(top)])
        for top in list(groups)
    ]
    if layout == "Gradescope":
        _read_gradescope(uploads)
    elif layout != "folder":
        _read_names(layout, uploads, roster)
    return layout, uploads, loose


def _match(layout: Layout, name: str) -> re.Match[str] | None:
    anonymous = _CANVAS_ANONYMOUS.fullmatch(name) if layout == "Canvas" else None
    return anonymous or _PATTERNS[layout].fullmatch(name)


def lms_name(path: str) -> tuple[Layout, re.Match[str]] | None:
    """The part of an attempt's path that Moodle or Canvas named."""
    layouts: tuple[Layout, ...] = ("Moodle", "Canvas")
    found = ((each, _match(each, part)) for part in path.split("/") for each in layouts)
    return next(((layout, match) for layout, match in found if match), None)


def _layout(children: dict[str, list[Entry]], depth: int) -> Layout:
    """The layout that most names follow, so that one student's file name can't change it."""
    votes: Counter[Layout] = Counter({"folder": 0})
    for name, found in children.items():
        layout: Layout = next((each for each in _PATTERNS if _match(each, name)), "folder")
        is_folder = len(found[0].parts) > depth + 1 and kind_of(name) != "archive"
        if layout == "Canvas" and is_folder:
            layout = "folder"
        if layout == "Gradescope" and GRADESCOPE_METADATA not in children:
            layout = "folder"
        if layout != "folder" or is_folder or kind_of(name) in WORK:
            votes[layout] += 1
            if 2 * votes[layout] > len(children):
                break
    return max(votes, key=lambda layout: (votes[layout], layout != "folder"))


def _class_level(
    entries: list[Entry], roster: Roster | None, matcher: ExerciseMatcher
) -> tuple[str, ...] | None:
    """The wrapping folders above the students. None if all of it is one student's hand-in."""
    above: tuple[str, ...] = ()
    entries = [entry for entry in entries if not entry.clutter]
    while True:
        depth = len(above)
        children: dict[str, list[Entry]] = defaultdict(list)
        for entry in entries:
            children[entry.parts[depth]].append(entry)
        if _layout(children, depth) != "folder":
            return above
        inner = {name for name, found in children.items() if len(found[0].parts) > depth + 1}
        work = inner | {name for name in children if kind_of(name) in WORK}
        known = roster is not None and any(roster.find(stem(name)).student for name in work)
        if known:
            return above
        people = [name for name in work if _may_be_a_student(name, matcher)]
        personal = "handin.json" in children or "exercises" in inner
        if not depth and personal and not inner.intersection(people):
            return None
        if work == inner and all(name in matcher for name in work):  # <exercise>/<student>
            below = {
                each.parts[depth + 1]
                for name in work
                for each in children[name]
                if each.kind in WORK and len(each.parts) > depth + 1
            }
            if len(below) > 1 and all(_may_be_a_student(name, matcher) for name in below):
                return above
        if len(work) == 1 and work == inner and not personal:
            above += (work.pop(),)
            entries = [each for each in children[above[-1]] if len(each.parts) > depth + 1]
            continue
        coders = [name for name in people if any(each.kind in WORK for each in children[name])]
        # Beside one student's solution lie helpers and scratch files, not classmates.
        signed = [n for n in coders if n in inner or matcher.named(n) or re.search(r"\d{3}", n)]
        is_class = len(coders) > 10 or (len(signed) > 1 and len(people) == len(work))
        if is_class and above and not _WRAPPER.fullmatch(squash(stem(above[-1]))):
            is_class = not _is_one_students_work({name: children[name] for name in coders}, matcher)
        if is_class and not personal:
            return above
        # A class of one: the student is the first folder that isn't plainly a wrapper.
        wrappers = 0
        while wrappers < depth - 1 and _WRAPPER.fullmatch(squash(stem(above[wrappers]))):
            wrappers += 1
        return above[:wrappers]


def _is_one_students_work(folders: dict[str, list[Entry]], matcher: ExerciseMatcher) -> bool:
    """True if the folders are named like drafts, or if no two hold the same exercise."""
    if 2 * sum(bool(_OWN_FOLDER.fullmatch(squash(name))) for name in folders) >= len(folders):
        return True
    if len(folders) > 20 or any(re.search(r"\d{3}", name) for name in folders):
        return False
    held = [{e for each in found for e in _answers(each, matcher)} for found in folders.values()]
    imported = {
        name
        for found in folders.values()
        for each in found
        for path in sources.import_paths(_code(each))
        for name in path
    }
    # A folder with no answer in it is a classmate's, unless the answers import from it.
    explained = all(
        answers or name in imported or any(stem(each.parts[-1]) in imported for each in found)
        for answers, (name, found) in zip(held, folders.items(), strict=True)
    )
    return explained and sum(map(len, held)) == len(set().union(*held))


def _answers(entry: Entry, matcher: ExerciseMatcher) -> tuple[str, ...]:
    name = entry.parts[-1]
    return matcher.named(name) or matcher.match((name,), _code(entry)).exercises


def _code(entry: Entry) -> bytes:
    return entry.blob.read() if entry.blob and entry.kind == "python" else b""


def _may_be_a_student(name: str, matcher: ExerciseMatcher) -> bool:
    return name != "exercises" and bool(squash(matcher.without_ids(stem(name))))


def _read_names(layout: Layout, uploads: list[Upload], roster: Roster | None) -> None:
    named = [(each, found) for each in uploads if (found := _match(layout, each.name))]
    logins = _blackboard_logins(named, roster) if layout == "Blackboard" else {}
    senders = cache(lambda number, name: (Sender(layout.lower(), number, _shown_name(name)),))
    for upload, found in named:
        if layout == "Blackboard":
            upload.senders = (logins[found["id"]],)
            upload.set_time(re.sub(r"-(\d\d)-(\d\d)-(\d\d)$", r" \1:\2:\3", found["time"]))
        else:
            upload.senders = senders(found["id"], found["name"])
            upload.late = bool(found.groupdict().get("late"))
        if layout == "Brightspace":
            text = found["time"] if found["file"] else stem(found["time"])
            upload.set_time(re.sub(r"(\d{4},? \d\d?)_?(\d\d)\b", r"\1:\2", text))
        own = (sys.intern(found["file"]),) if found["file"] else ()
        upload.files = [(own + path[1:] or ("submission",), entry) for path, entry in upload.files]


def _shown_name(name: str) -> str:
    """Under blind marking, Moodle puts the same word in place of every name."""
    return "" if re.fullmatch(PARTICIPANT, name.strip()) else name


def _blackboard_logins(
    named: list[tuple[Upload, re.Match[str]]], roster: Roster | None
) -> dict[str, Sender]:
    """Split each `<assignment>_<user name>`, where both may hold underscores."""
    senders, heads = {}, set()
    for upload, found in named:
        heads.add(found["id"])
        receipt = upload.files[0][1].blob
        if not found["file"] and receipt:
            line = receipt.read()[:400].decode(errors="replace").partition("\n")[0].strip()
            stated = re.fullmatch(r".*?[:：] ?(.*) \((.+)\)", line)
            if stated and found["id"].endswith(f"_{stated[2]}"):
                senders[found["id"]] = Sender("login", stated[2], stated[1])
    title = os.path.commonprefix(list(heads)).rfind("_") + 1  # noqa: RUF071 (not paths)
    for head in heads - senders.keys():
        endings = [head[mark.end() :] for mark in re.finditer("_", head)]
        listed = (each for each in endings if roster and roster.with_account(each))
        senders[head] = Sender("login", next(listed, head[title:] if title else endings[-1]))
    return senders


def _read_gradescope(uploads: list[Upload]) -> None:
    import yaml

    _, entry = next(each for each in uploads if each.name == GRADESCOPE_METADATA).files[0]
    try:
        # The base loader leaves every value as text, so ids keep their leading zeros.
        loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
        records = yaml.load(entry.blob.read() if entry.blob else b"", loader)
        for upload in uploads:
            if record := records.get(upload.name):
                upload.senders = tuple(map(_submitter, record[":submitters"]))
                upload.set_time(record.get(":created_at", ""))
                upload.files = [(path[1:] or path, each) for path, each in upload.files]
    except (yaml.YAMLError, AttributeError, KeyError, TypeError, RecursionError) as error:
        raise GradeboxError(
            f"{entry.path} is damaged, and only it says whose each submission is. "
            "Export the submissions from Gradescope again."
        ) from error


def _submitter(fields: dict[str, str]) -> Sender:
    sid, name, email = (fields.get(key, "").strip() for key in (":sid", ":name", ":email"))
    return Sender("id", sid or email or name, name, email)
