"""Damaged and hostile archives cost their own student a look, and nobody else anything."""

import io
import os
import random
import stat
import struct
import tarfile
import zipfile

import pytest

from benchmarks.lms_downloads import zipped
from grader.core.errors import GradeboxError
from grader.intake import limits
from grader.intake.collect import collect
from tests.intake.helpers import (
    BOOST,
    COURSE,
    RIGHT,
    ROSTER,
    STUB,
    WRONG,
    from_ann,
    from_zip,
    mentioned,
    taken,
    write,
)


def tarred(files, mode="w:gz", **fields):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=mode) as archive:
        for name, data in files.items():
            info = tarfile.TarInfo(name)
            for field, value in {"size": len(data), **fields}.items():
                setattr(info, field, value)
            archive.addfile(info, io.BytesIO(data))
    return buffer.getvalue()


def zip_with(data=RIGHT, **fields):
    buffer, info = io.BytesIO(), zipfile.ZipInfo("returns.py")
    for field, value in fields.items():
        setattr(info, field, value)
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(info, data)
    return buffer.getvalue()


def patched(archive, offset, value):
    """With a field of the first member's index record overwritten."""
    at = archive.index(b"PK\1\2") + offset
    return archive[:at] + value + archive[at + len(value) :]


def nested(depth):
    return zipped({"inner.zip": nested(depth - 1)} if depth else {"returns.py": RIGHT})


