"""Test files as instructors have them, each with a solution, and a change that makes it wrong."""

import textwrap
from typing import NamedTuple


class Existing(NamedTuple):
    tests: str
    solution: str
    slip: tuple[str, str]  # what to replace in the solution
    beside: dict[str, str]  # further files. A "stub.py" is given as --stub


SUITES: dict[str, Existing] = {}


def add(name, tests, solution, slip, **beside):
    files = {".".join(key.rsplit("_", 1)): textwrap.dedent(text) for key, text in beside.items()}
    SUITES[name] = Existing(textwrap.dedent(tests), textwrap.dedent(solution), slip, files)


add(
    "parity",
    """
    import unittest
    from parity import (is_even,)

    class ParityTest(unittest.TestCase):
        def test_two(self):
            self.assertIs(is_even(2), True)
        def test_three(self):
            self.assertFalse(is_even(3))
        @unittest.skip("extra credit")
        def test_words(self):
            self.assertIs(is_even("two"), True)

    if __name__ == "__main__":
        unittest.main()
    """,
    "def is_even(number): return number % 2 == 0",
    ("number % 2 == 0", "True"),
    stub_py="def is_even(n):\n    pass\n",
)
add(
    "tea",
    """
    import unittest
    import pytest
    try:
        from tea import (STEEP_MINUTES, minutes_left, cups)
    except ImportError as error:
        raise ImportError("Define " + error.args[0]) from None

    class TeaTest(unittest.TestCase):
        @pytest.mark.task(taskno=1)
        def test_constant(self):
            self.assertEqual(STEEP_MINUTES, 4, msg=f"It is {STEEP_MINUTES}.")
        @pytest.mark.task(taskno=2)
        def test_left(self):
            for number, (given, left) in enumerate([(1, 3), (4, 0)]):
                with self.subTest(f"variation #{number}", given=given):
                    self.assertEqual(minutes_left(given), left)
        @pytest.mark.task(taskno=3)
        def test_documented(self):
            self.assertIsNotNone(cups.__doc__)
            self.assertAlmostEqual(cups(1), 3.333, places=2)
    """,
    '''
    STEEP_MINUTES = 4
    def minutes_left(elapsed): return STEEP_MINUTES - elapsed
    def cups(litres):
        """How many cups this fills."""
        return litres / 0.3
    ''',
    ("litres / 0.3", "type('N', (), {'__sub__': lambda *_: 0})()"),
)
add(
    "floors",
    """
    import unittest
    from floors import floor_of

    class FloorTest(unittest.TestCase):
        def test_room(self):
            self.assertEqual(floor_of(305), 3)
        def test_negative(self):
            with self.assertRaises(ValueError) as err:
                floor_of(-1)
            self.assertEqual(type(err.exception), ValueError)
            self.assertEqual(err.exception.args[0], "no such room")
        def test_text(self):
            with self.assertRaisesRegex(TypeError, r".+"):
                floor_of("a")
            self.assertRaises(TypeError, floor_of, None)
    """,
    """
    def floor_of(room):
        if room < 0:
            raise ValueError("no such room")
        return room // 100
    """,
    ("no such room", "bad"),
)
add(
    "locker",
    """
    import unittest
    from locker import Locker, LockerFull

    class LockerTest(unittest.TestCase):
        def setUp(self):
            self.locker = Locker(size=1)
        def test_empty(self):
            self.assertEqual(len(self.locker), 0)
            self.assertFalse(self.locker)
            self.assertEqual(Locker.__doc__, "Holds things.")
        def test_store(self):
            self.locker.store("coat")
            self.assertIn("coat", self.locker)
            self.assertCountEqual(self.locker, ["coat"])
            self.assertEqual(next(reversed(self.locker)), "coat")
        def test_full(self):
            self.locker.store("coat")
            with self.assertRaises(BufferError) as err:
                self.locker.store("hat")
            self.assertEqual(type(err.exception), LockerFull)
            self.assertEqual(err.exception.args[0], "full")
            self.assertEqual(err.exception.message, "full")
            self.assertEqual(str(err.exception), "full")
    """,
    """
    class LockerFull(BufferError):
        def __init__(self, message):
            self.message = message

    class Locker:
        "Holds things."
        def __init__(self, size): self._size, self._items = size, []
        def __len__(self): return len(self._items)
        def __getitem__(self, index): return self._items[index]
        def store(self, item):
            if len(self) == self._size:
                raise LockerFull("full")
            self._items.append(item)
    """,
    ("raise LockerFull", "raise BufferError"),
)
add(
    "angles",
    """
    import unittest
    from angles import Angle

    class AngleTest(unittest.TestCase):
        def test_sum(self):
            self.assertEqual(Angle(350) + Angle(20), Angle(10))
        def test_reflected(self):
            self.assertEqual(2 * -Angle(10), Angle(340))
        def test_order(self):
            self.assertEqual(sorted([Angle(9), Angle(361)]), [Angle(1), Angle(9)])
            self.assertEqual({Angle(1), Angle(361)}, {Angle(1)})
        def test_text(self):
            self.assertEqual((repr(Angle(5)), f"{Angle(365)}"), ("Angle(5)", "5 deg"))
    """,
    """
    class Angle:
        def __init__(self, degrees): self.degrees = degrees
        def __eq__(self, other): return (self.degrees - other.degrees) % 360 == 0
        def __hash__(self): return self.degrees % 360
        def __lt__(self, other): return hash(self) < hash(other)
        def __add__(self, other): return Angle(self.degrees + other.degrees)
        def __neg__(self): return Angle(-self.degrees)
        def __rmul__(self, factor): return Angle(factor * self.degrees)
        def __repr__(self): return f"Angle({self.degrees})"
        def __str__(self): return f"{hash(self)} deg"
    """,
    ("(self.degrees - other.degrees) % 360 == 0", "True"),
)
add(
    "lights",
    """
    import pytest
    import lights
    from lights import Light

    @pytest.mark.parametrize("now, then", [(Light.RED, Light.GREEN), (Light.GREEN, Light.RED)])
    def test_change(now, then):
        assert lights.change(now) is then

    def test_members():
        assert [each.name for each in Light] == ["RED", "GREEN"]
        assert Light(1) == Light["RED"] != Light.GREEN
        assert isinstance(lights.change(Light.RED), Light)
    """,
    """
    from enum import Enum, auto
    class Light(Enum):
        RED = auto()
        GREEN = auto()
    def change(light): return Light.GREEN if light is Light.RED else Light.RED
    """,
    ("else Light.RED", "else light"),
)
add(
    "loans",
    """
    from datetime import date, datetime, timedelta, timezone
    from decimal import Decimal
    import unittest
    from loans import *

    class LoanTest(unittest.TestCase):
        def test_due(self):
            self.assertEqual(due(date(2020, 2, 20)), date(2020, 3, 5))
            start = datetime(2020, 1, 1, 9, tzinfo=timezone.utc)
            self.assertEqual(due(start) - start, timedelta(14))
        def test_fine(self):
            self.assertIsInstance(fine(3), Decimal)
            self.assertEqual(fine(3), Decimal("0.30"))
    """,
    """
    from datetime import timedelta
    from decimal import Decimal
    def due(day): return day + timedelta(weeks=2)
    def fine(days): return days * Decimal("0.10")
    """,
    ('Decimal("0.10")', "0.1"),
)
add(
    "tickets",
    """
    import inspect, itertools, unittest
    from tickets import numbers, pairs

    class TicketTest(unittest.TestCase):
        def test_endless(self):
            self.assertTrue(inspect.isgenerator(numbers()))
            self.assertEqual(list(itertools.islice(numbers(), 3)), [1, 2, 3])
        def test_lazy(self):
            found = pairs(itertools.count(5), "a")
            self.assertEqual(next(found), (5, "a"))
            with self.assertRaises(StopIteration):
                next(found)
    """,
    """
    import itertools
    def numbers(): yield from itertools.count(1)
    def pairs(left, right): return zip(left, right)
    """,
    ("count(1)", "count(0)"),
)
add(
    "shelves",
    """
    from shelves import restock, without

    def test_in_place():
        shelf = {"jam": [1]}
        jars = shelf["jam"]
        assert restock(shelf, "jam") is shelf
        assert jars == [1, 1]

    def test_input_is_left_alone():
        items = [1, 2]
        assert without(items, 1) == [2]
        assert items == [1, 2]
    """,
    """
    def restock(shelf, name):
        shelf[name].append(1)
        return shelf
    def without(items, item): return [each for each in items if each != item]
    """,
    ("[each for each in items if each != item]", "items.remove(item) or items"),
)
add(
    "alarms",
    """
    import unittest
    from functools import partial
    from alarms import Sensor, compose

    class AlarmTest(unittest.TestCase):
        def test_callback(self):
            sensor, seen = Sensor(), []
            listener = partial(self.note, seen)
            sensor.watch(listener)
            sensor.watch(lambda source: seen.append(-source.level))
            sensor.level = 3
            sensor.forget(listener)
            sensor.level += 1
            self.assertEqual(seen, [3, -3, -4])
        def test_closure(self):
            self.assertEqual(compose(str, lambda x: x + 1)(1), "2")
            with self.assertRaises(ZeroDivisionError):
                compose(abs, lambda x: 1 / x)(0)
        def note(self, seen, source):
            seen.append(source.level)
    """,
    """
    class Sensor:
        def __init__(self): self._level, self._listeners = 0, []
        def watch(self, listener): self._listeners.append(listener)
        def forget(self, listener): self._listeners.remove(listener)
        @property
        def level(self): return self._level
        @level.setter
        def level(self, value):
            self._level = value
            for listener in self._listeners:
                listener(self)
    def compose(outer, inner): return lambda value: outer(inner(value))
    """,
    ("self._listeners.remove(listener)", "pass"),
)
add(
    "shapes",
    """
    import pytest
    from shapes import Shape

    class Square(Shape):
        def __init__(self, side):
            super().__init__("square")
            self.side = side
        def area(self):
            return self.side ** 2

    class TestShape:
        def setup_method(self):
            self.square = Square(3)
        def test_description(self):
            assert self.square.describe() == "square of 9"
            assert issubclass(Square, Shape)
        def test_abstract(self):
            with pytest.raises(TypeError, match="abstract"):
                Shape("blob")
    """,
    """
    from abc import ABC, abstractmethod
    class Shape(ABC):
        def __init__(self, name): self.name = name
        @abstractmethod
        def area(self): ...
        def describe(self): return f"{self.name} of {self.area()}"
    """,
    (" of ", " is "),
)
add(
    "mailer",
    """
    import io
    from unittest import TestCase, mock
    from doubles import Outbox
    from mailer import Batch, notify

    class MailTest(TestCase):
        def test_mock(self):
            server = mock.Mock()
            server.send.return_value = 250
            self.assertEqual(notify(server, io.StringIO("ada\\n")), [250])
            server.send.assert_called_once_with("ada", urgent=True)
        def test_context(self):
            outbox = Outbox()
            with self.assertRaises(KeyError), Batch(outbox) as batch:
                self.assertIsInstance(batch, Batch)
                raise KeyError("stop")
            self.assertTrue(outbox.closed)
    """,
    """
    def notify(server, names): return [server.send(line.strip(), urgent=True) for line in names]
    class Batch:
        def __init__(self, outbox): self.outbox = outbox
        def __enter__(self): return self
        def __exit__(self, *error): self.outbox.close()
    """,
    ("self.outbox.close()", "pass"),
    doubles_py="""
    class Outbox:
        closed = False
        def close(self): self.closed = True
    """,
)
add(
    "dice",
    """
    import random, unittest
    from dice import roll

    class DiceTest(unittest.TestCase):
        def test_seeded(self):
            random.seed("same")
            first = roll(9)
            random.seed("same")
            self.assertEqual(roll(9), first)
            self.assertNotEqual(roll(9), first)
            self.assertRegex(first, "^[1-6]{9}$")
    """,
    "import random\ndef roll(count): return ''.join(random.choices('123456', k=count))",
    ("123456", "1"),
)
add(
    "poems",
    """
    import json
    from pathlib import Path
    from poems import count_lines, longest

    HERE = Path(__file__).parent

    def test_lines():
        assert count_lines(HERE / "poem.txt") == json.load(open("counts.json"))["poem"]

    def test_longest():
        assert longest() == "a longer line"
    """,
    """
    from lines import read
    def count_lines(path): return len(read(path))
    def longest(): return max(read("poem.txt"), key=len)
    """,
    ("max", "min"),
    poem_txt="short\na longer line\n",
    counts_json='{"poem": 2}',
    lines_py="def read(path): return open(path).read().splitlines()",
)
add(
    "vectors",
    """
    import numpy as np
    import pytest
    from numpy.testing import assert_allclose
    from vectors import scaled, zeros_like_rows

    def test_scaled():
        assert_allclose(scaled(np.array([2.0, 2.0])), 0.5)
        assert scaled(np.array([1.0, 3.0])) == pytest.approx([0.25, 0.75])

    def test_zeros(subtests):
        with subtests.test("one for each row"):
            assert (zeros_like_rows(np.ones((2, 3))) == 0).all()
    """,
    """
    import numpy as np
    def scaled(values): return values / values.sum()
    def zeros_like_rows(matrix): return np.zeros(len(matrix))
    """,
    ("len(matrix)", "0"),
)
add(
    "quiz",
    """
    import io
    from unittest.mock import patch
    import quiz

    def test_capsys(capsys, monkeypatch):
        monkeypatch.setattr("builtins.input", lambda prompt: "4")
        quiz.ask(2, 2)
        assert capsys.readouterr().out == "Right\\n"

    @patch("builtins.input", side_effect=["5"])
    def test_patched(_input):
        with patch("sys.stdout", new=io.StringIO()) as out:
            quiz.ask(2, 2)
        assert out.getvalue() == "Wrong\\n"
    """,
    "def ask(a, b): print('Right' if int(input(f'{a}+{b}? ')) == a + b else 'Wrong')",
    ("== a + b", "> 0"),
)
add(
    "baskets",
    """
    import pytest

    @pytest.fixture(params=[1, 2])
    def filled(basket, request):
        for _ in range(request.param):
            basket.add("egg")
        yield basket, request.param

    def test_count(filled):
        basket, count = filled
        assert basket.counts.most_common() == [("egg", count)]

    @pytest.mark.parametrize("item", ["egg", pytest.param(None, marks=pytest.mark.xfail)])
    def test_receipt(basket, item):
        assert basket.add(item).name == item

    @pytest.mark.skip
    def test_later(basket):
        basket.pay()
    """,
    """
    from collections import Counter, namedtuple
    Receipt = namedtuple("Receipt", "name count")
    class Basket:
        def __init__(self): self.counts = Counter()
        def add(self, item):
            self.counts[item] += 1
            return Receipt(item, self.counts[item])
    """,
    ("+= 1", "= 1"),
    conftest_py="""
    import pytest
    from baskets import Basket

    @pytest.fixture
    def basket():
        return Basket()
    """,
)
add(
    "boats",
    """
    import unittest
    from boats import Boat, fleet

    class BoatTest(unittest.TestCase):
        def test_class_attribute(self):
            Boat.built = 0
            boats = fleet(["a", "b"])
            self.assertEqual([2, 2], [boat.built for boat in boats])
            self.assertIsInstance(boats[0], Boat)
        def test_factory(self):
            self.assertEqual(Boat.parse("A"), Boat("a"))
            self.assertFalse(hasattr(Boat("a"), "wings"))
        def test_frozen(self):
            with self.assertRaises(AttributeError):
                Boat("a").name = "b"
    """,
    """
    from dataclasses import dataclass
    @dataclass(frozen=True)
    class Boat:
        name: str
        built = 0
        def __post_init__(self): Boat.built += 1
        @classmethod
        def parse(cls, text): return cls(text.lower())
    def fleet(names): return [Boat(name) for name in names]
    """,
    (".lower()", ""),
)
add(
    "matches",
    """
    import unittest
    from matches import DRAW, LOSS, WIN, outcome

    class MatchTest(unittest.TestCase):
        def test_distinct(self):
            self.assertEqual(len({WIN, DRAW, LOSS}), 3)
        def test_win(self):
            self.assertEqual(outcome(2, 1), WIN)
        def test_draw(self):
            self.assertEqual(outcome(1, 1), DRAW)
    """,
    """
    LOSS, DRAW, WIN = range(3)
    def outcome(ours, theirs): return WIN if ours > theirs else DRAW if ours == theirs else LOSS
    """,
    (">", ">="),
    stub_py="WIN = DRAW = LOSS = None\ndef outcome(ours, theirs):\n    pass\n",
)
add(
    "tills",
    """
    import sys, threading, unittest
    from tills import Till

    class TillTest(unittest.TestCase):
        def test_threads(self):
            till = Till()
            threads = [threading.Thread(target=lambda: till.add(till.coin())) for _ in range(30)]
            for thread in threads:
                thread.start()
            for thread in threads:
                thread.join()
            self.assertEqual(till.total, 150)
    """,
    """
    class Till:
        total = 0
        def coin(self): return 5
        def add(self, amount): self.total += amount
    """,
    ("+=", "="),
)
add(
    "rainfall",
    """
    import pandas as pd
    from rainfall import monthly

    def test_monthly():
        days = pd.Series([1.0, 2.0, 4.0], pd.date_range("2020-01-30", periods=3), name="mm")
        months = pd.date_range("2020-01-01", periods=2, freq="MS")
        pd.testing.assert_series_equal(monthly(days), pd.Series([3.0, 4.0], months, name="mm"))
    """,
    "def monthly(days): return days.resample('MS').sum()",
    ("sum", "mean"),
)
add(
    "hoses",
    """
    import pytest
    from unittest import mock
    from hoses import Hose

    class Burst(Exception):
        pass

    def test_the_tap_is_used_once_and_shut():
        tap = mock.MagicMock(**{"pour.return_value": 3})
        with Hose(tap) as hose:
            assert hose.spray() == 3
        assert [name for name, _, _ in tap.mock_calls] == ["pour", "__exit__"]

    def test_the_taps_own_error_comes_through():
        burst = Burst("at the joint")
        tap = mock.MagicMock(**{"pour.side_effect": burst})
        with pytest.raises(Burst) as caught, Hose(tap) as hose:
            hose.spray()
        assert caught.value is burst
        tap.__exit__.assert_called_once_with(Burst, burst, mock.ANY)
    """,
    """
    class Hose:
        def __init__(self, tap): self.tap = tap
        def __enter__(self): return self
        def __exit__(self, *how): return self.tap.__exit__(*how)
        def spray(self):
            try:
                return self.tap.pour()
            except Exception as error:
                raise
    """,
    ("raise", "raise Exception(*error.args)"),
)
add(
    "ledger",
    """
    import io
    import pytest
    from unittest import mock
    from ledger import total

    def shelf(name, *args, **kwargs):
        if name != "may.txt":
            raise FileNotFoundError(name)
        return io.StringIO("1\\n2\\n")

    @mock.patch("ledger.open", shelf, create=True)
    def test_a_patch_in_the_module():
        with mock.patch("io.StringIO", wraps=io.StringIO):
            assert total("may.txt") == 3
        with pytest.raises(FileNotFoundError):
            total("june.txt")

    def test_a_patch_of_the_built_in():
        with mock.patch("builtins.open", mock.mock_open(read_data="4\\n5\\n")) as opened:
            assert total("july.txt") == 9
        opened.assert_called_once_with("july.txt", encoding="utf-8")
    """,
    """
    def total(name):
        with open(name, encoding="utf-8") as lines:
            return sum(int(line) for line in lines)
    """,
    ("sum", "max"),
)
