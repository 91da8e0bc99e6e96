"""Reads dates and times as LMSs print them and as people type them."""

import re
import unicodedata
from datetime import datetime, time
from functools import cache, lru_cache

_LANGUAGES = "de fr es pt it nl ca gl sv da nb fi pl cs sk hu ro el ru uk tr id ms zh zh_Hant ja ko"
_HALF = r" ?(?P<half>[ap])\.? ?m\b\.?"
_BEFORE_HALF = r"(?=(?:\d\d)? ?[ap]\.? ?m\b)"  # as in 5 pm, and Brightspace's 1005 PM
_CLOCK = re.compile(
    rf"(?<![\d.])(?P<hour>\d\d?)(?:[:h时時](?=\d\d)|\.(?=\d\d(?![\d./-]))|{_BEFORE_HALF})"
    rf"(?P<minute>\d\d)?(?!\d)分?(?::(?P<second>\d\d(?:\.\d+)?))?(?:{_HALF})?"
    r" ?(?P<offset>(?:utc|gmt)?[+-]\d\d(?::?\d\d)?$|(?:z|utc|gmt)$)?"
)
_MORNING, _AFTERNOON = "上午|早上|凌晨|午前|오전", "下午|晚上|午後|오후"
_FILLER = re.compile(
    rf"(?<=\d) ?[年月日号년월일](?![曜요])|\(.\)|{_MORNING}|{_AFTERNOON}"
    r"|(?<=\d)(?:st|nd|rd|th|er|t)\b|\b(?:at|of|de|del|à|às|a las|um|uhr|om|kl|klo|г|р)\b"
)


def read_time(text: str, *, end_of_minute: bool = False) -> datetime:
    """The time that `text` names, naive unless it has an offset. A date alone means 23:59.

    Raises ValueError, with the reason, if any word is unknown or if it can be read in two ways.
    """
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    found = _CLOCK.search(text)
    clock = _clock(found, text) if found else time(23, 59)
    if end_of_minute and not (found and found["second"]):
        clock = clock.replace(second=59)
    rest = _FILLER.sub(" ", _CLOCK.sub(" ", text, 1))
    numbers = re.findall(r"\d+", rest)
    month = _month(tuple(re.findall(r"[^\W\d_]+", rest)))
    if len(numbers) != (2 if month else 3) or max(map(len, numbers)) != 4:
        raise ValueError("it needs a day, a month and a year of four digits")
    if month:
        year, day = map(int, sorted(numbers, key=len, reverse=True))
    elif len(numbers[0]) == 4:
        year, month, day = map(int, numbers)
    else:
        day, month, year = map(int, numbers)
        if month > 12:
            day, month = month, day
        elif day <= 12 and day != month and not re.search(r"\d\. ?\d", rest):  # 4.3. is 4 March
            raise ValueError("either the day or the month could come first")
    return datetime.combine(datetime(year, month, day), clock)


def _clock(found: re.Match[str], text: str) -> time:
    hour = int(found["hour"])
    if found["half"] == "p" or re.search(_AFTERNOON, text):
        hour = hour % 12 + 12
    elif hour == 12 and (found["half"] or re.search(_MORNING, text)):
        hour = 0
    offset = (found["offset"].lstrip("zutcgm") or "Z") if found["offset"] else ""
    return time.fromisoformat(
        f"{hour:02}:{found['minute'] or '00'}:{found['second'] or '00'}{offset}"
    )


@lru_cache(maxsize=1024)
def _month(words: tuple[str, ...]) -> int | None:
    """The month among `words`, which must all be names of months or weekdays in one language."""
    if not words:
        return None
    for languages in (["en", "en_GB"], _LANGUAGES.split()):  # English alone loads much faster
        readings = {
            frozenset(filter(None, map(names.get, words)))
            for names in map(_calendar_words, languages)
            if all(word in names for word in words)
        }
        months = set().union(*readings)
        if len(months) > 1:
            raise ValueError("its words could mean different months")
        if readings:
            return months.pop() if months else None
    raise ValueError("it has a word that is no month or weekday")


@cache
def _calendar_words(language: str) -> dict[str, int | None]:
    """The number of each month's name, and None for each word in the name of a weekday."""
    from babel import Locale

    locale = Locale.parse(language)
    return {
        word: number if is_month else None
        for names, is_month in ((locale.days, False), (locale.months, True))
        for context in ("format", "stand-alone")
        for width in ("abbreviated", "wide")
        for number, name in names[context][width].items()
        if not re.search(r"\d", name)
        for word in re.findall(r"[^\W\d_]+", name.casefold())
    }
