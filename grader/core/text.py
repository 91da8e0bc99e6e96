"""Text from outside: reading it in, and printing it harmlessly."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

_ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252", "latin_1"]
# Control characters, and the marks that reorder a line.
_ACTIVE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def decode(data: bytes) -> str:
    """Text as editors and spreadsheets save it: UTF-8, UTF-16, GBK or Windows Latin."""
    return str(_best_reading(data))


def encode_like(data: bytes, text: str) -> bytes:
    """`text` in the encoding that `decode` finds for `data`, with the same byte-order mark."""
    reading = _best_reading(data)
    encoding = "utf_8" if "utf_8" in reading.could_be_from_charset else reading.encoding
    if encoding == "utf_16":
        encoding = "utf_16_be" if data.startswith(b"\xfe\xff") else "utf_16_le"
    return (f"\ufeff{text}" if reading.bom else text).encode(encoding, "xmlcharrefreplace")


def _best_reading(data: bytes) -> "CharsetMatch":
    from charset_normalizer import from_bytes

    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=10.0, preemptive_behaviour=False)
    # They come likeliest first, but accented names in valid UTF-8 can look likelier as Chinese.
    return min(readings, key=lambda each: "utf_8" not in each.could_be_from_charset)


def decode_source(data: bytes) -> str:
    """Code has too few words to guess by, so the first of these encodings that fits is taken."""
    from charset_normalizer import from_bytes, utils

    order = ["utf_8", utils.any_specified_encoding(data, 200) or "utf_8", *_ENCODINGS]
    # The library scores a sample of the text. That score is not used, so one byte is enough.
    readings = from_bytes(
        data, steps=1, chunk_size=1, cp_isolation=order, threshold=10.0, preemptive_behaviour=False
    )
    return str(min(readings, key=lambda each: min(map(order.index, each.could_be_from_charset))))


def inert(text: str) -> str:
    """`text` with everything that a terminal would act on spelled out."""
    return _ACTIVE.sub(lambda found: ascii(found[0])[1:-1], text)
