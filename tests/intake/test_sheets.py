"""Rosters read as people save them, and grade sheets filled without other change."""

import zipfile

import openpyxl
import pytest

from benchmarks.lms_downloads import write_download
from grader.core.errors import GradeboxError
from grader.intake.model import Student
from grader.intake.roster import read_roster
from grader.report.lms import SheetMark, fill_sheet

CLASS = [("00123", "张三"), ("00124", "李四")]
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (11),Week 1 (12),Final Score\r\n"
    ",,,,,,Manual Posting,\r\n"
    "    Points Possible,,,,,5.00,20.00,(read only)\r\n"
    '"Lee, Ann",41,00123,alee,"A",4.50,,90\r\n'
    '"张, 三",42,00124,szhang,A,EX,3.00,\r\n'
    '"Roe, Bo",43,,broe,A,,7.00,\r\n'
    '"Student, Test",44,,9f2c,A,,,'
)
MOODLE = (
    "Identifier,Full name,Grade,Maximum Grade,Grade can be changed,Feedback comments\n"
    '"Participant 7","Ann Lee",,"50,00",Yes,\n'
    '"Participant 8","Bo Roe",,"50,00",No,"two\nlines"\n'
)
ANN = Student("00123", "Ann Lee")


def roster_of(tmp_path, data):
    (tmp_path / "roster.csv").write_bytes(data)
    return [(each.id, each.name) for each in read_roster(tmp_path / "roster.csv").students]


def fill(tmp_path, data, marks, **options):
    sheet, out = tmp_path / "sheet.csv", tmp_path / "out.csv"
    sheet.write_bytes(data)
    filled = fill_sheet(sheet, out, marks, **{"title": "week-1", "max_score": 10, **options})
    return out.read_bytes(), " ".join(filled.notes)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "id,name\n00123,张三\n00124,李四\n",
        "名单\r\n\r\n序号;姓名;学号\r\n1;张三;00123\r\n;;\r\n2;李四; 00124 \r\n合计;;2\r\n",
        "Last Name\tFirst Name\tSTUDENT_ID\r张\t三\t'00123\r李\t四\t00124\r李\t四\t00124",
        'sep=,\nStudent ID, Name\n="00123", "张三"\n00124,李四,\n',
    ],
)
def test_a_roster_as_people_save_it(tmp_path, text, encoding):
    assert roster_of(tmp_path, text.encode(encoding)) == CLASS


@pytest.mark.parametrize(
    "footer",
    [
        *("Signature: ________", "任课教师签字：,,日期：", ",Teacher's signature", "Signature,"),
        *("\nDr. Smith,4 January 2027", "Printed on 4 January 2027", "Lecturer signature,J. Smith"),
        *("Signed: ....,Date: ....\nPage 1 of 1", "__________,\nHead of department"),
    ],
)
def test_lines_under_a_roster_are_not_students(tmp_path, footer):
    assert roster_of(tmp_path, f"id,name\n00123,张三\n00124,李四\n{footer}\n".encode()) == CLASS


def test_an_unusual_last_student_is_still_a_student(tmp_path):
    text = "name,id\nAnn,001\nAl Teacher,guest\n\nLate Comer,009\nBo,A 12\n"
    assert [each for each, _ in roster_of(tmp_path, text.encode())] == [
        "001",
        "guest",
        "009",
        "A 12",
    ]


@pytest.mark.parametrize(
    "title",
    [
        *("Matric No", "MATRIC. NUMBER", "Matrikelnummer", "Roll no.", "Reg No", "Student Code"),
        *("github_username", "GitHub handle", "Numéro d'étudiant", "roster_identifier"),
    ],
)
def test_titles_for_the_id(tmp_path, title):
    assert roster_of(tmp_path, f"No,Name,{title}\n1,张三,00123\n2,李四,00124\n".encode()) == CLASS


def test_canvass_own_rows_are_not_students(tmp_path):
    assert [each for each, _ in roster_of(tmp_path, CANVAS.encode())] == ["00123", "00124", "broe"]


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"00123,Ann\n", "no column of student ids"),
        (b"id,name\n", "no students"),
        (b"id,name\n1,Ann\n1,Bob\n", "row 3"),
        (b"id,name\n,Ann\n", "Ann has no id"),
        (b"id,name\n2.02101E+11,Ann\n", "rounded"),
        (b'id,name\n1,"Ann\n2,Bob\n', "quotes"),
        (b"\xd0\xcf\x11\xe0", "old or locked"),
        (b"PK\3\4", "xlsx"),
    ],
)
def test_a_doubtful_roster_names_the_cause(tmp_path, data, why):
    with pytest.raises(GradeboxError, match=why):
        roster_of(tmp_path, data)


def test_a_workbook_is_read_as_shown_and_keeps_its_formulas(tmp_path):
    workbook = openpyxl.Workbook()
    for row in (
        ["名单"],
        ["学号", "姓名", "作业"],
        [123, "张三", None, "=C3*2"],
        ["00124", "李四"],
    ):
        workbook.active.append(row)
    workbook.active["A3"].number_format = "00000"
    workbook.save(sheet := tmp_path / "class.xlsx")
    assert [(each.id, each.name) for each in read_roster(sheet).students] == CLASS
    fill_sheet(sheet, tmp_path / "out.xlsx", [SheetMark(ANN, 7.5)], title="作业", max_score=10)
    filled = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert [cell.value for cell in filled[3]] == [123, "张三", 7.5, "=C3*2"]


