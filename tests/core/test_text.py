from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.core.text import decode, decode_source, inert
from grader.judge.formatting import brief

CHINESE = "学号,姓名\n00123,郑伟\n00124,张三\n"
ACCENTED = "ID,Name\n00123,Bië Nösé-Baçbüfô\n00124,Ann Lee\n"


@pytest.mark.parametrize(
    "text, encoding",
    [(CHINESE, each) for each in ("utf-8", "utf-8-sig", "utf-16", "gbk")]
    + [(ACCENTED, "utf-8"), ("# Rémi's café\nx = 1\n", "cp1252"), ("", "utf-8")],
)
def test_text_reads_as_it_was_typed(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "name", ["奖励", "回报", "折扣因子", "概率", "权重", "误差", "结果", "总和", "策略", "后续"]
)
def test_chinese_names_in_code_are_not_read_as_latin(name):
    code = f"def total(rewards):\n    {name} = sum(rewards)\n    return {name}\n"
    assert decode_source(code.encode("gbk")) == code


@pytest.mark.parametrize("encoding, name", [("shift_jis", "表示"), ("cp1251", "награда")])
def test_code_may_declare_its_encoding(encoding, name):
    code = f"# -*- coding: {encoding} -*-\n{name} = 1\n"
    assert decode_source(code.encode(encoding)) == code


@given(st.binary(), st.sampled_from([decode, decode_source]))
def test_no_bytes_lose_the_code_around_them(noise, read):
    assert "x = 1" in read(b"x = 1  # " + noise)


@pytest.mark.parametrize("declared", ["nonsense", "hex", "rot13", "utf-16", "utf-7"])
def test_a_wrong_declaration_loses_nothing(declared):
    assert "x = 1" in decode_source(f"# coding: {declared}\nx = 1  # é\n".encode("cp1252"))


@given(st.text())
def test_inert_text_holds_no_escape(text):
    assert not set(inert(text + "\x1b\x9b\r")) & set("\x1b\x9b\r")


def test_a_vast_number_is_shown_briefly():
    assert brief([10**5000, Fraction(1, 10**9000)]) == (
        "[(a number of about 5000 digits), (a number of about 9000 digits)]"
    )
