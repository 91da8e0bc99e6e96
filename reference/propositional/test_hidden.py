from exercises.propositional.test_public import (
    check_refutation,
    clause_pair,
    clause_set,
    formula_and_model,
    lone_formula,
    question,
    true_rows,
    without_tautologies,
)
from grader.testing import part


def contradiction(rng):
    (formula,), (query,) = lone_formula(rng), lone_formula(rng)
    return [formula, ("not", formula)], query


def clashing_pair(rng):
    left, right = (set(rng.permutation(list("PQRS"))[:2].tolist()) for _ in range(2))
    return left, {"~" + symbol for symbol in left} | (right - left)


@part("evaluate")
def test_fresh_formulas(solution, draw):
    """Fresh nested formulas."""
    solution.evaluate.agrees_on(draw(formula_and_model, 80, depth=3))


@part("entails")
def test_fresh_questions(solution, reference, draw):
    """Fresh questions, some on contradictory knowledge."""
    cases = draw(contradiction, 2)
    for answer in (True, False):
        cases += draw(question, 18, reference=reference, answer=answer, depth=2)
    solution.entails.agrees_on(cases)


@part("to_cnf")
def test_fresh_normal_forms(solution, draw):
    """Fresh formulas keep their meaning as clauses."""
    solution.to_cnf.agrees_on(draw(lone_formula, 60), view=true_rows)


@part("resolve")
def test_fresh_resolvents(solution, draw):
    """Fresh pairs of clauses."""
    cases = draw(clause_pair, 40) + draw(clashing_pair, 3)
    solution.resolve.agrees_on(cases, view=without_tautologies)


@part("refute")
def test_fresh_refutations(solution, reference, draw):
    """Fresh sets of clauses on up to 12 symbols, with and without a model. Then lone literals."""
    for contradictory in (True, False):
        options = {"reference": reference, "contradictory": contradictory}
        wide = draw(clause_set, 4, symbols="PQRST", size=16, widest=3, **options)
        for case in wide + draw(clause_set, 3, symbols="ABCDEFGHIJKL", size=22, **options):
            check_refutation(solution, *case)
    check_refutation(solution, [{"P"}, {"~P"}], True)
    check_refutation(solution, [{"P"}], False)