NOISE = random.Random(0).randbytes(limits.SOURCE_BYTES // 2 + 1).hex().encode()
REFUSED = {
    "parent": (lambda: zipped({"../bob/returns.py": RIGHT}), "leaves the archive"),
    "backslash": (lambda: zipped({"..\\returns.py": RIGHT}), "leaves the archive"),
    "absolute": (lambda: tarred({"/returns.py": RIGHT}), "leaves the archive"),
    "zip link": (lambda: zip_with(b"x", external_attr=stat.S_IFLNK << 16), "link"),
    "tar link": (lambda: tarred({"returns.py": b""}, type=tarfile.LNKTYPE, linkname="x"), "link"),
    "zip bomb": (lambda: zipped({"a.zip": bytes(2 * limits.MB)}), "bomb"),
    "tar bomb": (lambda: tarred({"a.bin": bytes(2 * limits.MB)}), "bomb"),
    "tar header": (lambda: tarred({"a": b""}, pax_headers={"x": "1" * 99_999}), "larger index"),
    "overlap": (lambda: patched(zip_with(), 20, struct.pack("<I", 10**6)), "overlap"),
    "understated": (lambda: patched(zip_with(), 24, struct.pack("<I", 9)), "damaged"),
    "deep": (lambda: nested(8), "archives deep"),
    "many": (lambda: zipped({f"{n}.py": b"" for n in range(1001)}), "more than 1,000"),
    "large": (lambda: zip_with(NOISE), "limit of 1 MB"),
    "cut": (lambda: zip_with()[:200], "cut off"),
    "checksum": (lambda: zip_with().replace(b"gamma", b"gamba"), "damaged"),
    "password": (lambda: patched(zip_with(), 8, b"\1"), "password"),
    "bzip2": (lambda: zip_with(compress_type=zipfile.ZIP_BZIP2), "bzip2"),
    "7z": (lambda: b"7z\xbc\xaf\x27\x1c", "7-Zip"),
    "empty": (lambda: zipped({}), "empty"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_bad_archive_is_refused_with_its_reason(tmp_path, name):
    make, why = REFUSED[name]
    intake = from_ann(tmp_path, {"work.zip": make()})
    assert not intake.attempts
    (case,) = intake.cases
    assert case.student == "ann"
    assert why in case.reason


@pytest.mark.parametrize("mode", ["w", "w:gz", "w:bz2", "w:xz"])
def test_tars_open(tmp_path, mode):
    intake = from_ann(tmp_path, {"work.tar.gz": tarred({"./hw/returns.py": RIGHT}, mode)})
    assert taken(intake) == {("ann", "returns"): RIGHT}


def test_the_classs_archive_in_a_folder_has_no_students_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "CODE_FILES", 3)
    download = zipped({f"s{n}/returns.py": RIGHT for n in range(5)})
    write(tmp_path, {"submissions.zip": download, "roster.csv": b""})
    assert len(collect(tmp_path, COURSE).attempts) == 5


def test_links_and_pipes_in_a_folder_are_not_opened(tmp_path):
    write(tmp_path, {"bob/returns.py": RIGHT, "ann/a.pdf": b"", "cy/a.pdf": b""})
    (tmp_path / "ann/returns.py").symlink_to(tmp_path / "bob/returns.py")
    (tmp_path / "eve").symlink_to(tmp_path / "bob")
    os.mkfifo(tmp_path / "cy/returns.py")
    intake = collect(tmp_path, COURSE)
    assert taken(intake) == {("bob", "returns"): RIGHT}
    assert ["link" in case.reason for case in intake.cases] == [True] * 3


def test_what_is_graded_is_what_was_there_at_intake(tmp_path):
    intake = collect(write(tmp_path, {"ann/returns.py": RIGHT}), COURSE)
    write(tmp_path, {"ann/returns.py": WRONG})
    assert intake.attempts[0].read() == RIGHT


@pytest.mark.parametrize(
    ("data", "why"), [(b"Rar!\x1a\x07", "RAR"), (b"PK\3\4", "cut off"), (None, "There is no")]
)
def test_an_unusable_download_is_named(tmp_path, data, why):
    if data:
        (tmp_path / "class.zip").write_bytes(data)
    with pytest.raises(GradeboxError, match=why):
        collect(tmp_path / "class.zip", COURSE)


def test_fuzzed_archives_touch_only_their_own_student(tmp_path):
    rng = random.Random(1)
    files = {"hw/returns.py": RIGHT, "handin.json": b'{"format": 1}', "b.zip": nested(1)}
    seeds = [zipped(files), zip_with(), tarred(files), tarred(files, "w"), tarred(files, "w:xz")]
    download = {"bob/returns.py": WRONG}
    for number in range(int(os.environ.get("GRADEBOX_FUZZ", 400))):
        data = bytearray(rng.choice(seeds))
        for _ in range(rng.randint(1, 4)):
            at = rng.choice([rng.randrange(len(data)), max(0, len(data) - rng.randint(1, 200))])
            data[at : at + rng.choice([1, 1, 1, 4, 40])] = rng.choice(
                [rng.randbytes(1), b"\xff" * 4]
            )
        download[f"s{number}/work.zip"] = bytes(data)
    intake = from_zip(tmp_path, download)
    assert taken(intake)["bob", "returns"] == WRONG
    assert all(each.path.startswith(f"{each.student}/") for each in intake.attempts)
    assert {path.split("/")[0] for path in mentioned(intake)} == {n.split("/")[0] for n in download}
    answered = {each.student for each in (*intake.attempts, *intake.cases)}
    assert answered == {each.id for each in intake.students}


def test_fuzzed_names_are_all_accounted_for(tmp_path):
    rng = random.Random(2)
    pieces = [
        *("returns", "adaboost", "exercises", "0012345", "张三", "王芳", "handin.json", "hw", "²"),
        *("/", "/", "/", "_", "-", " (1)", ".py", ".py", ".txt", ".ipynb", ".zip", "\n", "\x1b"),
        *("_1_2_", "_7_assignsubmission_file", "_attempt_2026-13-01-00-00-00", "__MACOSX", "."),
        *("submission_1", "submission_metadata.yml", "_LATE", "pyvenv.cfg", "bin"),
    ]
    for _ in range(int(os.environ.get("GRADEBOX_FUZZ", 400)) // 2):
        names = (
            "".join(rng.choices(pieces, k=rng.randint(1, 6))) for _ in range(rng.randint(1, 9))
        )
        paths = {"/".join(part for part in name.split("/") if part.strip(".")) for name in names}
        files = {
            path: rng.choice([RIGHT, WRONG, STUB, BOOST, b"", b"\0"]) for path in sorted(paths)
        }
        files.pop("", None)
        try:
            intake = from_zip(tmp_path, files, roster=rng.choice([None, ROSTER]))
        except GradeboxError as error:
            assert "submission_metadata.yml is damaged" in str(error)
            continue
        listed = mentioned(intake)
        for path in files:
            assert any(path == each or path.startswith(f"{each}/") for each in listed), files
        students = {each.id for each in intake.students}
        assert all(
            each.student in students and each.read() == files[each.path] for each in intake.attempts
        )
