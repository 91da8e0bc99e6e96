"""Finds the uploads that are a group's, and credits every member."""

import re
from collections.abc import Mapping

from grader.intake.matched_upload import MatchedUpload
from grader.intake.model import Layout, WorksheetRow
from grader.intake.names import names_agree, stem
from grader.intake.roster import Roster


def match_group(origin: MatchedUpload, layout: Layout, teams: Roster) -> None:
    """Credit every member, if the upload is named for a group."""
    sender, student = origin.sender, origin.student
    if not teams.members or (student and not sender):
        return
    groups = teams.groups_named(sender.name if sender else stem(origin.upload.name))
    if sender and layout == "Canvas" and not groups:
        # In `team_1_41_900_a.py`, the number of the group `team_1` was read as the sender's id.
        groups = teams.groups_named(sender.name + sender.id)
        student = None if groups else student
        for at, ((name, *rest), entry) in enumerate(origin.upload.files if groups else ()):
            origin.upload.files[at] = ((re.sub(r"^\d+_", "", name), *rest), entry)
    if groups and student and layout == "Canvas" and student.id in teams.groups:
        # Canvas gives the group's name with the id of one member.
        if teams.groups[student.id] not in groups:
            origin.ask_staff(
                f"{student.id} handed in for {groups[0]}, but is listed in "
                f"{teams.groups[student.id]}.",
                student.id,
            )
            return
        groups = [teams.groups[student.id]]
    if len(groups) == 1:
        origin.credit(groups[0], teams.members[groups[0]])
        origin.note, origin.by_name = "", False


def find_rows(origin: MatchedUpload, worksheet: Mapping[str, WorksheetRow]) -> None:
    """Another assignment's worksheet has other participant numbers, and says nothing of this."""
    number = origin.sender.id if origin.sender else None
    for student in origin.owners:
        row = worksheet.get(student.id)
        if row and (row.group == origin.group if origin.group else row.participant == number):
            origin.team_rows[student.id] = origin.worksheet = row


def question_canvas_groups(matched: list[MatchedUpload], roster: Roster) -> None:
    """Canvas names a group's upload for the group, with the id of one member and no other.

    If few students are missing, names that differ are only spelled another way on the roster.
    """
    senders = {each.sender: each.student for each in matched if not each.group}
    renamed = {
        sender
        for sender, student in senders.items()
        if sender and student and not names_agree(sender.name, student.name)
    }
    present = {student.id for each in matched for student in each.owners}
    if 2 * (len(roster.students) - len(present)) < len(renamed):
        return
    for each in matched:
        if each.sender in renamed and each.sender and each.student and not each.doubt:
            each.ask_staff(
                f"{each.student.id} handed in as {each.sender.name!r}, which seems to be a group. "
                "Grade it again with --groups, or give --student for each member.",
                each.student.id,
            )


def join_submitters(matched: list[MatchedUpload]) -> list[MatchedUpload]:
    """Make one group of the students whom Gradescope lists for the same upload."""
    first: dict[str, MatchedUpload] = {}
    joined = []
    for each in matched:
        if len(each.upload.senders) > 1 and each.student and not each.doubt:
            lead = first.setdefault(each.upload.name, each)
            if lead is not each:
                lead.credit(each.upload.name, (*lead.owners, each.student))
                continue
        joined.append(each)
    return joined
