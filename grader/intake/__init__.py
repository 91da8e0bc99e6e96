"""Folders, archives, LMS downloads and rosters in; each student's submissions out."""

from grader.intake.gather import collect
from grader.intake.model import Attempt, Case, CaseFile, Decision, Intake, OtherFile, Student
from grader.intake.roster import Roster, read_roster

__all__ = [
    "Attempt",
    "Case",
    "CaseFile",
    "Decision",
    "Intake",
    "OtherFile",
    "Roster",
    "Student",
    "collect",
    "read_roster",
]
