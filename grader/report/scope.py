"""Whether a total that nobody defined adds up the exercises that the instructor means."""

from grader.core.errors import GradeboxError
from grader.gradebook import record
from grader.gradebook.marks import MarkSheet
from grader.report.formatting import count


def stray_warning(sheet: MarkSheet) -> list[str]:
    """One student working ahead would give all the others a 0 in their total."""
    senders = {each: record.senders(sheet.book, each)[0] for each in sheet.worth}
    most = max(senders.values(), default=0)
    rare = [each for each, n in senders.items() if 2 * n < most and each not in sheet.policies]
    if not rare:
        return []
    few = ", ".join(f"{each} ({count(senders[each], 'student')})" for each in rare)
    usual = [word for each in senders if each not in rare for word in ("-e", each)]
    return [
        f"Few handed in {few}, and the totals count that as 0 for the others. "
        f"If it was not set, use `{sheet.book.command('report', *usual)}`."
    ]


def require_one_assignment(sheet: MarkSheet) -> None:
    """A column in the LMS must not get the whole term's total, or a stray exercise, by default."""
    names = {sheet.policy(each).name for each in sheet.worth}
    arrived = {record.senders(sheet.book, each)[1] for each in sheet.worth}
    if len(names) > 1 or (names == {""} and (len(arrived - {None}) > 1 or stray_warning(sheet))):
        either = f"--assignment ({', '.join(sorted(names - {''}))}), or " if any(names) else ""
        raise GradeboxError(
            f"{sheet.book.path} may hold more than this column's work. Say what counts: "
            f"{either}-e for each exercise ({', '.join(sheet.worth)})."
        )
