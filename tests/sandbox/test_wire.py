import collections
import contextlib
import random
import tracemalloc
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from grader.judge.compare import close_to, difference
from grader.judge.formatting import Paste, brief
from grader.sandbox.wire import WireError, decode, encode

atoms = st.none() | st.booleans() | st.integers() | st.text() | st.binary() | st.fractions()
keys = st.recursive(atoms, lambda key: st.tuples(key, key) | st.frozensets(key), max_leaves=3)
numeric = arrays(
    st.sampled_from(["f8", "f4", "i8", "u1", "?"]), st.tuples(*[st.integers(0, 3)] * 2)
).map(lambda array: np.where(array == array, array, np.nan) if array.dtype.kind == "f" else array)
# One NaN stands for all: Python has no way to write another's bits.
floats = st.floats(allow_nan=False) | st.just(float("nan"))
values = st.recursive(
    keys | floats | st.sets(keys, max_size=3) | numeric,
    lambda value: st.lists(value) | st.tuples(value) | st.dictionaries(keys, value),
    max_leaves=8,
)


@given(values)
def test_plain_data_crosses_unchanged_and_can_be_pasted(value):
    copy = decode(encode(value))
    assert type(copy) is type(value) and encode(copy) == encode(value)
    with np.errstate(all="ignore"):
        assert copy == close_to(value, rel=0, abs=0)
    pasted = []
    exec(Paste().program("keep", [value], {}), {"keep": pasted.append})
    assert encode(pasted[0]) == encode(value)


@pytest.mark.parametrize(
    "sent, plain",
    [
        (collections.Counter("aab"), {"a": 2, "b": 1}),
        (collections.namedtuple("Point", "x y")(1, 2), (1, 2)),
        ({np.int64(1): np.float32(0.5), np.str_("k"): np.True_}, {1: 0.5, "k": True}),
        ({1: 2}.keys(), [1]),
        (range(3), [0, 1, 2]),
        (np.array(["a", "b"]), ["a", "b"]),
        (np.uint64(2**63 + 1), 2**63 + 1),
        (-(10**40), -(10**40)),
    ],
)
def test_subclasses_arrive_as_their_plain_value(sent, plain):
    assert repr(decode(encode(sent))) == repr(plain)


def test_a_generator_never_crosses_as_its_own_state():
    ours = np.random.default_rng(1)
    sent = encode(ours, [])
    theirs = decode(sent, lambda index: None)
    assert theirs.bit_generator.state["state"]["inc"] != ours.bit_generator.state["state"]["inc"]
    with pytest.raises(WireError):
        decode(sent)


def test_fuzzed_bytes_give_a_value_or_a_wire_error_and_no_point():
    rng = random.Random(0)
    expected = {(1, "a"): [np.arange(6.0).reshape(2, 3), {2**70, Fraction(1, 3)}, 1 + 2j, b"x"]}
    original, refused = encode(expected), 0
    for _ in range(20_000):
        data = bytearray(original)
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(data))
            data[at : at + rng.randint(0, 2)] = rng.randbytes(rng.randint(0, 3))
        try:
            value = decode(bytes(data))
        except WireError:
            refused += 1
            continue
        assert len(brief(value)) < 500
        with contextlib.suppress(TypeError):  # the judge counts this as wrong, too
            assert difference(value, {(1, "a"): [[[9.5] * 3] * 2, set(), 0, b""]})
    assert 10_000 < refused < 20_000


def test_announced_lengths_allocate_nothing():
    bomb = (b"\xdd" + (500_000).to_bytes(4)) * 1000 + bytes(500_000)
    tracemalloc.start()
    with pytest.raises(WireError):
        decode(bomb)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5 << 20


@pytest.mark.parametrize(
    "actual, expected",
    [
        (np.array([]), 0.6),
        (np.array([0.6]), 0.6),
        (0.6, [0.6, 0.6]),
        (np.ones((2, 1)), np.ones(2)),
        (float("nan"), 0.6),
        (np.array([1.0]), np.array([np.inf])),
        (1_000_001, 1_000_000),
        (10**400, 1.0),
        ("1", 1),
        ([1, 1], {1}),
        ({1}, [1]),
        ({"a": 1, "b": 2}, {"a": 1}),
        (None, 0),
    ],
)
def test_the_comparator_is_strict_about_shape(actual, expected):
    assert str(difference(actual, expected))
    assert difference(actual, expected) is not None and not (actual == close_to(expected))  # noqa: SIM201
