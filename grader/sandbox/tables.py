"""pandas values on the wire, with their index, columns and dtypes. Imported on first use."""

from typing import Any

import numpy as np
import pandas as pd

_NULLABLE = ["boolean", "Float32", "Float64", "string", "str"]
_NULLABLE += [f"{sign}Int{bits}" for sign in ("", "U") for bits in (8, 16, 32, 64)]


def take_apart(item: Any) -> list[Any]:
    """Raises TypeError, with the name of the type, for what cannot cross whole."""
    if isinstance(item, pd.DataFrame):
        columns = [_column(item.iloc[:, place]) for place in range(item.shape[1])]
        return ["frame", item.index, item.columns, columns]
    if isinstance(item, pd.Series):
        return ["series", item.index, item.name, _column(item)]
    if isinstance(item, pd.MultiIndex):
        return ["levels", [item.get_level_values(level) for level in range(item.nlevels)]]
    if isinstance(item, pd.RangeIndex):
        return ["range", item.start, item.stop, item.step, item.name]
    if isinstance(item, pd.Index):
        is_regular = isinstance(item, pd.DatetimeIndex | pd.TimedeltaIndex)
        return ["index", _column(item), item.name, item.freqstr if is_regular else None]
    if isinstance(item, pd.api.extensions.ExtensionArray):
        return ["array", _column(pd.Series(item))]
    if item is pd.NA or item is pd.NaT:
        return ["missing", item is pd.NA]
    if isinstance(item, pd.Timestamp | pd.Timedelta):
        return ["scalar", _column(pd.Series([item]))]
    if isinstance(item, pd.Period):
        return ["period", item.ordinal, item.freqstr]
    if isinstance(item, pd.Interval):
        return ["interval", item.left, item.right, item.closed]
    raise TypeError(type(item).__name__)


def _column(values: Any) -> list[Any]:
    dtype = values.dtype
    if isinstance(dtype, np.dtype):
        return ["objects", values.tolist()] if dtype.kind == "O" else ["numpy", values.to_numpy()]
    array = values.array
    if isinstance(dtype, pd.CategoricalDtype):
        return ["category", array.codes, dtype.categories, bool(dtype.ordered)]
    if isinstance(dtype, pd.DatetimeTZDtype):
        return ["zoned", array.tz_convert(None).to_numpy(), str(dtype.tz)]
    if isinstance(dtype, pd.PeriodDtype):
        return ["periods", array.asi8, dtype.name]
    if isinstance(dtype, pd.IntervalDtype):
        return ["intervals", array.left, array.right, array.closed]
    if dtype.name in _NULLABLE:
        return ["nullable", array.to_numpy(object, na_value=None).tolist(), dtype.name]
    raise TypeError(str(dtype))


def rebuild(fields: list[Any]) -> Any:
    match fields:
        case ["frame", pd.Index() as index, pd.Index() as labels, list(columns)]:
            rows = pd.RangeIndex(len(index))
            series = {place: _series(each, rows) for place, each in enumerate(columns)}
            return pd.DataFrame(series, rows).set_axis(index).set_axis(labels, axis=1)
        case ["series", pd.Index() as index, name, column]:
            series = _series(column, index)
            series.name = name
            return series
        case ["levels", list(levels)]:
            return pd.MultiIndex.from_arrays(levels)
        case ["range", int(start), int(stop), int(step), name]:
            if len(range(start, stop, step)) <= 10_000_000:
                return pd.RangeIndex(start, stop, step, name=name)
        case ["index", column, name, step]:
            values = _values(column)
            index = pd.Index(values, dtype=values.dtype, name=name, tupleize_cols=False)
            return type(index)(index, freq=step) if step else index
        case ["array", column]:
            return _series(column, None).array
        case ["missing", bool(is_na)]:
            return pd.NA if is_na else pd.NaT
        case ["scalar", column]:
            return _series(column, None).iloc[0]
        case ["period", int(ordinal), str(step)]:
            return pd.Period(ordinal=ordinal, freq=step)
        case ["interval", left, right, str(closed)]:
            return pd.Interval(left, right, closed)
    raise ValueError("not a table")


def _series(column: Any, index: Any) -> Any:
    values = _values(column)
    return pd.Series(values, index, dtype=values.dtype)


def _values(column: Any) -> Any:
    match column:
        case ["objects", list(items)]:
            return np.fromiter(items, object, len(items))
        case ["numpy", np.ndarray(ndim=1) as array]:
            return array
        case ["category", np.ndarray() as codes, pd.Index() as categories, bool(ordered)]:
            return pd.Categorical.from_codes(codes, categories, ordered)
        # A zone that starts with "dateutil/" would name a file.
        case ["zoned", np.ndarray() as times, str(zone)] if not zone.startswith("dateutil/"):
            return pd.DatetimeIndex(times).tz_localize("UTC").tz_convert(zone).array
        case ["periods", np.ndarray() as ordinals, str(dtype)]:
            return pd.arrays.PeriodArray(ordinals, dtype=pd.PeriodDtype(dtype))
        case ["intervals", pd.Index() as left, pd.Index() as right, str(closed)]:
            return pd.arrays.IntervalArray.from_arrays(left, right, closed)
        case ["nullable", list(items), str(dtype)] if dtype in _NULLABLE:
            return pd.array(items, dtype=dtype)
    raise ValueError("not a column")
