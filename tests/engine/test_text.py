import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.text import decode, inert

CHINESE = "学号,姓名\n00123,郑伟\n00124,张三\n"
ACCENTED = "ID,Name\n00123,Bië Nösé-Baçbüfô\n00124,Ann Lee\n"


@pytest.mark.parametrize(
    "text, encoding",
    [(CHINESE, each) for each in ("utf-8", "utf-8-sig", "utf-16", "gbk")]
    + [(ACCENTED, "utf-8"), ("# Rémi's café\nx = 1\n", "cp1252"), ("", "utf-8")],
)
def test_text_reads_as_it_was_typed(text, encoding):
    assert decode(text.encode(encoding)) == text


@given(st.binary())
def test_no_bytes_lose_the_code_around_them(noise):
    assert "x = 1" in decode(b"x = 1  # " + noise)


@given(st.text())
def test_inert_text_holds_no_escape(text):
    assert not set(inert(text + "\x1b\x9b\r")) & set("\x1b\x9b\r")
