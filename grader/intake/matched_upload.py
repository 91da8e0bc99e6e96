"""An upload together with the students whom it credits."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from grader.intake.layouts import Sender, Upload
from grader.intake.model import Student, WorksheetRow


@dataclass(slots=True)
class MatchedUpload:
    """An upload with its student, and with their teammates if it is a group's."""

    upload: Upload
    sender: Sender | None
    student: Student | None = None
    note: str = ""
    doubt: str = ""  # why a person must say whose it is. `student` is then only whom it holds up
    candidates: tuple[str, ...] = ()
    by_name: bool = False
    group: str = ""
    teammates: tuple[Student, ...] = ()
    worksheet: WorksheetRow | None = None  # the sender's row, if the worksheet is this download's
    team_rows: dict[str, WorksheetRow] = field(default_factory=dict)  # each member's own
    claimed: bool = False  # only its own handin.json says whose it is

    @property
    def label(self) -> str:
        """Identifies the upload, and stays the same in a fresh download."""
        if self.sender:
            # A decision about a draft must not apply once the same file has been submitted.
            draft = "draft" if self.is_draft else ""
            return f"{self.sender.kind} {self.sender.id} {self.upload.time or ''}{draft}"
        return self.upload.name

    @property
    def is_draft(self) -> bool:
        return bool(self.worksheet and self.worksheet.draft)

    @property
    def owners(self) -> tuple[Student, ...]:
        return (self.student, *self.teammates) if self.student else ()

    def credit(self, group: str, members: Sequence[Student]) -> None:
        """Make it a group's upload."""
        self.group, self.doubt, self.candidates = group, "", ()
        self.student, self.teammates = members[0], tuple(members[1:])

    def ask_staff(self, doubt: str, *candidates: str) -> None:
        self.doubt, self.candidates = doubt, candidates
