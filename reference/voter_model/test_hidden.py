from exercises.voter_model.test_public import FIVE, assorted, network, one_round
from grader.testing import part


@part("play_round")
def test_fresh_rounds(solution, draw):
    """Fresh rounds on 15 nodes."""
    solution.play_round.agrees_on(draw(one_round, 10, size=15), view=sorted)
    solution.play_round.agrees_on([(FIVE, {1}, dict.fromkeys(FIVE, 0.0))], view=sorted)


@part("degree_formula")
def test_fresh_formulas(solution, draw):
    """Fresh graphs of 12 nodes."""
    solution.degree_formula.agrees_on(draw(network, 10, size=12))


@part("formula_holds")
def test_fresh_graphs(solution, draw):
    """Fresh graphs of every kind."""
    solution.formula_holds.agrees_on([(graph,) for graph, _ in assorted(draw, 10, 10)])


@part("exact_chances")
def test_fresh_chances(solution, draw):
    """Fresh graphs of every kind, with up to 7 nodes."""
    solution.exact_chances.agrees_on(assorted(draw, 2, 5) + assorted(draw, 1, 7), abs=2e-4)
