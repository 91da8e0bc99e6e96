"""Where a pandas table differs from the expected one: labels exactly, and cells as values."""

from collections.abc import Callable
from typing import Any

from grader.core.messages import Text, message
from grader.judge.formatting import brief

Compare = Callable[[Any, Any], Any]  # gives the Difference of two values, or None


def table_difference(actual: Any, expected: Any, compare: Compare) -> Text:
    """Both are DataFrames, or both are Series."""
    is_frame = expected.ndim == 2
    if is_frame and compare(_cells(actual.columns), _cells(expected.columns)):
        labels = {"actual": brief(list(actual.columns)), "expected": brief(list(expected.columns))}
        return message("columns_differ", **labels)
    if len(actual) != len(expected):
        return message("rows_differ", actual=len(actual), expected=len(expected))
    rows = _cells(expected.index)
    for position, (found, wanted) in enumerate(zip(_cells(actual.index), rows, strict=True)):
        if compare(found, wanted):
            labels = {"actual": brief(found), "expected": brief(wanted)}
            return message("index_differs", position=position, **labels)
    for place in range(expected.shape[1] if is_frame else 1):
        mine, theirs = (each.iloc[:, place] if is_frame else each for each in (actual, expected))
        for row, found, wanted in zip(rows, _cells(mine), _cells(theirs), strict=True):
            if differs := compare(found, wanted):
                column = {"column": brief(expected.columns[place])} if is_frame else {}
                where = "in_cell" if is_frame else "in_row"
                return message(where, row=brief(row), difference=differs.text, **column)
    return ""


def _cells(values: Any) -> list[Any]:
    """None, NaN, NaT and NA all mean a missing value."""
    if getattr(values, "nlevels", 1) > 1:
        return list(values)
    pairs = zip(values.tolist(), values.isna(), strict=True)
    return [float("nan") if is_missing else value for value, is_missing in pairs]
