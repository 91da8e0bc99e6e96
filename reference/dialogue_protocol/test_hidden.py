from exercises.dialogue_protocol.test_public import as_sets, debate, in_order, positions, tampered
from grader.testing import part


@part("commitments")
def test_fresh_commitments(solution, reference, draw):
    """Fresh dialogues, finished and not."""
    cases = positions(draw, reference, 20, [None, "accept"], size=8)
    solution.commitments.agrees_on([case[1:] for case in cases], view=as_sets)


@part("focus")
def test_fresh_focus(solution, reference, draw):
    """Fresh dialogues."""
    solution.focus.agrees_on(
        positions(draw, reference, 15, ["assert", "justify", "accept"], size=8)
    )


@part("legal_moves")
def test_fresh_legal_moves(solution, reference, draw):
    """Fresh dialogues at every stage."""
    cases = positions(draw, reference, 8, [None, "question", "assert", "justify", "accept"], size=8)
    cases += positions(draw, reference, 60, ["challenge"], size=8)
    solution.legal_moves.agrees_on(cases, view=in_order)


@part("outcome")
def test_fresh_outcomes(solution, reference, draw):
    """Fresh transcripts, legal and not."""
    cases = positions(draw, reference, 15, [None, "accept"], size=8)
    solution.outcome.agrees_on(cases + draw(tampered, 25, reference=reference, size=8))


@part("play")
def test_fresh_dialogues(solution, draw):
    """Fresh debates over up to 40 claims."""
    solution.play.agrees_on(draw(debate, 20, size=8) + draw(debate, 4, size=40, circular=0.01))
