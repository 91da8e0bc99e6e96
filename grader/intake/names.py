"""Compares file names, whatever their case, spacing, endings or encoding."""

import re
import unicodedata
from collections.abc import Container, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Literal

Kind = Literal["python", "notebook", "text", "manifest", "archive", "other"]
WORK = ("python", "notebook", "archive")

HAN = "\u3400-\u9fff"
GRADESCOPE_METADATA = "submission_metadata.yml"
# The vowel signs of Hindi, Thai and the like belong to a word, though `\w` leaves them out.
_SIGNS = "".join(c for c in map(chr, range(0x900, 0x1800)) if unicodedata.category(c)[0] == "M")
_WORD = re.compile(rf"[{HAN}]+|\d+|(?:[^\W\d_{HAN}]+|[{_SIGNS}])+")
_ARCHIVE = re.compile(r"(\.tar)?\.(zip|tar|tgz|gz|bz2|xz|rar|7z|zst|zipx)$", re.IGNORECASE)
_CODE = re.compile(r"(\.(py|ipynb|txt|json))+$", re.IGNORECASE)
_COPY_MARK = re.compile(r"( ?[(（]\d+[)）]|( -)? (copy|副本)( \d+)?|的?副本)+$", re.IGNORECASE)


@lru_cache(maxsize=4096)
def kind_of(name: str) -> Kind:
    lower = name.lower().rstrip()
    if lower in ("handin.json", GRADESCOPE_METADATA):
        return "manifest"
    if _ARCHIVE.search(lower):
        return "archive"
    endings = _CODE.search(lower)
    if endings and ".ipynb" in endings[0]:
        return "notebook"
    if endings and ".py" in endings[0]:
        return "python"
    return "text" if lower.endswith(".txt") or "." not in lower else "other"


@lru_cache(maxsize=4096)
def stem(name: str) -> str:
    """`returns (1).py.txt` is `returns`: no endings, and no mark of a second copy."""
    return _COPY_MARK.sub("", _CODE.sub("", _ARCHIVE.sub("", name.strip()))).strip()


def words(text: str) -> list[str]:
    """Runs of letters, of digits and of Chinese characters, in lower case."""
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())


def squash(text: str) -> str:
    """`Kuhn-CFR`, `kuhn_cfr` and `KuhnCFR` are all `kuhncfr`."""
    return "".join(words(text))


def without_accents(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))


def names_agree(label: str, name: str) -> bool:
    """Whether `label` has every word of `name`, or nothing but such words, in any order.

    An empty one agrees with anything.
    """
    rest = squash(without_accents(label))
    parts = words(re.sub(f"[{HAN}]", r" \g<0> ", without_accents(name)))
    if all(part in rest for part in parts):
        return True
    for part in sorted(parts, key=len, reverse=True):
        rest = rest.replace(part, "", 1)
    return not rest


def phrases(text: str, known: Container[str]) -> list[str]:
    """The runs of whole words in `text` that are `known`, squashed, but none inside a longer."""
    parts = words(text)
    found, reached = [], 0
    for start in range(len(parts)):
        for end in range(min(start + 8, len(parts)), max(start, reached), -1):
            if (phrase := "".join(parts[start:end])) in known:
                found.append(phrase)
                reached = end
                break
    return found


def decode_name(raw: bytes, people: Container[str] = ()) -> str:
    """Decode a name that was stored without its encoding: UTF-8, or GBK from Chinese Windows.

    Both can be valid: the GBK of 郑伟 is UTF-8 for two stray marks. `people` are squashed names.
    """
    readings = list(_readings(raw))
    for reading in readings:
        if any(not name.isascii() for name in phrases(reading, people)):
            return reading
    return readings[0]


def _readings(raw: bytes) -> Iterator[str]:
    """The ways to decode `raw`, with the most likely first."""
    utf8 = None
    with suppress(UnicodeError):
        utf8 = raw.decode()
    # An East Asian script, an accent in a Latin word, or a word too long for a Chinese name.
    likely = r"[\u0800-\uffff]|[A-Za-z][\xc0-\u036f]|[\xc0-\u024f][a-z]|[^\x00-\x7f]{4}"
    if utf8 and re.search(likely, utf8):
        yield utf8
    with suppress(UnicodeError):
        yield raw.decode("gb18030")
    yield utf8 or raw.decode("cp437")
