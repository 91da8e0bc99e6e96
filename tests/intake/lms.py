"""Four students, with their sheets and downloads as each LMS writes them."""

import csv
import io

from benchmarks.lms_downloads import zipped

NAMES = {"s1": "Ann Lee", "s2": "Bo Roe", "s3": "Cy Poe", "s4": "Di Fox"}
TEAMS = {"s1": "Team B", "s2": "Team B", "s3": "Team A", "s4": "Team A"}
PARTICIPANTS = {"s1": 11, "s2": 12, "s3": 13, "s4": 14}
DUE = ("hw1", "returns", "--due", "2027-03-01 23:59", "--timezone", "UTC", "--penalty", "10")
IN_TIME, THREE_DAYS_LATE = "Monday, 1 March 2027, 10:00 PM", "Thursday, 4 March 2027, 10:00 PM"
ROLES = "key name id status due group grade maximum editable time graded comment"
TITLES = {
    "en": "Identifier,Full name,ID number,Status,Due date,Group,Grade,Maximum Grade,"
    "Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments",
    "zh": "标识符,全名,学号,状态,到期日期,小组,成绩,最高分,允许更改成绩,上次修改（作业）,"
    "上次修改（评分）,反馈评论",
    "de": "ID,Vollständiger Name,ID-Nummer,Status,Fälligkeitsdatum,Gruppe,Bewertung,Bestwertung,"
    "Bewertung kann geändert werden,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),"
    "Feedback als Kommentar",
    "fr": "Identifiant,Nom complet,Numéro d'identification,Statut,Date limite,Groupe,Note,"
    "Note maximale,La note peut être modifiée,Dernière modification (travail remis),"
    "Dernière modification (note),Feedback par commentaires",
}
WORDS = {  # the participant, submitted, the maximum, yes, and a time before the deadline
    "en": ("Participant ", "Submitted for grading", "100.00", "Yes", IN_TIME),
    "zh": ("参与人", "已提交请评分", "100.00", "是", "2027年03月1日 星期一 22:00"),
    "de": (
        "Teilnehmer/in",
        "Zur Bewertung abgegeben",
        "100,00",
        "Ja",
        "Montag, 1. März 2027, 22:00",
    ),
    "fr": ("Participant", "Remis pour évaluation", "100,00", "Oui", "lundi 1 mars 2027, 22:00"),
}


def save(office, name, rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    (office.folder / name).write_bytes(text.getvalue().encode())
    return office.folder / name


def read(path):
    return list(csv.reader(io.StringIO(path.read_text("utf-8-sig"))))


def download(office, files):
    (office.folder / "download.zip").write_bytes(zipped(files))
    return office.folder / "download.zip"


def grade(office, files, roster=None, *options):
    listed = ("--roster", roster) if roster else ()
    return office.run("grade", download(office, files), *listed, "--jobs", 1, *options)


def worksheet(office, language="en", *, without=("due", "group"), **changes):
    """`changes` gives some cells of a student's row, by role."""
    prefix, status, maximum, yes, time = WORDS[language]
    rows = [dict(zip(ROLES.split(), TITLES[language].split(","), strict=True))]
    for student, name in NAMES.items():
        cells = (f"{prefix}{PARTICIPANTS[student]}", name, student, status)
        cells += ("Monday, 1 March 2027, 11:59 PM", TEAMS[student], "", maximum, yes, time, "-", "")
        rows.append(dict(zip(ROLES.split(), cells, strict=True)) | changes.get(student, {}))
    kept = [[text for role, text in row.items() if role not in without] for row in rows]
    return save(office, "worksheet.csv", kept)


def moodle_files(source, name=None):
    return {
        f"{name or NAMES[each]}_{number}_assignsubmission_file/returns.py": source
        for each, number in PARTICIPANTS.items()
    }


def canvas_sheet(office, **cells):
    rows = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Notes", "quiz (1)", "hw1 (2)"],
        ["    Points Possible", "", "", "", "", "", "5.00", "20.00"],
    ]
    for number, (student, name) in enumerate(NAMES.items(), 41):
        sortable = ", ".join(name.split()[::-1])
        rows.append(
            [sortable, number, student, f"u{student}", "A", "", "4", cells.get(student, "")]
        )
    return save(office, "canvas.csv", rows)
