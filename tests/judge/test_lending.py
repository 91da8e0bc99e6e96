from unittest import TestCase, mock

import pytest

from grader.judge.lending import Loan


class Double(TestCase):
    size = 3
    _secret = 4


def test_what_the_test_defined_can_be_used():
    assert Loan(Double())("get", "size") == 3
    assert Loan(iter([5]))("call", "__next__") == 5


@pytest.mark.parametrize(
    "target, action, name",
    [
        (Double(), "get", "_secret"),
        (Double(), "get", "__class__"),
        (Double(), "call", "__getattribute__"),
        (Double(), "get", "run"),
        ((each for each in ()), "get", "gi_frame"),
        (mock.Mock(), "get", "configure_mock"),
        (mock.Mock(), "set", "side_effect"),
    ],
)
def test_nothing_else_can(target, action, name):
    with pytest.raises(AttributeError):
        Loan(target)(action, name, None)
