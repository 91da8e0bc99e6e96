from exercises.predicate_logic.test_public import (
    PLUS,
    UNIFICATION_EDGES,
    family_question,
    ground_questions,
    numeral,
    occurrence,
    standard_form,
    term_and_bindings,
    term_pair,
    texts,
)
from grader.testing import part


def arithmetic_question(rng):
    a, b = rng.integers(2, 7, size=2)
    splits = ("plus", "?n", "?m", numeral(a + b))
    return PLUS, [splits, ("plus", numeral(a), numeral(b), "?k")][rng.integers(2)]


@part("substitute")
def test_fresh_substitutions(solution, draw):
    """Fresh terms and chains of bindings."""
    solution.substitute.agrees_on(draw(term_and_bindings, 25, depth=3))


@part("occurs")
def test_fresh_occurrences(solution, draw):
    """Fresh variables, present and absent."""
    solution.occurs.agrees_on(draw(occurrence, 50, depth=1) + draw(occurrence, 20, depth=3))


@part("unify")
def test_fresh_unifiers(solution, reference, draw):
    """Fresh pairs of terms, with and without a unifier."""
    cases = list(UNIFICATION_EDGES)
    for unifiable in (True, False):
        cases += draw(term_pair, 16, reference=reference, unifiable=unifiable, width=3)
    solution.unify.agrees_on(cases, view=standard_form)


@part("ask")
def test_fresh_questions(solution, draw):
    """Arithmetic, and fresh family trees of up to 20 people. Some goals have no variables."""
    families = draw(family_question, 5, size=8) + draw(family_question, 1, size=20)
    [ground] = draw(ground_questions, 1)
    solution.ask.agrees_on(draw(arithmetic_question, 4) + families + ground, view=texts)
