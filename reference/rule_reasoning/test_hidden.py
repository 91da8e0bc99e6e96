from exercises.rule_reasoning import test_public
from exercises.rule_reasoning.test_public import (
    already_known,
    argument,
    chain,
    check_proof,
    false_chains,
    one_round,
    ontology,
    shuffled,
    symbols,
    unprovable,
)
from exercises.shared.case_grid import draw_grid
from grader.testing import part


def wide_rules(rng):
    """Rules of four premises: one has them all, and each of the others lacks a different one."""
    absent, *names = symbols(rng, 11)
    facts, conclusions = names[:4], names[4:]
    rules = [([*facts[:i], absent, *facts[i + 1 :]], conclusions[i]) for i in range(4)]
    return shuffled(rng, [*rules, (facts, conclusions[4])]), set(facts)


def alternatives(rng):
    """Two conclusions have two rules each, of which only the first or only the last fires."""
    a, absent, b, c = symbols(rng, 4)
    return [([a], b), ([absent], b), ([absent], c), ([a], c)], {a}


def branching(rng):
    return argument(rng, 8, "spare")[:2]


@part("new_conclusions")
def test_all_premises(solution, draw):
    """A rule fires only when all of its premises are known."""
    cases = draw(one_round, 4) + draw(wide_rules, 2) + draw(alternatives, 1)
    solution.new_conclusions.agrees_on(cases)


@part("new_conclusions")
def test_known_conclusions(solution, draw):
    """A conclusion that is already a fact is not new."""
    solution.new_conclusions.agrees_on(draw(one_round, 6, pitfall="known"))


@part("new_conclusions")
def test_one_round_only(solution, draw):
    """A conclusion is not a premise until the next round."""
    solution.new_conclusions.agrees_on(draw(one_round, 3, pitfall="chain"))


@part("forward_chain")
def test_conclusions_lead_on(solution, draw):
    """The answer holds the given facts, their conclusions, and what those lead to."""
    cases = draw_grid(draw, chain, 1, length=[2, 6], order="forwards") + draw(alternatives, 1)
    solution.forward_chain.agrees_on(cases + draw(wide_rules, 1))


@part("forward_chain")
def test_any_order(solution, draw):
    """The order of the rules makes no difference, however many rounds it takes."""
    cases = draw_grid(draw, chain, 1, length=[5, 105], order="backwards")
    solution.forward_chain.agrees_on(cases + draw(branching, 3))


@part("explain")
def test_order_of_a_proof(solution, draw):
    """Each rule of a proof comes after those that give its premises."""
    solution.explain.satisfies(draw_grid(draw, argument, 3, steps=[5, 12]), check_proof)


@part("explain")
def test_needed_rules(solution, draw):
    """A proof holds only the rules that its goal needs."""
    solution.explain.satisfies(draw(argument, 6, steps=8, kind="spare"), check_proof)


@part("explain")
def test_each_claim_once(solution, draw):
    """A proof derives nothing twice, and derives no given fact."""
    cases = draw_grid(draw, argument, 6, steps=8, kind=["shared", "rival"])
    solution.explain.satisfies(cases, check_proof)


@part("explain", corner=True)
def test_no_proof(solution, draw):
    """A goal that does not follow gives None."""
    solution.explain.agrees_on([([(["a"], "b")], {"a"}, "c"), *draw(unprovable, 3, steps=4)])


@part("explain", corner=True)
def test_goal_is_a_fact(solution, draw):
    """A goal that is a given fact has the empty proof."""
    solution.explain.agrees_on([([(["a"], "b")], {"a"}, "a"), *draw(already_known, 2)])


@part("explain", corner=True)
def test_circular_rules(solution, draw):
    """A proof is never circular, even if the rules form a cycle."""
    solution.explain.satisfies(draw(argument, 6, steps=6, kind="circle"), check_proof)


@part("ontology_closure")
def test_subclasses(solution, draw):
    """A class is a subclass of every class above it."""
    solution.ontology_closure.agrees_on(draw_grid(draw, ontology, 1, depth=[5, 18]))


@part("ontology_closure")
def test_instances(solution, draw):
    """An instance of a class is an instance of every class above it."""
    solution.ontology_closure.agrees_on(draw_grid(draw, ontology, 1, depth=[4, 9], instances=3))


@part("ontology_closure")
def test_properties(solution, draw):
    """Classes and instances have the properties of every class above them."""
    cases = draw_grid(draw, ontology, 1, depth=[4, 9], instances=3, properties=3)
    solution.ontology_closure.agrees_on(cases)


@part("ontology_closure", corner=True)
def test_nothing_else_chains(solution, draw):
    """Only the four rules join triples."""
    solution.ontology_closure.agrees_on(false_chains(draw))


# The same corners and conventions count in both suites.
test_no_premises = test_public.test_no_premises
test_nothing_new = test_public.test_nothing_new
test_nothing_follows = test_public.test_nothing_follows
test_already_closed = test_public.test_already_closed
