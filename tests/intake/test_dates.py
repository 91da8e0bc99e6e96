"""Dates as LMSs print them and as people type them."""

import random
from datetime import UTC, datetime, timedelta

import pytest
from babel.dates import format_date

from grader.intake.dates import read_time

LANGUAGES = "en de fr es pt it nl sv pl cs ru uk tr id el zh ja ko"
TEN = datetime(2027, 3, 4, 22, 0)


@pytest.mark.parametrize(
    "text",
    [
        *("2027-03-04 22:00", "2027-03-04T22:00:00", "2027/3/4 10:00 pm", "2027.03.04 22:00"),
        *("Thursday, 4 March 2027, 10:00 PM", "Thursday, March 4th, 2027 at 10pm"),
        *("Mar 4, 2027 1000 PM", "4-Mar-2027 22:00", "4 March 2027 10.00 p.m.", "04.03.2027 22:00"),
        *("Donnerstag, 4. März 2027, 22:00 Uhr", "jeudi 4 mars 2027, 22h00"),
        *("2027年03月4日 星期四 22:00", "2027年3月4日 下午10:00", "２０２７年3月4日22时00分"),
        *("2027年 03月 4日(木曜日) 22:00", "2027년 3월 4일 목요일 오후 10:00"),
        *("quinta-feira, 4 de março de 2027 às 22:00", "22:00, 4 марта 2027 г."),
    ],
)
def test_one_moment_in_many_spellings(text):
    assert read_time(text) == TEN


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("25/12/2026 20:00", datetime(2026, 12, 25, 20)),
        ("12/25/2026 8:00 PM", datetime(2026, 12, 25, 20)),
        ("Mar 1, 2027 1205 AM", datetime(2027, 3, 1, 0, 5)),
        ("Mar 1, 2027 105 PM", datetime(2027, 3, 1, 13, 5)),
        ("Mar 1, 2027 12:05 PM", datetime(2027, 3, 1, 12, 5)),
        ("2027-03-04", datetime(2027, 3, 4, 23, 59)),
        ("2027-03-04T22:00Z", TEN.replace(tzinfo=UTC)),
        ("2027-03-04 14:00:00.000000000 -08:00", TEN.replace(tzinfo=UTC)),
    ],
)
def test_clocks_and_orders(text, expected):
    assert read_time(text) == expected


def test_a_deadline_includes_its_last_minute():
    assert read_time("2027-03-04 22:00", end_of_minute=True) == TEN + timedelta(seconds=59)
    assert read_time("2027-03-04 22:00:00", end_of_minute=True) == TEN


@pytest.mark.parametrize(
    "text",
    [
        *("09/12/2026 20:00", "4/3/27 22:00", "4 March 22:00", "2027-03-04 22:00 EST", "", "-"),
        *("2027-02-30 10:00", "2027-03-04 25:00", "46450.9", "yesterday", "4 March 2027 2200"),
    ],
)
def test_a_doubtful_time_is_refused(text):
    with pytest.raises(ValueError, match=r"\w"):
        read_time(text)


@pytest.mark.parametrize("language", LANGUAGES.split())
def test_a_full_date_in_each_language_is_read(language):
    draw = random.Random(language)
    for month in range(1, 13):
        when = datetime(2027, month, draw.randint(1, 28), draw.randrange(24), draw.randrange(60))
        assert read_time(f"{format_date(when, 'full', language)}, {when:%H:%M}") == when
