"""The calls that lead up to a failing one, as Python that repeats them."""

import contextlib
import keyword
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from grader.core.messages import Text, message
from grader.judge.calls import Call
from grader.judge.formatting import Paste
from grader.sandbox import wire

MAX_STEPS = 2000
_SYMBOLS = {"add": "+", "sub": "-", "mul": "*", "matmul": "@", "truediv": "/", "floordiv": "//"}
_SYMBOLS |= {"mod": "%", "pow": "**", "lshift": "<<", "rshift": ">>", "and": "&", "xor": "^"}
_SYMBOLS |= {"or": "|", "eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
_PREFIXES = {"neg": "-", "pos": "+", "invert": "~"}
_ONLY_READ = ("bool", "repr", "str", "format", "len", "hash", "eq", "contains")


class _Variable:
    def __init__(self, names: dict[int, str], number: int, class_name: str) -> None:
        self.names, self.number, self.class_name = names, number, class_name

    def __repr__(self) -> str:
        return self.names.get(self.number, self.class_name)


class _Step:
    def __init__(self, call: Call, names: dict[int, str]) -> None:
        self.call, self._names = call, names
        self.numbers: set[int] = set()  # of the objects that it uses or gives
        self.args = self._decode(call.request.arguments, ())
        self.kwargs = self._decode(call.request.keywords, {})
        self.answer = self._decode(call.data, None)

    def _decode(self, data: bytes, otherwise: Any) -> Any:
        def object_at(code: int, fields: list[Any]) -> Any:
            if code == wire.LENT:
                lent = self.call.request.functions[fields[0]]
                return getattr(lent, "lent_object", lent)
            self.numbers |= set() if fields[1] == -1 else {fields[0]}
            return _Variable(self._names, fields[0], re.sub(r"\W", "_", fields[2][:80]))

        with contextlib.suppress(wire.WireError):
            return wire.decode(data, self.call.request.functions.__getitem__, object_at)
        return otherwise

    @property
    def only_reads(self) -> bool:
        is_read = self.call.action == "apply" and self.args[0] in _ONLY_READ
        is_look = self.call.action in ("get", "lookup") and not any(_objects_in(self.answer, ""))
        return is_read or is_look or (self.call.action == "lookup" and not self.numbers)

    def code(self, paste: Paste) -> str:
        action, show = self.call.action, paste.value
        first, *rest = self.args or [""]
        if action in ("call", "invoke"):
            return paste.call(first if action == "call" else show(first), rest, self.kwargs)
        if action == "method":
            return paste.call(f"{show(first)}.{rest[0]}", rest[1:], self.kwargs)
        if action in ("set", "update"):
            return f"{show(first)}.{rest[0]} = {show(rest[1])}"
        if action in ("get", "delete"):
            return f"{'del ' if action == 'delete' else ''}{show(first)}.{rest[0]}"
        if action == "apply":
            return _operation(first, list(map(show, rest)))
        return first if action == "lookup" else ""


def _operation(name: str, operands: list[str]) -> str:
    if symbol := _SYMBOLS.get(name) or _SYMBOLS.get(name.removeprefix("i")):
        return f" {symbol} ".join(operands)
    if name in _PREFIXES:
        return _PREFIXES[name] + operands[0]
    forms = {"getitem": "{}[{}]", "setitem": "{}[{}] = {}", "delitem": "del {}[{}]"}
    forms["contains"] = "{1} in {0}"
    return forms[name].format(*operands) if name in forms else f"{name}({', '.join(operands)})"


def _objects_in(value: Any, path: str, depth: int = 3) -> Iterator[tuple[_Variable, str]]:
    if isinstance(value, _Variable):
        yield value, path
    elif depth and isinstance(value, list | tuple | dict):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _objects_in(item, f"{path}[{key!r}]", depth - 1)


def _new_name(wanted: str, taken: Counter[str]) -> str:
    base = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", wanted).lower()
    base = base if base.isidentifier() and base != wanted and not keyword.iskeyword(base) else "it"
    taken[base] += 1
    return base if taken[base] == 1 else f"{base}{taken[base]}"


def program(call: Call) -> Text:
    """Each statement takes one line, and the failing call comes last."""
    if not call.link:
        return Paste().program(call.name, *call.request.unpack())
    history, names = call.link.history, dict[int, str]()
    steps = [_Step(call, names)]
    needed = set(steps[0].numbers)
    for earlier in reversed(history[: history.index(call)] if needed and call in history else []):
        step = _Step(earlier, names)
        if step.numbers & needed and not step.only_reads:
            needed |= step.numbers
            steps.append(step)
            if len(steps) > MAX_STEPS:
                return message("calls_too_many", count=MAX_STEPS, last=call.name)
    paste, lines, taken = Paste(), [], Counter[str]()
    for step in reversed(steps):
        line = step.code(paste)
        new = [(v, path) for v, path in _objects_in(step.answer, "") if v.number not in names]
        if new and step is not steps[0]:
            name = _new_name("Answer" if new[0][1] else new[0][0].class_name, taken)
            names.update({variable.number: name + path for variable, path in new})
            line = f"{name} = {line}"
        lines += [line] if line else []
    code = "\n".join([*sorted(paste.imports, reverse=True), *lines])
    return [message("standard_input", text=repr(call.typed)), code] if call.typed else code
