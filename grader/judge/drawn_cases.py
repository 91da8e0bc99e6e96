"""What `draw` gives: a sequence whose drawn items are already encoded for the wire."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from grader.judge.calls import Request
from grader.sandbox import wire


class Encoded(NamedTuple):
    data: bytes


class Cases(Sequence[Any]):
    """Each look at a drawn item gives a new copy, so no test can spoil it for the next student."""

    def __init__(self, items: Iterable[Any]) -> None:
        self.items: list[Any] = items.items if isinstance(items, Cases) else list(items)

    def __len__(self) -> int:
        return len(self.items)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return Cases(self.items[index])
        return _value(self.items[index])

    def __iter__(self) -> Iterator[Any]:
        return map(_value, self.items)

    def __add__(self, others: Iterable[Any]) -> "Cases":
        return Cases(self.items + Cases(others).items)

    def __radd__(self, others: Iterable[Any]) -> "Cases":
        return Cases(others) + self

    def requests(self) -> list[Request]:
        return [
            Request(item.data, b"", []) if type(item) is Encoded else Request.of(item)
            for item in self.items
        ]


def _value(item: Any) -> Any:
    return wire.decode(item.data) if type(item) is Encoded else item
