from exercises.top_trading_cycles.test_public import (
    busy_dormitory,
    check_arrows,
    deals,
    graphs,
    in_order,
    market,
    market_with_bed_zero,
    planned_dormitory,
    unclosed,
)
from grader.testing import part

ODD_BEDS = {"first_bed": 101, "step": 2}
ALONE = {"A": [7]}, {"A": 7}


@part("pointing_graph")
def test_first_arrows(solution, draw):
    """Each student points at the holder of their favourite bed."""
    solution.pointing_graph.agrees_on(draw(market, 5, size=7, **ODD_BEDS))


@part("pointing_graph")
def test_later_arrows(solution, reference, draw):
    """Beds that have left the market are skipped."""
    cases = draw(market, 4, size=7, gone=2) + draw(market, 1, size=18, gone=12, **ODD_BEDS)
    check_arrows(solution, reference, cases)


@part("pointing_graph", convention=True)
def test_only_remaining_students(solution, draw):
    """Students who have left the market are left out of the answer."""
    solution.pointing_graph.agrees_on(draw(market, 4, size=7, gone=2), view=sorted)


@part("pointing_graph", corner="own bed")
def test_own_bed(solution, draw):
    """A student who holds their favourite bed points at themselves."""
    solution.pointing_graph.agrees_on([ALONE, *draw(market, 4, size=6, content=2)])


@part("pointing_graph", corner=True)
def test_bed_zero(solution, draw):
    """A bed may have the number 0."""
    solution.pointing_graph.agrees_on(draw(market_with_bed_zero, 4, size=5))


@part("find_cycles")
def test_one_cycle(solution, draw):
    """A cycle follows the arrows, and leaves out students who only point into it."""
    cases = graphs(draw, 4, [([2], 6), ([4], 8)]) + graphs(draw, 1, [([3], 0), ([60], 30)])
    solution.find_cycles.agrees_on(cases, view=unclosed)


@part("find_cycles")
def test_several_cycles(solution, draw):
    """Every cycle is listed, and only once."""
    cases = graphs(draw, 3, [([2, 2], 0), ([3, 2, 4], 0)]) + graphs(draw, 1, [([2, 3] * 6, 0)])
    solution.find_cycles.agrees_on(cases, view=unclosed)


@part("find_cycles", convention=True)
def test_start_listed_once(solution, draw):
    """A cycle does not list its first student again at the end."""
    solution.find_cycles.agrees_on(graphs(draw, 2, [([4], 0), ([7], 0)]), view=in_order)


@part("find_cycles", corner="own bed")
def test_cycles_of_one(solution, draw):
    """A student who points at themselves is a cycle of length 1."""
    cases = graphs(draw, 1, [([1], 0)]) + graphs(draw, 8, [([1], 7)])
    solution.find_cycles.agrees_on(cases, view=in_order)


@part("trade")
def test_trades(solution, draw):
    """Each student on a cycle takes the next one's bed, and the last takes the first one's."""
    cases = draw(deals, 3, lengths=[5], spare=0) + draw(deals, 3, lengths=[3, 12, 2], spare=0)
    solution.trade.agrees_on(cases)


@part("trade")
def test_only_traders(solution, draw):
    """Students who are on no cycle are left out of the answer."""
    solution.trade.agrees_on(draw(deals, 4, lengths=[2, 2], spare=3))


@part("top_trading_cycles")
def test_later_rounds(solution, reference, draw):
    """The remaining students point again and trade, until everyone has a bed."""
    cases = draw(busy_dormitory, 8, reference=reference, size=7, **ODD_BEDS)
    for lengths in ([3, 2, 2], [2, 2, 4]):
        cases += draw(planned_dormitory, 1, lengths=lengths)
    solution.top_trading_cycles.agrees_on(cases)


@part("top_trading_cycles")
def test_many_rounds(solution, draw):
    """Trading continues for as many rounds as needed, for up to 100 students."""
    lengths = [2] * 45 + [7, 3]
    solution.top_trading_cycles.agrees_on(draw(planned_dormitory, 1, lengths=lengths))


@part("top_trading_cycles", corner="own bed")
def test_last_student(solution, draw):
    """A student who is left alone in the market keeps their bed."""
    solution.top_trading_cycles.agrees_on([ALONE, *draw(planned_dormitory, 3, lengths=[3, 2, 1])])
