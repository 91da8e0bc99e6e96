"""Tables from staff, and matching one class list to another."""

from datetime import datetime

import openpyxl
import pytest

from grader.core.errors import GradeboxError
from grader.intake.model import Student
from grader.intake.roster import Roster
from grader.intake.tables import read_groups, read_table
from tests.intake.lms import NAMES, TEAMS

CLASS = Roster((Student(*each) for each in NAMES.items()), TEAMS)


def table(tmp_path, text):
    (tmp_path / "table.csv").write_text(text, encoding="utf-8")
    return tmp_path / "table.csv"


@pytest.mark.parametrize(
    "text",
    [
        "student,group\ns1,Team B\ns2,Team B\ns3,Team A\ns4,Team A\n",
        "Groups\n\nTeam;Name\nTeam B;Ann Lee\nTeam B;Roe Bo\nTeam A;Cy Poe\nTeam A;Di Fox\n",
        'group,members\nTeam B,"s1, s2"\nTeam A,s3;s4\n',
        "Team name,Member 1,Member 2,Member 3\nTeam B,s1,Bo Roe,\nTeam A,S3,s4\n",
    ],
)
def test_a_group_list_in_several_shapes(tmp_path, text):
    assert read_groups(table(tmp_path, text), Roster(CLASS.students)) == TEAMS


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("student,group\ns1,A\ns9,A\n", "row 3: there is no student or group 's9'"),
        ("student,group\ns1,A\ns1,B\n", "row 3: s1 is already in A"),
        ("student,mark\ns1,3\n", "nobody in a group"),
    ],
)
def test_a_doubtful_group_list_names_the_cause(tmp_path, text, why):
    with pytest.raises(GradeboxError, match=why):
        read_groups(table(tmp_path, text), CLASS)


def test_a_row_names_a_student_or_a_group(tmp_path):
    text = 'Student;Mark;Comment\ns1;7,5;"a\nb"\nBo Roe;;\nteam a;8;\nSignature: ____;;\n'
    rows = read_table(table(tmp_path, text))
    assert [[each.id for each in row.find(CLASS)] for row in rows] == [["s1"], ["s2"], ["s3", "s4"]]
    assert [row.number("score", "mark") for row in rows] == [7.5, None, 8]
    assert rows[0].text("comment") == "a\nb"


@pytest.mark.parametrize(
    ("cells", "why"),
    [
        ("7,5,2027-03-04", "more cells"),
        ('"1,234",', "plain number"),
        ("7,09/12/2026", "could come first"),
    ],
)
def test_a_doubtful_cell_names_its_row(tmp_path, cells, why):
    with pytest.raises(GradeboxError, match=f"row 2.*{why}"):
        [row] = read_table(table(tmp_path, f"id,mark,due\ns1,{cells}\n"))
        row.number("mark"), row.time("due")


def test_a_date_cell_with_no_time_lasts_all_day(tmp_path):
    workbook = openpyxl.Workbook()
    for row in (["id", "due"], ["s1", datetime(2027, 3, 4).date()], ["s2", datetime(2027, 3, 4)]):
        workbook.active.append(row)
    workbook.save(tmp_path / "table.xlsx")
    times = [row.time("due") for row in read_table(tmp_path / "table.xlsx")]
    assert times == [datetime(2027, 3, 4, 23, 59), datetime(2027, 3, 4)]


def test_another_lists_students_are_identified_only_where_it_is_certain():
    def moodle(number, name, *ids):
        return Student(ids[0][1] if ids else number, name, (*ids, ("moodle", number)))

    known = Roster(
        [
            Student("s1", "Ann Lee", (("moodle", "12"),)),
            *(Student(each, "Wang Fang") for each in ("s2", "s3")),
            Student("s4", "Di Fox", (("email", "di@old.edu"),)),
            Student("s5", "Ed Kay"),
        ]
    )
    listed = [
        moodle("11", "Lee Ann"),
        moodle("12", "Wang Fang"),
        moodle("13", "Di Fox", ("email", "fox@new.edu")),
        Student("s9", "Ed Kay"),
    ]
    found = [(m.student and m.student.id, m.candidates) for m in known.identify(listed).values()]
    assert found == [("s1", ()), (None, ("s2", "s3")), (None, ("s4",)), (None, ())]
