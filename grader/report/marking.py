"""A folder for marking by hand: each student's or group's documents, and a sheet to fill in."""

import csv
from pathlib import Path

from grader.core.errors import GradeboxError
from grader.gradebook.marks import MarkSheet
from grader.report.files import file_name, replacing, save_files
from grader.report.formatting import count
from grader.report.sheets import csv_text


def write_marking_folder(sheet: MarkSheet, folder: Path) -> list[str]:
    """Returns what there is to say about it."""
    by_hand = [each.id for each in sheet.exercises if each.by_hand]
    if not by_hand or len({sheet.policy(each).name for each in by_hand}) > 1:
        raise GradeboxError(
            "Give --assignment one that has something to mark by hand. "
            "`gradebox assign hw1 --by-hand report=20` adds that."
        )
    titles = [title for each in by_hand for title in sheet.policy(each).criteria(each) or [each]]
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    rows: dict[str, list[str]] = {}
    taken, saved = {"marks.csv"}, 0
    for row in sheet:
        attempts = [mark.attempt for mark in row.marks if mark.attempt]
        team = next((each.team for each in attempts if each.team), "")
        if (name := team or row.student.id) in rows:
            continue
        rows[name] = ["", "", team] if team else [row.student.id, row.student.name, ""]
        if documents := next((each for each in attempts if each.exercise in by_hand), None):
            files = sheet.book.submission(documents.work).helpers
            saved += len(save_files(files, folder / file_name(name.replace(" ", "_"), taken)))
    table = folder / "marks.csv"
    is_kept = table.exists()  # it may hold a marker's work
    if not is_kept:
        with replacing(table) as path, path.open("w", encoding="utf-8-sig", newline="") as out:
            csv.writer(out).writerow(["student", "name", "group", *titles, "comment"])
            blank = [""] * (len(titles) + 1)
            csv.writer(out).writerows([*map(csv_text, each), *blank] for each in rows.values())
    command = sheet.book.command("import", str(table))
    said = f"Wrote {count(saved, 'file')} in {folder}. Fill in {table}, then run `{command}`."
    kept = f"{table} was already there and is unchanged. For a new one, give another --out."
    return [said, kept] if is_kept else [said]
