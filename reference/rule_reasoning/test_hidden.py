from exercises.rule_reasoning.test_public import (
    AXIOM,
    NOTHING_NEW,
    check_proof,
    ontology,
    puzzle,
    rule_base,
)
from grader.testing import part


def rules_with_an_axiom(rng):
    rules, facts = rule_base(rng, 20)
    return [*rules, ([], rules[0][1])], facts


@part("new_conclusions")
def test_fresh_rounds(solution, draw):
    """Fresh rule bases."""
    cases = draw(rule_base, 12, size=30) + draw(rules_with_an_axiom, 4)
    solution.new_conclusions.agrees_on(cases, view=sorted)
    solution.new_conclusions.agrees_on(NOTHING_NEW, view=sorted)


@part("forward_chain")
def test_fresh_fixed_points(solution, draw):
    """Fresh bases of up to 90 rules."""
    cases = draw(rule_base, 12, size=60) + draw(rules_with_an_axiom, 4)
    solution.forward_chain.agrees_on(cases, view=sorted)


@part("explain")
def test_fresh_proofs(solution, reference, draw):
    """Fresh goals, some of which do not follow. Then a rule with no premises."""
    for follows, count in (True, 20), (False, 6):
        for case in draw(puzzle, count, reference=reference, follows=follows, size=40):
            check_proof(solution, *case)
    for rules, facts in draw(rule_base, 2):
        check_proof(solution, rules, facts, min(facts), True)
    for goal in "ab":
        check_proof(solution, AXIOM, set(), goal, True)


@part("ontology_closure")
def test_fresh_ontologies(solution, draw):
    """Fresh ontologies of up to 50 classes."""
    cases = draw(ontology, 4, size=10) + draw(ontology, 1, size=50)
    solution.ontology_closure.agrees_on(cases, view=sorted)
