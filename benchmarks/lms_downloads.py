"""Synthetic downloads in each LMS's layout, with the grade sheet that the LMS would give.

`python -m benchmarks.lms_downloads` times intake on each of them, into a new gradebook.
"""

import argparse
import csv
import io
import tempfile
import time
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from grader.core.course import Course
from grader.core.handin import write_handin
from grader.service.downloads import take_in

LAYOUTS = (
    *("folder", "handin", "canvas", "moodle", "moodle_flat"),
    *("blackboard", "gradescope", "chaoxing", "brightspace"),
)
_FAMILY = "郑谢陆钱毛张李王刘陈杨赵黄周吴徐孙胡朱高"
_GIVEN = "伟英芳娜敏静丽强磊军洋勇艳杰娟涛明超秀霞"

Files = dict[str, bytes]


@dataclass(frozen=True)
class Download:
    path: Path
    roster: Path


@dataclass(frozen=True)
class Person:
    id: str
    number: int
    files: Files

    @property
    def name(self) -> str:
        """Names repeat in a class of over 400, as they do in life."""
        return _FAMILY[self.number % 20] + _GIVEN[self.number // 20 % 20]


class _GbkName(zipfile.ZipInfo):
    """A member as Chinese Windows stores it: GBK, with no flag to say so."""

    def _encodeFilenameFlags(self) -> tuple[bytes, int]:
        return self.filename.encode("gbk"), self.flag_bits & ~0x800


def zipped(members: Files | Iterable[tuple[str, bytes]], *, gbk: bool = False) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in members.items() if isinstance(members, dict) else members:
            info = _GbkName(name) if gbk else zipfile.ZipInfo(name)
            archive.writestr(info, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def write_download(lms: str, folder: Path, work: dict[str, Files]) -> Download:
    """`work` is each student's files by name. One with none is on the roster only."""
    people = [Person(each, number, work[each]) for number, each in enumerate(work)]
    folder.mkdir(parents=True, exist_ok=True)
    roster = folder / "roster.csv"
    with roster.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(_grade_sheet(lms, people))
    people = [person for person in people if person.files]
    members = (member for person in people for member in _members(lms, person, folder))
    if lms in ("folder", "handin"):
        path = folder / "submissions"
        for name, data in members:
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            (path / name).write_bytes(data)
        return Download(path, roster)
    extra = [_gradescope_metadata(people)] if lms == "gradescope" else []
    path = folder / "submissions.zip"
    path.write_bytes(zipped([*members, *extra], gbk=lms == "chaoxing"))
    return Download(path, roster)


def _members(lms: str, person: Person, scratch: Path) -> Iterator[tuple[str, bytes]]:
    number = person.number
    attempt = f"Week_1_u{person.id}_attempt_2026-03-01-20-{number % 60:02}-00"
    shown = f"Mar 1, 2026 8{number % 60:02} PM"
    if lms == "chaoxing":
        inner = zipped({f"作业/{name}": data for name, data in person.files.items()}, gbk=True)
        yield (
            f"人工智能-第一次作业/{person.id}-{person.name}.zip",
            zipped({"附件.zip": inner}, gbk=True),
        )
    elif lms == "handin":
        files = {f"{name.partition('.')[0]}/{name}": data for name, data in person.files.items()}
        path = scratch / "handin.zip"
        write_handin(path, person.id, person.name, "AI", "1", files)
        yield f"handin-{person.id}.zip", path.read_bytes()
        path.unlink()
    else:
        if lms == "blackboard":
            yield f"{attempt}.txt", f"Name: {person.name} (u{person.id})\n".encode()
        for count, (name, data) in enumerate(person.files.items()):
            prefix = {
                "folder": f"{person.id}/",
                "canvas": f"{person.name}_{4000 + number}_{900_000 + 100 * number + count}_",
                "moodle": f"{person.name}_{7000 + number}_assignsubmission_file/",
                "moodle_flat": f"{person.name}_{7000 + number}_assignsubmission_file_",
                "blackboard": f"{attempt}_",
                "brightspace": f"{6000 + number}-80551 - u{person.id} {person.name} - {shown}/",
                "gradescope": f"assignment_1_export/submission_{5000 + number}/",
            }[lms]
            yield prefix + name, data


def _gradescope_metadata(people: list[Person]) -> tuple[str, bytes]:
    records = (
        f"submission_{5000 + person.number}:\n"
        f"  :submitters:\n  - :name: {person.name}\n    :sid: '{person.id}'\n"
        f"    :email: u{person.id}@example.edu\n"
        "  :created_at: 2026-03-01 20:00:00.000000000 -08:00\n  :score: 100.0\n"
        for person in people
    )
    return "assignment_1_export/submission_metadata.yml", "".join(["---\n", *records]).encode()


def _grade_sheet(lms: str, people: list[Person]) -> list[list[object]]:
    rows: list[list[object]]
    if lms == "canvas":
        rows = [
            ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Quiz (11)", "Week 1 (12)"],
            ["    Points Possible", "", "", "", "", "5.00", "100.00"],
        ]
        return rows + [[p.name, 4000 + p.number, p.id, f"u{p.id}", "A", "4.50", ""] for p in people]
    if lms.startswith("moodle"):
        rows = [["Identifier", "Full name", "ID number", "Grade", "Maximum Grade"]]
        rows[0] += ["Grade can be changed", "Last modified (submission)"]
        rows[0] += ["Last modified (grade)", "Feedback comments"]
        rest = ["", "100.00", "Yes", "Sunday, 1 March 2026, 8:00 PM", "-", ""]
        return rows + [[f"Participant {7000 + p.number}", p.name, p.id, *rest] for p in people]
    if lms == "blackboard":
        rows = [["Last Name", "First Name", "Username", "Student ID", "Availability"]]
        rows[0].append("Week 1 [Total Pts: 100 Score] |12")
        return rows + [[p.name[0], p.name[1:], f"u{p.id}", p.id, "Yes", ""] for p in people]
    if lms == "brightspace":
        rows = [["OrgDefinedId", "Username", "Last Name", "First Name"]]
        rows[0] += ["Week 1 Points Grade <Numeric MaxPoints:100>", "End-of-Line Indicator"]
        return rows + [[f"#{p.id}", f"#u{p.id}", p.name[0], p.name[1:], "", "#"] for p in people]
    rows = [["学号", "姓名"]]
    return rows + [[p.id, p.name] for p in people]


def main() -> None:
    parser = argparse.ArgumentParser(description="Time intake on a synthetic class.")
    parser.add_argument("--students", type=int, default=3000)
    parser.add_argument("--layout", action="append", choices=LAYOUTS)
    options = parser.parse_args()
    course = Course.bundled()
    exercises = [course.exercise(each) for each in course.ids[:10]]
    solutions = {each.stub.name: each.solution.read_bytes() for each in exercises}
    work = {
        f"{number:08}": {name: b"%s# %d\n" % (data, number) for name, data in solutions.items()}
        for number in range(options.students)
    }
    for lms in options.layout or LAYOUTS:
        with tempfile.TemporaryDirectory() as folder:
            download = write_download(lms, Path(folder), work)
            wall, cpu = time.perf_counter(), time.process_time()
            taken = take_in(Path(folder, "gradebook.sqlite"), download.path, roster=download.roster)
            wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
            print(f"{lms:12} {wall:5.2f} s ({cpu:.2f} s of CPU)  {taken.attempts:,} attempts")


if __name__ == "__main__":
    main()
