"""Values of the standard library's own types, taken apart for the wire and rebuilt from it.

Rebuilding only calls the constructors listed here, on values that have already been decoded.
"""

import builtins
import collections
import functools
import sys
from collections.abc import Callable
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal
from pathlib import Path, PurePath
from types import SimpleNamespace
from typing import Any

import numpy as np

MAX_RANGE = 10_000_000
_TYPES = (bool, int, float, complex, str, bytes, list, tuple, dict, set, frozenset, type(None))
_TYPES_BY_NAME = {each.__name__: each for each in _TYPES}


def of_any_call(item: Any) -> list[Any] | None:
    """The name and fields of a value that no plainer type could stand for."""
    if isinstance(item, datetime | time):
        zone = getattr(item.tzinfo, "key", "")
        return ["datetime" if isinstance(item, datetime) else "time", item.isoformat(), zone]
    if isinstance(item, date):
        return ["date", item.isoformat()]
    if isinstance(item, timedelta):
        return ["timedelta", item.days, item.seconds, item.microseconds]
    if isinstance(item, Decimal):
        return ["Decimal", Decimal.__str__(item)]
    if isinstance(item, slice):
        return ["slice", item.start, item.stop, item.step]
    if isinstance(item, PurePath):
        return ["Path", str(item)]
    if isinstance(item, np.ndarray | np.generic) and item.dtype.kind in "Mm":
        return ["times", item.dtype.str, np.asarray(item).astype(np.int64)]
    return None


def of_exact_call(item: Any) -> list[Any] | None:
    """The same, for values that otherwise cross as a list, a tuple or a dict."""
    kind = type(item)
    if isinstance(item, type):
        is_known = item in _TYPES or _is_built_in_error(item)
        return ["type", item.__name__] if is_known else None
    if kind in (collections.Counter, collections.OrderedDict):
        return [kind.__name__, dict(item)]
    if kind is collections.defaultdict:
        factory = item.default_factory
        return ["defaultdict", factory if factory in _TYPES else None, dict(item)]
    if kind is collections.deque:
        return ["deque", list(item), item.maxlen]
    if kind is range:
        return ["range", item.start, item.stop, item.step]
    if kind is SimpleNamespace:
        return ["namespace", vars(item)]
    if kind.__name__ in ("dict_keys", "dict_values", "dict_items"):
        return [kind.__name__, list(item)]
    if isinstance(item, tuple) and hasattr(item, "_fields"):
        return ["namedtuple", kind.__name__, tuple(item._fields), list(item)]
    if kind is np.ndarray and item.dtype.kind in "OSU":
        return ["array", item.dtype.kind, list(item.shape), item.ravel().tolist()]
    if _is_built_in_error(kind):
        return ["error", kind, item.args]
    return None


def _is_built_in_error(kind: Any) -> bool:
    is_error = isinstance(kind, type) and issubclass(kind, Exception)
    return is_error and getattr(builtins, kind.__name__, None) is kind


def _type(name: str) -> type:
    kind: Any = _TYPES_BY_NAME.get(name) or getattr(builtins, name)
    if kind not in _TYPES and not _is_built_in_error(kind):
        raise ValueError("not a type that may cross")
    return kind  # type: ignore[no-any-return]


def _error(kind: Any, args: tuple[Any, ...]) -> Any:
    if not _is_built_in_error(kind):
        raise ValueError("not an exception")
    return kind(*args)


def _in_zone(moment: Any, zone: str) -> Any:
    if not zone:
        return moment
    from zoneinfo import ZoneInfo

    if isinstance(moment, datetime) and isinstance(moment.tzinfo, timezone):
        return moment.astimezone(ZoneInfo(zone))
    return moment.replace(tzinfo=ZoneInfo(zone))


def _range(*bounds: int) -> range:
    if len(numbers := range(*bounds)) > MAX_RANGE:
        raise ValueError("vast range")
    return numbers


def _decimal(digits: str) -> Decimal:
    if abs((number := Decimal(digits)).adjusted()) > 10_000:
        raise ValueError("vast exponent")
    return number


@functools.lru_cache(maxsize=64)
def _tuple_class(name: str, fields: tuple[str, ...]) -> Any:
    return collections.namedtuple(name, fields[:200], rename=True)


def _array(kind: str, shape: list[int], items: list[Any]) -> Any:
    array = np.fromiter(items, object, len(items)).reshape(shape if items else 0)
    return array if kind == "O" else array.astype({"S": bytes, "U": str}[kind])


def _times(dtype: str, ticks: Any) -> Any:
    if np.dtype(dtype).kind not in "Mm":
        raise ValueError("not a time")
    return np.asarray(ticks, np.int64).astype(dtype)[()]


REBUILD: dict[str, Callable[..., Any]] = {
    "datetime": lambda text, zone: _in_zone(datetime.fromisoformat(text), zone),
    "time": lambda text, zone: _in_zone(time.fromisoformat(text), zone),
    "date": date.fromisoformat,
    "timedelta": timedelta,
    "Decimal": _decimal,
    "slice": slice,
    "Path": Path,
    "times": _times,
    "type": _type,
    "Counter": collections.Counter,
    "OrderedDict": collections.OrderedDict,
    "defaultdict": collections.defaultdict,
    "deque": collections.deque,
    "range": _range,
    "namespace": lambda fields: SimpleNamespace(**{n: v for n, v in fields.items() if n[0] != "_"}),
    "dict_keys": lambda keys: {key: None for key in keys}.keys(),  # noqa: C420
    "dict_values": lambda values: dict(enumerate(values)).values(),
    "dict_items": lambda items: {key: value for key, value in items}.items(),  # noqa: C416
    "namedtuple": lambda name, fields, items: _tuple_class(name, fields)(*items),
    "array": _array,
    "error": _error,
}


def is_from_a_library(kind: type) -> bool:
    package = str(kind.__module__).partition(".")[0]
    return package in sys.stdlib_module_names or package in ("numpy", "pandas")


def library_classes(kind: type) -> list[list[str]]:
    """The module and name of each library class that `kind` is or derives from."""
    found = [each for each in kind.__mro__[:-1] if is_from_a_library(each)]
    return [[each.__module__, each.__name__] for each in found[:12]]


def library_class(module: str, name: str) -> type | None:
    """Imports nothing: a class that a test can name is loaded already."""
    kind = getattr(sys.modules.get(module), "__dict__", {}).get(name)
    return kind if isinstance(kind, type) and is_from_a_library(kind) else None
