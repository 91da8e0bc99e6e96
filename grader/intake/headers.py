"""Finds which columns of a sheet identify a student, from their titles."""

import re
from itertools import pairwise

from grader.intake.names import squash

IDENTITY = ("id", "login", "email", "github", "canvas", "moodle")  # the first filled is the id
PARTICIPANT = (  # Moodle's word, which also replaces each name under blind marking
    r"(?i:part[ie]cipante?|teilnehmer[\W_]?in|deelnemer|участник|参与[人者]|參與者|参加者)"
)
BLACKBOARD_COLUMN = re.compile(r"(.*?) ?\[[^\]\d]*([\d.,]+)[^\]]*\] ?\|\d+")
BRIGHTSPACE_COLUMN = re.compile(r"(?i)(.*?)(?: Points Grade)? ?<\w+ Max ?Points: ?([\d.,]+)[^>]*>")

# Patterns for squashed titles. Within a role, an earlier one is preferred.
_TITLES = {
    "id": "sisuserid studentid studentnumber studentno 学号 学生学号 学号工号 学生id idnumber sid "
    "matriculationnumber id号 id userid orgdefinedid idnummer 學號 学籍番号 학번 idナンバー "
    "(student|stu|matric|matriculation|matrikel|roll|reg|registration|enroll?ment|admission|"
    "candidate|university|campus)(id|no|nr|num|number|nummer|code)(no|number)? matric matricola "
    "matr[ií]cul[ae] (numéro|no?|code|id)d?étudiant numérodidentification númerodeid "
    "(roster)?identifier",
    "login": "sisloginid username 用户名 login loginid netid 账号 benutzername anmeldename "
    "nomdutilisateur nombredeusuario",
    "email": "emailaddress email 电子邮件地址 电子邮件 电子邮箱 邮箱 email(adresse|地址) "
    "(student|university)email adressedecourriel 電子郵件.* メールアドレス",
    "github": "git(hub|lab)(user|username|login|handle|account|name)?",
    "canvas": "canvasuserid",
    "name": "fullname studentname name 姓名 学生姓名 全名 student 学生 vollständigername "
    "nomcomplet nom(br)?ecompleto 氏名",
    "first": "firstname givenname 名字 名 vorname prénom",
    "last": "lastname surname familyname 姓氏 姓 nachname nom",
    "group": "(group|team)name (project)?(group|team)(no|number)? (group|team)id gruppe groupe "
    "grupp?o groep 小组 组别 群[组組] グループ",
}
_PATTERNS = {role: [re.compile(each) for each in text.split()] for role, text in _TITLES.items()}


def find_columns(header: list[str], first_row: list[str]) -> dict[str, int]:
    """The column of each role in `_TITLES`, and of "moodle", if `header` is the row of titles."""
    titles = [squash(title) for title in header]
    columns = {}
    if (participants := _participant_column(titles, first_row)) is not None:
        columns["moodle"], titles[participants] = participants, ""
    elif "id" in titles and ("sisloginid" in titles or {"student", "section"} <= set(titles)):
        columns["canvas"] = titles.index("id")
        titles[columns["canvas"]] = ""
    for role, patterns in _PATTERNS.items():
        found = (
            at for each in patterns for at, title in enumerate(titles) if each.fullmatch(title)
        )
        if (at := next(found, None)) is not None:
            columns.setdefault(role, at)
    if "moodle" in columns:
        _add_untranslated(columns, first_row)
    elif "username" not in titles and columns.get("login", 2) == 2:
        marks = [at for at, title in enumerate(header) if BLACKBOARD_COLUMN.fullmatch(title)]
        if marks and marks[0] > 2:  # Blackboard translates its titles, but keeps their order
            usual = ("last", "first", "login", "id")[: marks[0]]
            columns = {role: at for at, role in enumerate(usual)} | columns
    if not columns.keys() & IDENTITY and "student" in titles:
        columns["id"] = titles.index("student")
        if columns["name"] == columns["id"]:
            del columns["name"]
    return columns


def _participant_column(titles: list[str], first_row: list[str]) -> int | None:
    """In every language, Moodle's grading worksheet identifies a row by a word and a number."""
    if len(titles) < 2 or not first_row:
        return None
    has_github = any(map(_PATTERNS["github"][0].fullmatch, titles))
    for at, (title, cell) in enumerate(zip(titles, first_row, strict=False)):
        if title in ("identifier", "标识符", "识别码") and not has_github:
            return at
        if at == 0 and title.isalpha() and re.fullmatch(rf"{PARTICIPANT}\s*\d+", cell.strip()):
            return at
    # In another language, look for the two "Last modified (...)" titles, which start alike.
    has_times = any(one[:4] == other[:4] for one, other in pairwise(titles[5:]))
    is_participant = titles[0].isalpha() and re.fullmatch(r"\D{4,}\d+", first_row[0])
    return 0 if has_times and is_participant and "-" in first_row[5:] else None


def _add_untranslated(columns: dict[str, int], first_row: list[str]) -> None:
    """Find a worksheet's name and address by position. Under blind marking it has neither."""
    if emails := [at for at, cell in enumerate(first_row[:6]) if re.fullmatch(r"\S+@\S+", cell)]:
        columns.setdefault("email", emails[0])
        if 1 not in columns.values():
            columns.setdefault("name", 1)