def test_a_filled_workbook_keeps_its_drawings_and_refuses_to_lose_a_formula(tmp_path):
    workbook = openpyxl.Workbook()
    for row in (["id", "name", "hw", "sum"], ["00123", "Ann", 3, "=C2"], ["7", "Bo"]):
        workbook.active.append(row)
    workbook.save(sheet := tmp_path / "class.xlsx")
    with zipfile.ZipFile(sheet, "a") as archive:
        archive.writestr("xl/drawings/drawing1.xml", "<shapes/>")
    marks, out = (
        [SheetMark(ANN, 7.5), SheetMark(Student("7"), None, excused=True)],
        tmp_path / "out.xlsx",
    )
    fill_sheet(sheet, out, marks, title="hw", max_score=10, overwrite=True)
    assert [cell.value for cell in openpyxl.load_workbook(out).active["C"]] == ["hw", 7.5, "EX"]
    with zipfile.ZipFile(sheet) as old, zipfile.ZipFile(out) as new:
        changed = {name for name in old.namelist() if old.read(name) != new.read(name)}
    assert changed <= {"xl/workbook.xml", "xl/worksheets/sheet1.xml"}
    with pytest.raises(GradeboxError, match="D2 holds a formula"):
        fill_sheet(sheet, out, marks, title="sum", max_score=10, overwrite=True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
def test_canvas_changes_only_in_the_marked_cells(tmp_path, encoding):
    marks = [
        SheetMark(ANN, 7.5),
        SheetMark(Student("42", lms_ids=(("canvas", "42"),)), None, excused=True),
        SheetMark(Student("broe"), None),
        SheetMark(Student("gone"), 1),
    ]
    data, notes = fill(tmp_path, CANVAS.encode(encoding), marks, overwrite=True)
    expected = (
        "Student,ID,SIS User ID,SIS Login ID,Section,Week 1 (12)\r\n"
        ",,,,,Manual Posting\r\n"
        "    Points Possible,,,,,20.00\r\n"
        '"Lee, Ann",41,00123,alee,"A",15.00\r\n'
        '"张, 三",42,00124,szhang,A,EX\r\n'
        '"Roe, Bo",43,,broe,A,7.00\r\n'
        '"Student, Test",44,,9f2c,A,'
    )
    assert data == expected.encode(encoding)
    assert "scaled from 10 points to the sheet's 20" in notes
    assert "No row in the sheet: gone" in notes
    assert "Not in the gradebook" not in notes
    assert "--roster: 00124, broe." in fill(tmp_path, CANVAS.encode(encoding), marks[:1])[1]


def test_moodle_keeps_its_decimal_comma_and_its_locks(tmp_path):
    marks = [
        SheetMark(ANN, 7.5, comment="=1+1 <script>"),
        SheetMark(Student("8", "", (("moodle", "8"),)), 1),
    ]
    data, notes = fill(tmp_path, MOODLE.encode(), marks)
    row = ',"37,50","50,00",Yes,<p>=1+1 &lt;script&gt;</p>'
    assert data.decode() == MOODLE.replace(',,"50,00",Yes,', row)
    assert "locked the grade: 8" in notes
    assert "by name alone: 00123" in notes


@pytest.mark.parametrize("lms", ["canvas", "moodle", "blackboard", "brightspace"])
def test_a_sheet_that_served_as_the_roster_is_filled(tmp_path, lms):
    sheet = write_download(lms, tmp_path, {"001": {}, "002": {}}).roster
    first, second = read_roster(sheet).students
    data, _ = fill(tmp_path, sheet.read_bytes(), [SheetMark(second, 0), SheetMark(first, 8.1)])
    lines = data.decode().splitlines()
    assert ("81.00" in lines[-2].split(","), "0.00" in lines[-1].split(",")) == (True, True)


def test_no_column_is_guessed(tmp_path):
    with pytest.raises(GradeboxError, match=r"--column: 'Quiz \(11\)', 'Week 1 \(12\)'"):
        fill(tmp_path, CANVAS.encode(), [SheetMark(ANN, 1)], title="other")
    data, _ = fill(tmp_path, CANVAS.encode(), [SheetMark(ANN, 1)], column="quiz", overwrite=True)
    assert b'"A",0.50\r' in data
    with pytest.raises(GradeboxError, match="No graded student"):
        fill(tmp_path, CANVAS.encode(), [SheetMark(Student("41"), 1)])


@pytest.mark.parametrize("maximum", ["", "n/a", "NaN", "#REF!"])
def test_an_unreadable_maximum_is_not_taken_for_ours(tmp_path, maximum):
    with pytest.raises(GradeboxError, match="maximum grade"):
        fill(tmp_path, MOODLE.replace("50,00", maximum).encode(), [SheetMark(ANN, 1)])
