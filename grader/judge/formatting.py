"""Values as text: briefly for reading, or whole for pasting into Python."""

import dataclasses
import functools
import inspect
import itertools
import math
from collections.abc import Callable, Iterator
from decimal import Decimal
from fractions import Fraction
from numbers import Rational
from typing import Any

import numpy as np

from grader.sandbox.wire import ObjectNumber, is_table

MAX_BRIEF = 400
_BRACKETS: dict[type, str] = {list: "[]", tuple: "()", set: "{}", frozenset: "{}", dict: "{}"}


def brief(value: Any, digits: int = 6) -> str:
    """Bounded in length and in work, however large or deep the value."""
    text = ""
    try:
        for piece in _pieces(value, digits):
            text += piece
            if len(text) > MAX_BRIEF:
                return text[:MAX_BRIEF] + " ..."
    except Exception:  # pandas holds values that it cannot print, such as a year below 0
        return text + " ..."
    return text


def _pieces(value: Any, digits: int) -> Iterator[str]:
    if isinstance(value, ObjectNumber):
        yield ObjectNumber.__repr__(value)
        return
    if is_table(value) and hasattr(value, "iloc"):
        corner = value.iloc[:20, :12] if value.ndim == 2 else value.iloc[:20]
        yield f"{type(value).__name__}("
        yield from _pieces(_columns(corner), digits)
        yield ", index="
        yield from _pieces(corner.index.tolist(), digits)
        yield ")"
        return
    if isinstance(value, np.ndarray) and value.ndim:
        value = list(value[:MAX_BRIEF])
    elif isinstance(value, np.generic | np.ndarray):
        value = value.item()
    if isinstance(value, set | frozenset) and not value:
        yield "set()"
    elif brackets := _BRACKETS.get(type(value)):
        items = itertools.islice(value, MAX_BRIEF)
        if isinstance(value, set | frozenset):
            items = sorted(items, key=str)  # type: ignore[assignment]
        yield brackets[0]
        for index, item in enumerate(items):
            yield ", " * bool(index)
            yield from _pieces(item, digits)
            if isinstance(value, dict):
                yield ": "
                yield from _pieces(value[item], digits)
        yield "," * (brackets == "()" and len(value) == 1) + brackets[1]
    elif isinstance(value, Rational) and _bits(value) > 4 * MAX_BRIEF:
        yield f"(a number of about {_bits(value) * math.log10(2):.0f} digits)"
    elif isinstance(value, float):
        yield f"{value + 0.0:.{digits}g}"
    else:
        yield repr(value[:MAX_BRIEF] if isinstance(value, str | bytes) else value)


def _columns(table: Any) -> Any:
    if table.ndim == 1:
        return table.tolist()
    return {label: column.tolist() for label, column in table.items()}


def _bits(number: Rational) -> int:
    return max(int(number.numerator).bit_length(), int(number.denominator).bit_length())


def _is_inferred(dtype: Any) -> bool:
    return str(dtype) in ("float64", "int64", "bool", "object", "str")


