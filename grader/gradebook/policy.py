"""Deadlines and late penalties. Nothing here is stored with a score: it is worked out afresh."""

import math
import re
from dataclasses import dataclass, field
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo, available_timezones

from grader.core.errors import GradeboxError
from grader.core.messages import Text, message, wording

PERIODS = {"day": timedelta(days=1), "hour": timedelta(hours=1), "once": timedelta.max}
_TIME = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[ T]+(\d\d?):(\d\d)(:\d\d)?\s*(\S*))?")


@dataclass(frozen=True)
class Lateness:
    text: Text = ""  # for the student. Empty when on time
    penalty: float | None = 0.0  # the share of the score lost. None: it depends on an unknown time

    @property
    def label(self) -> str:
        return wording(self.text)


@dataclass(frozen=True)
class Assignment:
    name: str
    worth: dict[str, float] = field(default_factory=dict)  # exercise -> points in the total
    zone: str = "UTC"
    due: datetime | None = None
    cutoff: datetime | None = None  # later work earns nothing
    grace_minutes: int = 0
    penalty: float = 0.0  # per cent of the score, for each period begun
    per: str = "day"
    counts: str = "latest"  # or "best"

    def moment(self, when: datetime) -> datetime:
        """`when` in UTC. A time without an offset is on the assignment's clock."""
        return (when if when.tzinfo else when.replace(tzinfo=ZoneInfo(self.zone))).astimezone(UTC)

    def show(self, when: datetime) -> str:
        return f"{self.moment(when).astimezone(ZoneInfo(self.zone)):%Y-%m-%d %H:%M} {self.zone}"

    def lateness(
        self,
        when: datetime | None,
        flagged: bool,
        extended: datetime | None,
        previous: str | None = None,
    ) -> Lateness:
        """Where there is no time, go by `flagged`, the LMS's word that the work is late, or by
        `previous`, the time at which the gradebook last took in their work, or found none."""
        if when is None or self.due is None:
            if not flagged:
                after = previous and self.lateness(
                    datetime.fromisoformat(previous), False, extended
                )
                doubtful = after and after.penalty
                return Lateness(message("new_since_deadline"), None) if doubtful else Lateness()
            if not self.penalty and not self.cutoff:
                return Lateness() if extended else Lateness(message("late"))
            known = self.per == "once" and not (extended or self.cutoff or self.grace_minutes)
            return Lateness(message("late"), self.penalty / 100 if known else None)
        when, due = self.moment(when), max(self.due, extended or self.due)
        over = when - due
        if over <= timedelta(minutes=self.grace_minutes):
            return Lateness()
        if self.cutoff and when > max(self.cutoff, due):
            return Lateness(message("after_cutoff"), 1.0)
        periods = math.ceil(over / PERIODS[self.per])
        return Lateness(_late_by(over), min(1.0, periods * self.penalty / 100))

    def describe(self) -> list[str]:
        shares = ", ".join(f"{exercise} {points:g}" for exercise, points in self.worth.items())
        lines = [f"{self.name}: {sum(self.worth.values()):g} points ({shares})"]
        if self.due:
            grace = f", with {self.grace_minutes} minutes' grace" if self.grace_minutes else ""
            lines.append(f"  Due {self.show(self.due)}{grace}.")
            rate = "" if self.per == "once" else f" for each {self.per} begun"
            cost = f"loses {self.penalty:g}% of its score{rate}" if self.penalty else "is free"
            lines.append(f"  Late work {cost}.")
        if self.cutoff:
            lines.append(f"  Work after {self.show(self.cutoff)} earns nothing.")
        return [*lines, f"  The {self.counts} attempt counts."]


def _late_by(length: timedelta) -> Text:
    hours, minutes = divmod(math.ceil(length / timedelta(minutes=1)), 60)
    days, hours = divmod(hours, 24)
    spans = {"days": days, "hours": hours, "minutes": minutes}
    return message("late_by", **{unit: message(unit, count=n) for unit, n in spans.items() if n})


def find_zone(name: str) -> str:
    for zone in available_timezones():
        if zone.lower() == name.strip().lower():
            return zone
    raise GradeboxError(
        f"{name!r} is not a time zone. Use a name such as Asia/Shanghai, Europe/London or UTC."
    )


def parse_time(text: str, zone: str, *, through: bool = True) -> datetime:
    """A typed time, in UTC. With `through`, 23:59 includes the whole of that minute."""
    found = _TIME.fullmatch(text.strip())
    try:
        if not found:
            raise ValueError("the year must come first")
        year, month, day, hour, minute, seconds, offset = found.groups()
        clock = f"{hour:0>2}:{minute}" if hour else "23:59"
        clock += (seconds or (":59" if through else ":00")) + (offset or "")
        when = datetime.combine(
            datetime(int(year), int(month), int(day)), time.fromisoformat(clock)
        )
        if not when.tzinfo:
            when = when.replace(tzinfo=ZoneInfo(zone))
            if when.utcoffset() != when.replace(fold=1).utcoffset():
                raise GradeboxError(
                    f"The clocks change at {text} in {zone}, so it is not one moment. "
                    f"Add the offset, as in '{when:%Y-%m-%d %H:%M%z}'."
                )
        return when.astimezone(UTC)
    except (ValueError, OverflowError) as error:
        raise GradeboxError(
            f"Cannot read the time {text!r}: {error}. Write it as '2027-03-01 23:59'."
        ) from None
