"""A small class to take in, from the bundled course."""

from benchmarks.lms_downloads import zipped
from grader.core.course import Course
from grader.intake.collect import collect
from grader.intake.model import Student
from grader.intake.roster import Roster

COURSE = Course.bundled()
RETURNS, ADABOOST = COURSE.exercise("returns"), COURSE.exercise("adaboost")
STUB = RETURNS.stub.read_bytes()
RIGHT = RETURNS.solution.read_bytes()
WRONG = RIGHT.replace(b"max(", b"min(")
BOOST = ADABOOST.solution.read_bytes()
ROSTER = Roster(
    [
        Student("0012345", "张三"),
        Student("0012346", "郑伟"),
        Student("0012347", "José Müller"),
        Student("0012348", "王芳"),
        Student("0012349", "王芳"),
    ]
)


def write(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def from_zip(tmp_path, files, *, gbk=False, exercises=(), **options):
    path = tmp_path / "download.zip"
    path.write_bytes(zipped(files, gbk=gbk))
    return collect(path, COURSE, exercises, **options)


def from_ann(tmp_path, files, **options):
    """Ann's files beside Bob's plain one, which nothing of hers may disturb."""
    members = {f"ann/{name}": data for name, data in files.items()}
    intake = from_zip(tmp_path, {**members, "bob/returns.py": WRONG}, **options)
    assert taken(intake).pop(("bob", "returns")) == WRONG
    intake.attempts = [each for each in intake.attempts if each.student != "bob"]
    return intake


def taken(intake):
    return {(each.student, each.exercise): each.load().source for each in intake.attempts}


def mentioned(intake):
    in_cases = [file.path for case in intake.cases for file in case.files]
    return [each.path for each in (*intake.attempts, *intake.others)] + in_cases
