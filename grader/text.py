"""Text from outside: reading it in, and printing it harmlessly."""

import re

# Control characters, and the marks that reorder a line.
_ACTIVE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def decode(data: bytes) -> str:
    """Text as editors and spreadsheets save it: UTF-8, UTF-16, GBK or Windows Latin."""
    from charset_normalizer import from_bytes

    encodings = ["utf_8", "utf_16", "gb18030", "cp1252", "latin_1"]
    readings = from_bytes(data, cp_isolation=encodings, threshold=10.0, preemptive_behaviour=False)
    # They come likeliest first, but accented names in valid UTF-8 can look likelier as Chinese.
    return str(min(readings, key=lambda each: "utf_8" not in each.could_be_from_charset))


def inert(text: str) -> str:
    """`text` with everything that a terminal would act on spelled out."""
    return _ACTIVE.sub(lambda found: ascii(found[0])[1:-1], text)
