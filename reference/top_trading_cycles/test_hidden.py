from exercises.top_trading_cycles.test_public import (
    SMALL_MARKETS,
    arrows,
    deals,
    dormitory,
    in_order,
    later_round,
)
from grader.testing import part


@part("pointing_graph")
def test_fresh_arrows(solution, draw):
    """Fresh markets that some students have left. Then one student, and a bed 0."""
    solution.pointing_graph.agrees_on(draw(later_round, 20, largest=10))
    solution.pointing_graph.agrees_on(SMALL_MARKETS)


@part("find_cycles")
def test_fresh_cycles(solution, draw):
    """Fresh arrows among up to 16 students."""
    solution.find_cycles.agrees_on(draw(arrows, 25, largest=16), view=in_order)


@part("trade")
def test_fresh_trades(solution, draw):
    """Fresh cycles."""
    solution.trade.agrees_on(draw(deals, 12, largest=12))


@part("top_trading_cycles")
def test_fresh_dormitories(solution, draw):
    """Fresh dormitories of up to 100 students. Then one student, and a bed 0."""
    cases = draw(dormitory, 12, largest=12) + draw(dormitory, 1, smallest=100, largest=100)
    solution.top_trading_cycles.agrees_on(cases)
    solution.top_trading_cycles.agrees_on(SMALL_MARKETS)
