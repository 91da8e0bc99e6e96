"""pandas and standard-library values cross whole, or not at all."""

import datetime
import random
from decimal import Decimal
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
import pytest

from grader.judge.compare import difference
from grader.judge.formatting import brief
from grader.sandbox.wire import WireError, decode, encode

DAYS = pd.date_range("2020-03-28", periods=3, name="day")
FRAME = pd.DataFrame(
    {
        "small": np.array([1, 2, 3], "int8"),
        "real": [0.5, np.nan, 2],
        "text": ["a", None, "c"],
        "mixed": [1, "b", (2, 3)],
        "whole": pd.array([1, None, 3], "Int64"),
        "size": pd.Categorical(["s", "l", None], ["s", "m", "l"], ordered=True),
        "bins": pd.cut([1, 5, 9], 2),
        "zoned": DAYS.tz_localize("Europe/Paris"),
        "month": DAYS.to_period("M"),
        "gap": DAYS - DAYS[0],
    },
    index=DAYS,
)


@pytest.mark.parametrize(
    "frame",
    [
        FRAME,
        FRAME.iloc[:0],
        FRAME[[]],
        FRAME[["real", "real"]].set_axis([7, 7, 1]),
        FRAME.groupby(["small", "text"]).agg({"real": ["min", "max"]}),
    ],
)
def test_a_frame_keeps_its_index_columns_and_dtypes(frame):
    copy = decode(encode(frame))
    pd.testing.assert_frame_equal(copy, frame)
    assert difference(copy, frame) is None


@pytest.mark.parametrize("column", FRAME.columns)
def test_a_series_keeps_its_index_name_and_dtype(column):
    pd.testing.assert_series_equal(decode(encode(FRAME[column])), FRAME[column])


@pytest.mark.parametrize(
    "value",
    [
        datetime.datetime(2020, 10, 25, 2, 30, tzinfo=ZoneInfo("Europe/Paris"), fold=1),
        datetime.date(2020, 2, 29),
        datetime.timedelta(-1, 5),
        Decimal("0.10"),
        np.array(["2020-01-01"], "M8[ns]"),
        pd.Timestamp("2020-01-01 00:00:00.000000001"),
        pd.NA,
    ],
)
def test_times_and_decimals_are_unchanged(value):
    assert repr(decode(encode(value))) == repr(value)


@pytest.mark.parametrize(
    "value",
    [pd.Series([0, 1], dtype="Sparse[int]"), FRAME.groupby("small"), np.ma.array([1], mask=[1])],
)
def test_what_cannot_cross_whole_is_an_error(value):
    with pytest.raises(WireError):
        encode(value)


def test_a_damaged_table_is_a_value_or_a_wire_error():
    rng, original, refused = random.Random(0), encode(FRAME.iloc[:2, 3:8]), 0
    for _ in range(200):
        data = bytearray(original)
        data[rng.randrange(len(data))] = rng.randrange(256)
        try:
            assert len(brief(decode(bytes(data)))) < 500
        except WireError:
            refused += 1
    assert refused > 50