class Paste:
    """Writes values as Python, and collects the imports that this needs."""

    def __init__(self) -> None:
        self.imports: set[str] = set()
        self._names: dict[int, str] = {}

    def program(self, name: str, args: Any, kwargs: dict[str, Any]) -> str:
        """Each statement takes one line, and the call comes last."""
        owners = [each.__self__ for each in (*args, *kwargs.values()) if inspect.ismethod(each)]
        setup: list[str] = []
        for index, owner in enumerate(owners):
            if id(owner) not in self._names and id(owner) in map(id, owners[:index]):
                variable = f"given{len(setup) or ''}"
                setup.append(f"{variable} = {self.value(owner)}")
                self._names[id(owner)] = variable
        call = self.call(name, args, kwargs)
        return "\n".join([*sorted(self.imports, reverse=True), *setup, call])

    def call(self, name: str, args: Any, kwargs: dict[str, Any]) -> str:
        named = [f"{key}={self.value(value)}" for key, value in kwargs.items()]
        return f"{name}({', '.join([*map(self.value, args), *named])})"

    def value(self, value: Any) -> str:
        if isinstance(value, np.generic):
            value = value.item()
        if isinstance(value, float) and not math.isfinite(value):
            return f"float('{value}')"
        if isinstance(value, dict):
            pairs = (f"{self.value(key)}: {self.value(item)}" for key, item in value.items())
            return "{" + ", ".join(pairs) + "}"
        if isinstance(value, list):
            return f"[{', '.join(map(self.value, value))}]"
        if isinstance(value, tuple):
            return f"({', '.join(map(self.value, value))}{',' * (len(value) == 1)})"
        if isinstance(value, set | frozenset):
            members = "{" + ", ".join(sorted(map(self.value, value))) + "}" if value else ""
            return (
                members if members and type(value) is set else f"{type(value).__name__}({members})"
            )
        if isinstance(value, np.ndarray | np.random.Generator):
            self.imports.add("import numpy as np")
            return self._numpy(value)
        if is_table(value):
            self.imports.add("import pandas as pd")
            return self._pandas(value)
        if type(value).__module__ == "datetime":
            self.imports.add("import datetime")
        elif isinstance(value, Fraction | Decimal):
            self.imports.add(f"from {type(value).__module__} import {type(value).__name__}")
        elif dataclasses.is_dataclass(value) and not isinstance(value, type):
            fields = {f.name: getattr(value, f.name) for f in dataclasses.fields(value) if f.init}
            return self.call(self._function(type(value)), (), fields)
        elif callable(value):
            return self._function(value)
        return repr(value)

    def _pandas(self, value: Any) -> str:
        if not hasattr(value, "shape"):
            return "pd.NA" if repr(value) == "<NA>" else f"pd.{value!r}"
        if not hasattr(value, "iloc"):
            return self.value(value.tolist())
        is_default = value.index.tolist() == list(range(len(value)))
        index = "" if is_default else f", index={self.value(value.index.tolist())}"
        if value.index.nlevels > 1:
            index = f", index=pd.MultiIndex.from_tuples({self.value(value.index.tolist())})"
        code = f"pd.{type(value).__name__}({self.value(_columns(value))}{index})"
        if any(name is not None for name in value.index.names):
            code += f".rename_axis({self.value(list(value.index.names))})"
        if value.ndim == 1:
            code += "" if value.name is None else f".rename({self.value(value.name)})"
            return code if _is_inferred(value.dtype) else f"{code}.astype('{value.dtype}')"
        unusual = {
            key: str(dtype) for key, dtype in value.dtypes.items() if not _is_inferred(dtype)
        }
        return f"{code}.astype({self.value(unusual)})" if unusual else code

    def _numpy(self, value: Any) -> str:
        if isinstance(value, np.random.Generator):
            return f"np.random.default_rng({value.bit_generator.seed_seq.entropy})"  # type: ignore[attr-defined]
        if not value.size:
            return f"np.zeros({value.shape}, dtype='{value.dtype}')"
        usual = value.dtype.name in ("float64", "int64", "bool")
        dtype = "" if usual else f", dtype='{value.dtype}'"
        return f"np.array({self.value(value.tolist())}{dtype})"

    def _function(self, function: Callable[..., Any]) -> str:
        if isinstance(function, functools.partial):
            self.imports.add("from functools import partial")
            return self.call("partial", (function.func, *function.args), function.keywords)
        owner = getattr(function, "__self__", None)
        if owner is not None and not inspect.ismodule(owner):
            return f"{self._names.get(id(owner)) or self.value(owner)}.{function.__name__}"
        name: str = getattr(function, "__qualname__", None) or repr(function)
        if "<" not in name:
            module = getattr(function, "__module__", "numpy")
            self.imports.add(f"from {module} import {name.partition('.')[0]}")
        return name
