import codecs
import csv
import io
import stat

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.lms_downloads import write_download
from grader.report.files import file_name
from tests.office import BACKWARDS, BAYES, RIGHT, STUB

ROSTER = "id,name\n007,张三\n008,=1+1\n009,@SUM(A1)\n010,Zoë\n"


@pytest.fixture
def graded(office):
    files = {"007": BACKWARDS, "008": STUB, "009": RIGHT, "009/returns_v2.py": BACKWARDS}
    office.grade(files, "--roster", office.roster(ROSTER))
    return office


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))


def test_csv(graded):
    printed = graded.run("report", "--format", "csv").stdout
    assert [row[:-1] for row in rows_of(printed)] == [
        ["student", "name", "returns", "total", "max_score", "percent", "status"],
        ["007", "张三", "7", "7", "10", "70", "graded"],
        ["008", "'=1+1", "0", "0", "10", "0", "graded"],
        ["009", "'@SUM(A1)", "review", "", "10", "", "needs a look"],
        ["010", "Zoë", "missing", "", "10", "", "nothing handed in"],
    ]
    zeroed = rows_of(graded.run("report", "--format", "csv", "--missing-as-zero").stdout)
    assert [row[3] for row in zeroed[1:]] == ["7", "0", "", "0"]


def test_a_csv_file_is_marked_as_utf8_for_excel_however_it_is_saved(graded):
    named, redirected = graded.folder / "a.csv", graded.folder / "b.csv"
    graded.run("report", "--out", named)
    with redirected.open("wb") as file:
        graded.start("report", "--format", "csv", stdout=file).communicate(timeout=60)
    assert named.read_bytes().startswith(codecs.BOM_UTF8 + b"student,")
    assert redirected.read_bytes() == named.read_bytes()
    assert stat.S_IMODE(named.stat().st_mode) == 0o600


def test_xlsx_keeps_text_as_text_and_scores_as_numbers(graded):
    graded.run("report", "--out", "grades.xlsx")
    page = openpyxl.load_workbook(graded.folder / "grades.xlsx").active
    assert [(c.value, c.data_type) for c in page[2][:3]] == [("007", "s"), ("张三", "s"), (7, "n")]
    assert (page["B3"].value, page["B3"].data_type) == ("=1+1", "s")


def test_terminal_escapes_are_spelled_out_everywhere(office):
    files = {"ann": RIGHT, "ann/\x1b[2J.pdf": "x", "b\x1b[2Job": RIGHT}
    printed = [office.grade(files)]
    printed.append(office.run("override", "ann", "returns", 5, "--reason", "\x1b[2J"))
    printed += [office.run(*words) for words in (["report"], ["files"], ["attempts", "ann"])]
    printed.append(office.run("report", "--format", "csv"))
    for result in printed:
        assert "\x1b" not in result.output
        assert "\\x1b[2J" in result.output
    office.run("report", "--format", "xlsx")
    assert openpyxl.load_workbook("grades.xlsx").active["A3"].value == "b\\x1b[2Job"


def test_the_lms_sheet_gets_weighted_totals_and_leaves_the_undecided(office):
    both = {"returns.py": BACKWARDS.encode(), "bayes_diagnosis.py": BAYES}
    work = {"01": both, "02": {"returns.py": BACKWARDS.encode()}, "03": {}, "04": {}}
    download = write_download("canvas", office.folder, work)
    office.run("assign", "Week 1", "returns=1", "bayes_diagnosis=3")
    office.run("grade", download.path, "--roster", download.roster)
    office.run("excuse", "02", "bayes_diagnosis")
    office.run("excuse", "04", "Week 1")
    before = download.roster.read_bytes()
    office.run("report", "--sheet", download.roster)
    *_, a, b, c, d = rows_of((office.folder / "roster-filled.csv").read_text(encoding="utf-8-sig"))
    assert (float(a[-1]), float(b[-1]), c[-1], d[-1]) == (92.5, 70, "", "EX")
    assert "overwrite" in office.refusal("report", "--sheet", download.roster, "-o", "roster.csv")
    assert download.roster.read_bytes() == before


def test_a_report_never_lands_on_the_gradebook_or_on_other_pages(graded):
    assert "gradebook itself" in graded.refusal("report", "-f", "csv", "--out", graded.gradebook)
    (graded.folder / "last-term").write_bytes(graded.gradebook.read_bytes())
    assert "no report" in graded.refusal("report", "-f", "csv", "--out", "last-term")
    (graded.folder / "index.html").write_text("<h1>My course</h1>")
    assert "not a gradebox page" in graded.refusal("report", "--format", "html", "--out", ".")
    assert (graded.folder / "index.html").read_text() == "<h1>My course</h1>"
    assert graded.marks()["007"] == 7


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.sets(st.text("aA./\\ ~张\n", min_size=1, max_size=3), max_size=8))
def test_students_pages_get_distinct_plain_names(ids):
    taken = set()
    names = [file_name(each, taken) for each in sorted(ids)]
    assert len({name.casefold() for name in names}) == len(ids)
    assert not any(name.startswith(".") or set(name) & set("/\\ \n") for name in names)


def test_workers_write_the_same_pages(graded, monkeypatch):
    def written():
        graded.run("report", "--format", "html")
        return {path: path.read_bytes() for path in graded.folder.glob("report/**/*.html")}

    alone = written()
    monkeypatch.setattr("grader.report.pages.WORTH_WORKERS", 0)
    monkeypatch.setattr("grader.report.pages.PAGES_A_TASK", 3)
    assert len(alone) == 5
    assert written() == alone


def filled_column(office, *options):
    office.run("report", "--sheet", "roster.csv", "--column", "hw", "-o", "up.csv", *options)
    return [row[-1] for row in rows_of((office.folder / "up.csv").read_text())[1:]]


def test_one_student_working_ahead_does_not_quietly_halve_the_totals(office):
    files = {"ann": RIGHT, "bob": RIGHT, "cy": BACKWARDS, "ann/bayes_diagnosis.py": BAYES}
    office.roster("id,hw\nann,\nbob,\ncy,\n")
    for result in (office.grade(files), office.run("report", "--format", "csv")):
        assert "counts against nobody: bayes_diagnosis" in result.stderr
    assert filled_column(office) == ["10.00", "10.00", "7.00"]


def test_a_column_gets_two_weeks_work_only_on_request(office):
    roster = office.roster("id,hw\nann,\n")
    office.grade({"ann": BACKWARDS}, into="one")
    assert filled_column(office) == ["7.00"]
    office.grade({"ann/bayes_diagnosis.py": BAYES}, into="two")
    assert "Say what counts" in office.refusal("report", "--sheet", roster, "--column", "hw")
    office.run("assign", "hw1", "returns")
    office.run("assign", "hw2", "bayes_diagnosis")
    assert "(hw1, hw2)" in office.refusal("report", "--sheet", roster, "--column", "hw")
    assert filled_column(office, "-a", "hw2") == ["10.00"]
    assert filled_column(office, "-e", "returns", "-e", "bayes_diagnosis") == ["17.00"]
