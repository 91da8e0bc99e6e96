"""Deadlines and late penalties. Nothing here is stored with a score: it is worked out afresh."""

import json
import math
import re
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime, time, timedelta
from typing import Self
from zoneinfo import ZoneInfo, available_timezones

from grader.core.errors import GradeboxError
from grader.core.messages import Text, message, wording

PERIODS = {"day": timedelta(days=1), "hour": timedelta(hours=1), "once": timedelta.max}
TIMES = ("due", "cutoff", "opens")
_TIME = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[ T]+(\d\d?):(\d\d)(:\d\d)?\s*(\S*))?")


@dataclass(frozen=True)
class Lateness:
    text: Text = ""  # for the student. Empty when on time
    penalty: float | None = 0.0  # the share of the score lost. None: it depends on an unknown time

    @property
    def label(self) -> str:
        return wording(self.text)

    def applied_to(self, score: float) -> float:
        return round(score * (1 - self.penalty), 6) if self.penalty else score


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
    # Each component that is marked by hand, as `hw1.report` -> its criteria and their points.
    rubrics: dict[str, dict[str, float]] = field(default_factory=dict)
    extra_credit: list[str] = field(default_factory=list)  # in the score, not in the maximum
    weight: float | None = None  # its points in the course's total. None: the sum of `worth`
    droppable: bool = True
    # These three bear on the server alone.
    opens: datetime | None = None
    marks: str = "held"  # from students. Or "released", or "instant"
    attempts: int = 0  # the most hand-ins of one exercise. 0: any number

    @classmethod
    def from_json(cls, body: str) -> Self:
        fields = json.loads(body)
        times = {key: datetime.fromisoformat(fields[key]) for key in TIMES if fields.get(key)}
        return cls(**fields | times)

    def to_json(self) -> str:
        return json.dumps(asdict(self), default=datetime.isoformat)

    @property
    def out_of(self) -> float:
        return sum(points for name, points in self.worth.items() if name not in self.extra_credit)

    def criteria(self, component: str) -> dict[str, float]:
        """By their whole names, as `hw1.report.clarity`."""
        return {f"{component}.{key}": n for key, n in self.rubrics.get(component, {}).items()}

    def short_name(self, component: str) -> str:
        return component.removeprefix(f"{self.name}.")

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
        """Without a time, use the LMS's late flag, or a `previous` time that it came after."""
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
        if self.per == "day":  # a day ends at the same time on the clock, even if the clocks change
            zone = ZoneInfo(self.zone)
            over = max(when.astimezone(zone) - due.astimezone(zone), min(over, PERIODS["hour"]))
        periods = math.ceil(over / PERIODS[self.per])
        return Lateness(_late_by(over), min(1.0, periods * self.penalty / 100))

    def unknown(self, text: Text) -> Lateness:
        """For work that may be late, but by how much is not known."""
        return Lateness(text, None if self.penalty or self.cutoff else 0.0)

    def describe(self) -> list[str]:
        shares = ", ".join(f"{self.short_name(name)} {n:g}" for name, n in self.worth.items())
        lines = [f"{self.name}: {self.out_of:g} points ({shares})"]
        for name, rubric in self.rubrics.items():
            criteria = ", ".join(f"{criterion} {n:g}" for criterion, n in rubric.items())
            lines.append(f"  {name} is marked by hand" + (f": {criteria}." if rubric else "."))
        if self.extra_credit:
            lines.append(f"  Extra credit: {', '.join(self.extra_credit)}.")
        if self.weight is not None:
            lines.append(f"  It is worth {self.weight:g} points of the course.")
        if not self.droppable:
            lines.append("  It is never dropped.")
        if self.due:
            grace = f", with {self.grace_minutes} minutes' grace" if self.grace_minutes else ""
            lines.append(f"  Due {self.show(self.due)}{grace}.")
            rate = "" if self.per == "once" else f" for each {self.per} begun"
            cost = f"loses {self.penalty:g}% of its score{rate}" if self.penalty else "is free"
            lines.append(f"  Late work {cost}.")
        if self.cutoff:
            lines.append(f"  Work after {self.show(self.cutoff)} earns nothing.")
        if self.opens:
            lines.append(f"  It opens {self.show(self.opens)}.")
        if self.attempts:
            lines.append(f"  Attempts at each exercise: {self.attempts}.")
        if self.marks != "held":
            lines.append(f"  Marks are {self.marks}.")
        return [*lines, f"  The {self.counts} attempt counts."]


NO_POLICY = Assignment("", droppable=False)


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
